//! A bundle under a judge's limit on address space runs what runs unbundled.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::process::Command;

use tempfile::TempDir;

use crate::{memo_dp, run};

#[test]
fn each_kind_of_work_fits() {
    let folder = TempDir::new().unwrap();
    let bundle = memo_dp(&["bundle", "main.rs"], include_str!("../programs/hungry.rs")).unwrap();
    std::fs::write(folder.path().join("hungry.rs"), bundle).unwrap();
    let mut rustc = Command::new(std::env::var_os("OLD_RUSTC").unwrap_or_else(|| "rustc".into()));
    run(rustc.args(["-O", "--edition", "2021", "hungry.rs"]).current_dir(&folder)).unwrap();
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
