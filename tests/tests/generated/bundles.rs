//! Runs a generated program as a bundle, so that the two runtimes answer to one oracle.

use std::path::Path;
use std::process::Command;

use memo_dp_tests::scratch::{built, succeed, workspace};

use crate::Build;

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// A bundle spends no bytes on switches for tests. These put them in: a file of the runtime, a piece of it, and
/// what takes its place.
const WIRES: [(&str, &str, &str); 8] = [
    ("learned", "[64, 0]", "[2, 0]"),
    ("learned", "+ 64 +", "+ 1 +"),
    ("sweep", "4096 / layer", "(crate::dials::page_cells(4096) / layer).max(1)"),
    ("checkpoints", "<= bytes {", "<= bytes && crate::dials::keeps_whole() {"),
    ("vectors", "if is_x86", "if crate::dials::has_vectors() && is_x86"),
    ("checks", ">= self.0[1].get()", ">= self.0[1].get() && crate::dials::has_checks()"),
    ("checks", "let is_free = ", "let is_free = crate::dials::checks_all() || "),
    ("monotone", "let is_wary = ", "let is_wary = crate::dials::has_checks() && "),
];

const THIN: &str = "< 128usize";

/// What `source` prints. It sees `cfg(bundle)`.
pub(crate) fn output_of(name: &str, build: Build, source: &str) -> String {
    let program = Path::new(SCRATCH).join(format!("{name}_bundle"));
    let file = program.with_extension("rs");
    let dials = include_str!("../programs/generated_dials.rs");
    std::fs::write(&file, source.replace("memo_dp::__private::", "crate::dials::") + "\n" + dials)
        .unwrap();
    // The bundler's own trial would build it a second time.
    let mut bundler = Command::new(built(SCRATCH).join("memo-dp"));
    let mut bundle = succeed(bundler.arg("bundle").arg(&file).env("RUSTC", "true"), "");
    for (file, piece, wired) in WIRES {
        let path = workspace().join(format!("dpmacro/cli/runtime/{file}.rs"));
        assert!(std::fs::read_to_string(path).unwrap().contains(piece), "{file} has no {piece}");
        bundle = bundle.replace(piece, wired);
    }
    // These tables are too small for anti-diagonals, by the printer's own measure.
    assert!(!bundle.contains("__cut.outer") || bundle.contains(THIN));
    std::fs::write(&file, bundle.replace(THIN, "< crate::dials::shortest_diagonal()")).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2024", "--cfg", "bundle", "-o"]).args([&program, &file]);
    succeed(rustc.args((build == Build::Release).then_some("-O")), "");
    succeed(Command::new(program).env("RUST_BACKTRACE", "0"), "")
}
