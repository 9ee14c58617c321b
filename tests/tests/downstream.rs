//! Whole programs in crates of their own: other editions, strict lints, other panic settings.

use memo_dp_tests::scratch::{Crate, output, succeed};

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

#[test]
fn no_warning_in_either_edition_under_another_name() {
    let source = include_str!("programs/strict_lints.rs");
    for edition in ["2021", "2024"] {
        let user = Crate::new(SCRATCH, &format!("lints{edition}"), edition, "dp", "");
        assert_eq!(
            succeed(&mut user.cargo(source, "run"), ""),
            "90 [0, 2] 3 16 20 8 true 4 55 7\n"
        );
        succeed(user.cargo(source, "clippy").args(["--", "-D", "clippy::pedantic"]), "");
    }
}

const CYCLE: &str = "#[memo_dp::memo_dp(handle = table)]
fn spin(n: u8) -> u8 { spin((n + 1) % 2) }
#[memo_dp::memo_dp(n in 1..=n, bottom_up)]
fn halve(n: u32) -> u32 { if n == 0 { 0 } else { halve(n / 2) + 1 } }
fn main() { println!(\"{}\", halve(1000)); println!(\"{}\", table(0).try_value().is_err()); spin(0); }";

#[test]
fn a_panic_is_located_in_the_users_file_and_try_is_quiet() {
    let user = Crate::new(SCRATCH, "located", "2024", "memo-dp", "");
    let run = output(&mut user.cargo(CYCLE, "run"), "");
    let errors = String::from_utf8(run.stderr).unwrap();
    assert_eq!(
        (run.stdout.as_slice(), errors.matches("panicked").count()),
        (&b"10\ntrue\n"[..], 1),
        "{errors}"
    );
    assert!(
        errors.contains("src/main.rs:1:1:\ncycle in spin: n = 0 -> n = 1 -> n = 0\n"),
        "{errors}"
    );
}

#[test]
fn with_panic_abort_try_panics_with_the_text() {
    let user = Crate::new(SCRATCH, "aborting", "2024", "memo-dp", "[profile.dev]\npanic = 'abort'");
    let run = output(&mut user.cargo(CYCLE, "run"), "");
    assert_eq!((run.status.success(), run.stdout.as_slice()), (false, &b"10\n"[..]));
    assert!(
        String::from_utf8(run.stderr).unwrap().contains("cycle in spin: n = 0 -> n = 1 -> n = 0")
    );
}

#[test]
fn parallel_without_its_feature_is_one_error() {
    let source = "#[memo_dp::memo_dp(i in 0..9, j in 0..9, parallel)]
        fn f(i: usize, j: usize) -> u8 { if i == 0 { 0 } else { f(i - 1, j / 2) } }
        fn main() { f(1, 1); }";
    let user = Crate::new(SCRATCH, "featureless", "2024", "memo-dp", "");
    let errors = String::from_utf8(output(&mut user.cargo(source, "check"), "").stderr).unwrap();
    assert!(
        errors.contains("`parallel` needs memo-dp's cargo feature")
            && errors.contains("due to 1 previous error"),
        "{errors}"
    );
}
