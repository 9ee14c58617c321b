//! Sweeps stay vectorised, in a bundle too. Valgrind counts their instructions, so no clock is read.
#![cfg(all(target_arch = "x86_64", target_os = "linux"))]

use std::path::Path;
use std::process::Command;

use memo_dp_tests::scratch::{Crate, built, output, succeed, workspace};
use memo_dp_tests::skip;

use crate::SCRATCH;

const KERNELS: [&str; 6] = ["diagonals", "rows", "layers", "indexed", "overdrawn", "cross"];

/// Instructions for each term. The kernels take one to three, and the simplest scalar one eight.
const MOST: f64 = 4.0;

/// Those with long bodies, or only four cells to a vector, take under six.
const MOST_LONG: f64 = 7.0;

/// The kernel that runs its base case for every cell, under a mask, takes eight, and in a bundle ten.
const MOST_MASKED: f64 = 11.0;

fn can_count() -> bool {
    let has_valgrind = Command::new("valgrind").arg("--version").output().is_ok();
    let is_able = has_valgrind && is_x86_feature_detected!("avx2");
    if !is_able {
        skip("it needs valgrind and AVX2");
    }
    is_able
}

fn instructions_per_term(program: &Path, kernel: &str) -> f64 {
    let counts = format!("--callgrind-out-file={}", program.with_extension("counts").display());
    let mut valgrind = Command::new("valgrind");
    valgrind.env("RAYON_NUM_THREADS", "1").args(["--tool=callgrind", &counts]);
    let run = output(valgrind.arg(program).arg(kernel), "");
    let [terms, log] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let collected = log.lines().find_map(|line| line.split_once("Collected :")).expect(&log).1;
    collected.trim().parse::<f64>().unwrap() / terms.trim().parse::<f64>().expect(&log)
}

fn assert_vectorised(program: &Path, kernels: &[&str]) {
    let counts = kernels.iter().chain(&["scalar"]);
    let counts: Vec<_> =
        counts.map(|&kernel| (kernel, instructions_per_term(program, kernel))).collect();
    let most = |kernel| match kernel {
        "overdrawn" => MOST_MASKED,
        "branches_64" | "swaps" => MOST_LONG,
        _ => MOST,
    };
    assert!(
        counts.iter().all(|&(kernel, count)| (count < most(kernel)) != (kernel == "scalar")),
        "{counts:?}"
    );
}

#[test]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
fn in_the_library() {
    if can_count() {
        let user = Crate::new(SCRATCH, "kernels", "2024", "memo-dp", "");
        succeed(user.cargo(include_str!("../programs/kernels.rs"), "build").arg("--release"), "");
        assert_vectorised(
            &user.release_program("kernels"),
            &[&KERNELS[..], &["fields", "captured", "borrowed", "vector"]].concat(),
        );
    }
}

#[test]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
fn for_each_width_of_result() {
    if can_count() {
        let user = Crate::new(SCRATCH, "widths", "2024", "memo-dp", "");
        succeed(user.cargo(include_str!("../programs/widths.rs"), "build").arg("--release"), "");
        let names =
            [8, 16, 32, 64].map(|bits| ["branches", "guard"].map(|kind| format!("{kind}_{bits}")));
        let kernels: Vec<_> = names.iter().flatten().map(String::as_str).chain(["swaps"]).collect();
        assert_vectorised(&user.release_program("widths"), &kernels);
    }
}

/// As when a table is too small to share, or a tile is filled again.
#[test]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
fn parallel_on_one_thread() {
    if can_count() {
        let feature = "[features]\ndefault = ['memo-dp/parallel']";
        let user = Crate::new(SCRATCH, "lonely", "2024", "memo-dp", feature);
        let source = include_str!("../programs/kernels.rs").replacen("bottom_up", "parallel", 3);
        succeed(user.cargo(&source, "build").arg("--release"), "");
        assert_vectorised(&user.release_program("lonely"), &KERNELS[..3]);
    }
}

#[test]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
fn in_a_bundle() {
    if !can_count() {
        return;
    }
    let source = workspace().join("tests/tests/programs/kernels.rs");
    let bundle =
        succeed(Command::new(built(SCRATCH).join("memo-dp")).arg("bundle").arg(source), "");
    let program = Path::new(SCRATCH).join("bundled_kernels");
    let all = [&KERNELS[..], &["captured", "borrowed", "vector", "narrow"]].concat();
    // At `-O`, Rust 1.75 vectorises the stencils alone.
    let old = std::env::var_os("OLD_RUSTC").map(|rustc| (rustc, &KERNELS[..2]));
    for (rustc, kernels) in [("rustc".into(), &all[..])].into_iter().chain(old) {
        succeed(
            Command::new(rustc).args(["-O", "--edition", "2021", "-", "-o"]).arg(&program),
            &bundle,
        );
        assert_vectorised(&program, kernels);
    }
}
