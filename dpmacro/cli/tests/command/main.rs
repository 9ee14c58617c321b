//! The `memo-dp` command, run as a user runs it.

mod bundle;
mod expand;
mod limits;
mod mistakes;
mod packages;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const FIB: &str = "use memo_dp::memo_dp;\n\n#[memo_dp]\nfn fib(n: u64) -> u64 {\n    if n < 2 { n } else { fib(n - 1) + fib(n - 2) }\n}\n\n// ünï\nfn main() {\n    println!(\"{}\", fib(60));\n}\n";

/// Runs the command in a folder with `files`, and gives its output and its errors if it succeeds.
fn with_files(args: &[&str], files: &[(&str, &[u8])]) -> Result<[String; 2], String> {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    run(Command::new(env!("CARGO_BIN_EXE_memo-dp")).args(args).current_dir(&folder))
}

/// Both streams on success, and standard error, with no output, on failure.
fn run(command: &mut Command) -> Result<[String; 2], String> {
    let output = command.output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() || out.is_empty(), "{out}{errors}");
    if output.status.success() { Ok([out, errors]) } else { Err(errors) }
}

/// Runs the command in a folder where `main.rs` holds `source`. It must not warn.
fn memo_dp(args: &[&str], source: impl AsRef<[u8]>) -> Result<String, String> {
    let [out, warnings] = with_files(args, &[("main.rs", source.as_ref())])?;
    assert_eq!(warnings, "");
    Ok(out)
}

/// The judges' old compiler, if it is at hand.
fn old_rustc() -> OsString {
    std::env::var_os("OLD_RUSTC").unwrap_or_else(|| "rustc".into())
}

/// Builds `source` without a warning, as the program `name` in `folder`, with `-O` and this `edition`.
fn build(folder: &TempDir, name: &str, source: &str, rustc: &OsStr, edition: &str) -> PathBuf {
    build_with(&["-O", "--edition", edition], folder, (name, source), rustc)
}

fn build_with(
    args: &[&str],
    folder: &TempDir,
    (name, source): (&str, &str),
    rustc: &OsStr,
) -> PathBuf {
    let program = folder.path().join(name);
    std::fs::write(program.with_extension("rs"), source).unwrap();
    let file = format!("{name}.rs");
    run(Command::new(rustc).args(args).args(["-D", "warnings", &file]).current_dir(folder))
        .unwrap();
    program
}

/// Whether to build each bundle as a judge would, which takes several times as long.
fn is_thorough() -> bool {
    std::env::var_os("MEMO_DP_THOROUGH").is_some()
}

fn build_and_run(bundle: &str, rustc: impl AsRef<OsStr>, edition: &str) -> String {
    let folder = TempDir::new().unwrap();
    let args = [if is_thorough() { "-O" } else { "-Copt-level=0" }, "--edition", edition];
    let program = build_with(&args, &folder, ("bundle", bundle), rustc.as_ref());
    let [out, _] = run(&mut Command::new(program)).unwrap();
    out
}

/// Runs a bundle in each edition, and with each compiler. A quick run only checks it for the older two.
fn everywhere(bundle: &str, expected: &str) {
    assert_eq!(build_and_run(bundle, "rustc", "2024"), expected);
    for edition in ["2021", "2018"] {
        if is_thorough() {
            assert_eq!(build_and_run(bundle, old_rustc(), edition), expected, "edition {edition}");
        } else {
            let args = ["--emit=metadata", "--edition", edition];
            build_with(&args, &TempDir::new().unwrap(), ("bundle", bundle), &old_rustc());
        }
    }
}
