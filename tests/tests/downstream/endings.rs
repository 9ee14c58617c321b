//! A process that ends during a solve ends as it would without the attribute, and says why.

use std::process::Command;

use memo_dp_tests::scratch::{Crate, output, succeed};

use crate::SCRATCH;

#[test]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
fn exits_overflows_and_runaways() {
    let user = Crate::new(SCRATCH, "endings", "2024", "memo-dp", "");
    succeed(user.cargo(include_str!("../programs/endings.rs"), "build").arg("--release"), "");
    let run = |args: [&str; 2]| {
        let mut program = Command::new(user.release_program("endings"));
        let run =
            output(program.args(args).env_remove("MEMO_DP_NOTES").env("RUST_BACKTRACE", "0"), "");
        (run.status.code(), String::from_utf8(run.stderr).unwrap())
    };
    for place in ["shallow", "deep", "swept", "thread", "kept", "afterwards"] {
        assert_eq!(run([place, "exit"]), (Some(7), String::new()), "{place}");
    }
    for place in ["shallow", "deep", "swept", "thread", "afterwards"] {
        let (_, errors) = run([place, "overflow"]);
        assert!(errors.contains("has overflowed its stack"), "{place}: {errors}");
        assert!(place != "afterwards" || !errors.contains("memo-dp"), "{errors}");
    }
    let (code, errors) = run(["runaway", ""]);
    assert!(errors.starts_with("memo-dp: recursion too deep in runaway? "), "{errors}");
    assert!(code == Some(101) && errors.contains("\nrecursion too deep in runaway: "), "{errors}");
}
