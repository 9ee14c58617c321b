//! Failures and deep recursion under other panic settings and limits.

use memo_dp_tests::scratch::{Crate, output, succeed};

use crate::SCRATCH;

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
#[ignore = "it builds the library again, to abort; `.ci/run` runs it"]
fn with_panic_abort_try_panics_with_the_text() {
    let user = Crate::new(SCRATCH, "aborting", "2024", "memo-dp", "[profile.dev]\npanic = 'abort'");
    let run = output(&mut user.cargo(CYCLE, "run"), "");
    assert_eq!((run.status.success(), run.stdout.as_slice()), (false, &b"10\n"[..]));
    assert!(
        String::from_utf8(run.stderr).unwrap().contains("cycle in spin: n = 0 -> n = 1 -> n = 0")
    );
}

#[test]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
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

#[test]
#[ignore = "it downloads `stacker`; `.ci/run` runs it"]
fn a_body_may_grow_its_own_stack_and_a_debug_build_goes_five_million_deep() {
    let source = "#[memo_dp::memo_dp]
        fn grown(n: u32) -> u32 { stacker::maybe_grow(64 << 10, 1 << 20, || if n == 0 { 0 } else { grown(n - 1) + 1 }) }
        #[memo_dp::memo_dp(n in 0..=n)]
        fn depth(n: u64) -> u64 { if n == 0 { 0 } else { depth(n - 1) + 1 } }
        fn main() { println!(\"{} {}\", grown(50_000), depth(5_000_000)); }";
    let user = Crate::new(SCRATCH, "grown", "2024", "memo-dp", "stacker = '0.1'");
    assert_eq!(
        succeed(user.cargo(source, "run").env_remove("CARGO_NET_OFFLINE"), ""),
        "50000 5000000\n"
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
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
