//! A bundle under a judge's limits runs what runs unbundled.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::process::Command;

use tempfile::TempDir;

use crate::{build, memo_dp, old_rustc, run, with_files};

#[test]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
fn each_kind_of_work_fits() {
    let folder = TempDir::new().unwrap();
    let bundle = memo_dp(&["bundle", "main.rs"], include_str!("../programs/hungry.rs")).unwrap();
    build(&folder, "hungry", &bundle, &old_rustc(), "2021");
    let under = |mebibytes: usize, stack: &str, work: &str| {
        let script = format!("ulimit -v {} && {stack} && ./hungry {work}", mebibytes << 10);
        let mut shell = Command::new("bash");
        run(shell.args(["-c", &script]).env("RUST_BACKTRACE", "1").current_dir(&folder))
    };
    for (mebibytes, stack) in [
        (256, "ulimit -s 8192"),
        (512, "ulimit -s 8192"),
        (256, "ulimit -Ss 8192"),
        (256, "ulimit -s 16384"),
    ] {
        let [out, _] = under(mebibytes, stack, "deep table deep lists").unwrap();
        assert_eq!(out, "1000000\n4000\n1000000\n200000\n", "{mebibytes} MiB, {stack}");
        let message = under(mebibytes, stack, "endless").unwrap_err();
        assert!(
            message.contains("recursion too deep in endless: the stack ran out of memory"),
            "{message}"
        );
    }
    // Plain recursion has what the judge's hard limit allows, in `main` and in a body.
    let hard = run(Command::new("bash").args(["-c", "ulimit -Hs"])).unwrap();
    if hard[0] == "unlimited\n" {
        assert_eq!(
            under(256, "ulimit -s 131072", "helper deep table").unwrap()[0],
            "2000000\n1000000\n4000\n"
        );
        assert!(under(256, "ulimit -s unlimited", "endless").unwrap_err().contains("too deep"));
        assert_eq!(under(256, "ulimit -Ss 8192", "plain").unwrap()[0], "2000000\n");
        assert_eq!(
            under(512, "ulimit -s unlimited", "helper deep").unwrap()[0],
            "2000000\n1000000\n"
        );
    }
}

/// What `bundle` prints with so much address space, and with neither threads nor `setrlimit`.
fn in_jail(bundle: &str, mebibytes: usize, args: &str) -> Result<String, String> {
    let folder = TempDir::new().unwrap();
    build(&folder, "jail", include_str!("../programs/jail.rs"), "rustc".as_ref(), "2021");
    build(&folder, "bundle", bundle, &old_rustc(), "2021");
    let script = format!("ulimit -v {} && ./jail ./bundle {args}", mebibytes << 10);
    run(Command::new("bash").args(["-c", &script]).current_dir(&folder)).map(|[out, _]| out)
}

fn optimised_output(bundle: &str) -> String {
    let folder = TempDir::new().unwrap();
    let [out, _] =
        run(&mut Command::new(build(&folder, "bundle", bundle, "rustc".as_ref(), "2021"))).unwrap();
    out
}

#[test]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
fn deep_recursion_needs_no_thread_and_sets_no_limit() {
    let bundle = memo_dp(&["bundle", "main.rs"], include_str!("../programs/hungry.rs")).unwrap();
    let out = in_jail(&bundle, 512, "deep plain helper table");
    assert_eq!(out.unwrap(), "1000000\n2000000\n2000000\n4000\n");
    assert!(in_jail("fn main() { std::thread::spawn(|| ()); }", 512, "").is_err());
}

#[test]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
fn the_judge_may_add_main_and_call_from_any_thread() {
    let source = "pub struct Solution;
        impl Solution {
            #[memo_dp::memo_dp]
            pub fn depth(n: u32) -> u32 { if n == 0 { 0 } else { Self::depth(n - 1) + 1 } }
        }";
    let bundle = memo_dp(&["bundle", "main.rs"], source).unwrap();
    let main = |call: &str| format!("{bundle}fn main() {{ print!(\"{{}}\", {call}); }}");
    assert_eq!(in_jail(&main("Solution::depth(1_000_000)"), 512, "").unwrap(), "1000000");
    let on_two = "[1, 2].map(|n| std::thread::spawn(move || Solution::depth(n * 1_000_000)))
        .map(|thread| thread.join().unwrap()).iter().sum::<u32>()";
    assert_eq!(optimised_output(&main(on_two)), "3000000");
}

/// Whole, each of these tables takes 300 MiB or more.
#[test]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
fn layers_roll_and_solutions_come_from_checkpoints() {
    let source = include_bytes!("../programs/large_tables.rs");
    let [bundle, _] = with_files(&["bundle", "main.rs"], &[("main.rs", source)]).unwrap();
    assert_eq!(in_jail(&bundle, 160, "").unwrap(), "400 200 5999 5999\n");
}

#[test]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
fn the_stack_is_given_back_below_a_large_frame() {
    let source = "#[memo_dp::memo_dp]
        fn f(mut key: [u8; 100_000], n: u32) -> u32 {
            key[n as usize] = 1;
            if n == 0 { key.iter().map(|&byte| u32::from(byte)).sum() } else { f(key, n - 1) }
        }
        fn main() { print!(\"{}\", f(std::hint::black_box([0; 100_000]), 300)); }";
    let bundle = memo_dp(&["bundle", "main.rs"], source).unwrap();
    assert_eq!(optimised_output(&bundle), "301");
}
