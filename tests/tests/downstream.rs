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

#[test]
fn expansions_compile_where_every_lint_that_the_source_passes_is_forbidden() {
    let help = succeed(std::process::Command::new("rustc").args(["-W", "help"]), "");
    let lints =
        help.lines().filter_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [name, "allow" | "warn" | "deny", ..] => Some(name.replace('-', "_")),
            _ => None,
        });
    // The first is about `warnings` itself, and the second about memo-dp's own dependencies.
    let lints = lints.filter(|lint| !["warnings", "unused_crate_dependencies"].contains(&&**lint));
    let lints = lints.collect::<Vec<_>>().join(", ");
    assert!(lints.contains("unused_imports") && lints.contains("unused_results"), "{help}");
    let program = include_str!("programs/forbidden_lints.rs");
    let source = format!(
        "#![allow(unknown_lints)] #![forbid({})]\n{program}",
        lints.replace("unknown_lints, ", "")
    );
    for edition in ["2021", "2024"] {
        let user = Crate::new(SCRATCH, &format!("forbids{edition}"), edition, "memo-dp", "");
        let run = output(user.cargo(&source, "run").args(["--features", "memo-dp/parallel"]), "");
        let errors = String::from_utf8(run.stderr).unwrap();
        assert!(run.status.success() && errors.is_empty(), "{errors}");
    }
}

#[test]
fn markers_need_no_unwinding_and_give_no_warning() {
    let source =
        include_str!("../../dpmacro/cli/tests/programs/markers.rs").replace("memo_dp as dp", "dp");
    let user =
        Crate::new(SCRATCH, "aborting_markers", "2021", "dp", "[profile.dev]\npanic = 'abort'");
    assert_eq!(
        succeed(&mut user.cargo(&source, "run"), ""),
        "[40000, 20000] 10240 90000 540000 [50000, 10000, 0]\n"
    );
    succeed(user.cargo(&source, "clippy").args(["--", "-D", "clippy::pedantic"]), "");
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
        errors.contains(
            "src/main.rs:1:1:\ncycle in spin: n = 0 -> n = 1 -> n = 0; if it is meant to loop"
        ),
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

const DROPPED: &str = "use memo_dp::memo_dp;
#[memo_dp(n in 0..=n, k in 0..=k, bottom_up)]
fn binom(n: u64, k: u64) -> u64 {
    assert!(k <= n);
    if k == 0 || k == n { 1 } else { binom(n - 1, k - 1) + binom(n - 1, k) }
}
#[memo_dp(i in 0..=40, sum in 0..=sum, bottom_up)]
fn upward(i: usize, sum: usize) -> usize {
    if i == 40 { sum } else { upward(i + 1, sum).max(upward(i + 1, sum + i)) }
}
#[memo_dp(n in 0..=n, bottom_up)]
fn fine(n: u32) -> u32 { if n == 0 { 0 } else { fine(n - 1) + 1 } }
fn main() { println!(\"{:?}\", (binom(5, 2), binom(300, 299), upward(0, 0), fine(7))); }";

#[test]
fn a_dropped_sweep_leaves_one_note_for_each_function() {
    let user = Crate::new(SCRATCH, "noted", "2024", "memo-dp", "");
    let notes = |profile, setting: Option<&str>| {
        let mut cargo = user.cargo(DROPPED, "run");
        cargo.args(["--profile", profile]).env_remove("MEMO_DP_NOTES");
        let run = output(cargo.envs(setting.map(|value| ("MEMO_DP_NOTES", value))), "");
        let errors = String::from_utf8(run.stderr).unwrap();
        assert_eq!(run.stdout, b"(10, 300, 780, 7)\n", "{errors}");
        errors
            .lines()
            .filter(|line| line.starts_with("memo-dp"))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    for shown in [notes("dev", None), notes("release", Some("1"))] {
        let [panicked, strayed] = &shown[..] else { panic!("{shown:?}") };
        assert_eq!(
            panicked,
            "memo-dp: bottom_up gave up in binom at n = 0, k = 1: the body panicked; return early for keys \
             that the recursion never reaches, or narrow the ranges"
        );
        assert!(
            strayed.starts_with("memo-dp: bottom_up gave up in upward at i = ")
                && strayed.contains("is outside 0..=0; widen the range"),
            "{strayed}"
        );
    }
    assert_eq!((notes("dev", Some("0")).len(), notes("release", None).len()), (0, 0));
}

#[test]
fn a_sweep_reads_outside_its_ranges_where_only_the_program_aborts() {
    let source = "#[memo_dp::memo_dp(i in 0..=w.len(), sum in 0..=200, bottom_up)]
        fn ways(w: &[usize], i: usize, sum: usize) -> u64 {
            if i == w.len() { u64::from(sum == 200) } else { ways(w, i + 1, sum) + ways(w, i + 1, sum + w[i]) }
        }
        #[memo_dp::memo_dp(i in 0..=w.len(), sum in 0..=200, bottom_up)]
        fn chained(w: &[usize], i: usize, sum: usize) -> u64 {
            if i == w.len() { u64::from(sum == 200) } else { (0..2).map(|k| chained(w, i + 1, sum + k * w[i])).sum() }
        }
        fn main() { println!(\"{} {}\", ways(&[20; 20], 0, 0), chained(&[20; 20], 0, 0)); }";
    let user = Crate::new(SCRATCH, "lone_abort", "2024", "memo-dp", "");
    succeed(user.cargo(source, "rustc").args(["--release", "--", "-C", "panic=abort"]), "");
    let mut program = std::process::Command::new(user.release_program("lone_abort"));
    assert_eq!(succeed(&mut program, ""), "184756 184756\n");
}

/// What `cargo check` says of `source`, and whether it passes.
#[test]
fn a_debug_build_notes_a_loop_of_calls_and_no_other() {
    let user = Crate::new(SCRATCH, "call_loops", "2024", "memo-dp", "");
    let source = include_str!("programs/call_loops.rs");
    let notes = |command: &mut std::process::Command| {
        let run = output(command, "");
        let notes = String::from_utf8(run.stderr).unwrap();
        assert!(run.status.success(), "{notes}");
        notes
    };
    let text = notes(&mut user.cargo(source, "run"));
    let functions: Vec<_> =
        text.lines().map(|line| line.split(' ').nth(6).unwrap_or(line)).collect();
    assert_eq!(functions, ["slope", "rank", "logged", "binomial"], "{text}");
    assert!(text.lines().all(|line| line.ends_with("`keep =`, `capture!` or `handle`")), "{text}");
    assert_eq!(notes(user.cargo(source, "run").env("MEMO_DP_NOTES", "0")), "");
}

fn checked(name: &str, source: &str) -> (bool, String) {
    let run =
        output(&mut Crate::new(SCRATCH, name, "2024", "memo-dp", "").cargo(source, "check"), "");
    (run.status.success(), String::from_utf8(run.stderr).unwrap())
}

#[test]
fn a_closure_or_a_nested_function_that_reads_locals_is_led_to_capture() {
    let body = "if i == 2 { 0 } else { items[i] + f(i + 1) }";
    let program = |function: &str| {
        format!("fn main() {{ let items = [1, 2]; #[memo_dp::memo_dp] {function} f(0); }}")
    };
    for function in [format!("let f = |i| {body};"), format!("fn f(i: usize) -> u8 {{ {body} }}")] {
        let (passes, errors) = checked("led", &program(&function));
        assert!(!passes && errors.contains("`memo_dp::capture! { .. }`"), "{errors}");
    }
    let with_item = format!(
        "#![forbid(deprecated)] #![allow(non_upper_case_globals)] static items: [u8; 2] = [1, 2]; const n: usize = 2;
        #[memo_dp::memo_dp(i in 0..n)] fn f(i: usize) -> u8 {{ {body} }} fn main() {{ f(0); }}"
    );
    assert_eq!(checked("led", &with_item), (true, String::new()));
}

#[test]
fn a_slow_second_monotone_and_rounding_are_noted_once() {
    let source = "use memo_dp::{memo_dp, monotone, range_query};
        #[memo_dp(n in 0..=n, bottom_up)] fn both(n: usize) -> usize { CHAIN(both).min(CHAIN(both)).unwrap_or(0) }
        #[memo_dp(n in 0..=n, bottom_up)] fn either(n: usize) -> usize {
            (if n % 2 == 0 { CHAIN(either) } else { CHAIN(either) }).unwrap_or(0)
        }
        #[memo_dp] fn tenths(n: u32) -> f64 {
            range_query!((n / 2..n).map(|k| 0.1 * f64::from(k)).sum::<f64>()) + if n == 0 { 0.0 } else { tenths(n - 1) }
        }
        fn main() { for _ in 0..2 { both(90); either(90); tenths(90); } }";
    let source = ["both", "either"].iter().fold(source.to_owned(), |source, f| {
        let chain = format!("monotone!((0..n).map(|k| {f}(k) + (n - k).pow(2)).min())");
        source.replace(&format!("CHAIN({f})"), &chain)
    });
    let mut cargo = Crate::new(SCRATCH, "second", "2024", "memo-dp", "").cargo(&source, "run");
    let errors = String::from_utf8(output(cargo.env_remove("MEMO_DP_NOTES"), "").stderr).unwrap();
    let [second, rounding] = errors.lines().collect::<Vec<_>>()[..] else { panic!("{errors}") };
    assert!(second.contains(" both") && second.contains("quadratic"), "{second}");
    assert!(rounding.contains(" tenths") && rounding.contains("round"), "{rounding}");
}

#[test]
fn a_body_may_grow_its_own_stack_and_a_debug_build_goes_five_million_deep() {
    let source = "#[memo_dp::memo_dp]
        fn grown(n: u32) -> u32 { stacker::maybe_grow(64 << 10, 1 << 20, || if n == 0 { 0 } else { grown(n - 1) + 1 }) }
        #[memo_dp::memo_dp(n in 0..=n)]
        fn depth(n: u64) -> u64 { if n == 0 { 0 } else { depth(n - 1) + 1 } }
        fn main() { println!(\"{} {}\", grown(50_000), depth(5_000_000)); }";
    let user = Crate::new(SCRATCH, "grown", "2024", "memo-dp", "stacker = '0.1'");
    assert_eq!(succeed(&mut user.cargo(source, "run"), ""), "50000 5000000\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_runaway_on_a_large_main_stack_in_little_address_space_gets_its_message() {
    let source = "#[memo_dp::memo_dp]
        fn endless(n: u64) -> u64 { let room = [n; 1000]; endless(n + 1) + std::hint::black_box(&room)[9] }
        fn main() { endless(0); }";
    let user = Crate::new(SCRATCH, "cramped", "2024", "memo-dp", "");
    succeed(user.cargo(source, "build").arg("--release"), "");
    let mut shell = std::process::Command::new("bash");
    shell
        .args(["-c", "ulimit -s $(ulimit -Hs) -v 262144 && $0"])
        .arg(user.release_program("cramped"));
    let errors = String::from_utf8(output(shell.env("RUST_BACKTRACE", "0"), "").stderr).unwrap();
    assert!(errors.contains("recursion too deep in endless"), "{errors}");
}
