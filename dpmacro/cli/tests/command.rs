//! The `memo-dp` command, run as a user runs it.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const FIB: &str = "use memo_dp::memo_dp;\n\n#[memo_dp]\nfn fib(n: u64) -> u64 {\n    if n < 2 { n } else { fib(n - 1) + fib(n - 2) }\n}\n\n// ünï\nfn main() {\n    println!(\"{}\", fib(60));\n}\n";

/// Standard output on success, and standard error, with no output, on failure.
fn run(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() || out.is_empty(), "{out}{errors}");
    if output.status.success() { Ok(out) } else { Err(errors) }
}

/// Runs the command in a folder where `main.rs` holds `source`.
fn memo_dp(args: &[&str], source: impl AsRef<[u8]>) -> Result<String, String> {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("main.rs"), source).unwrap();
    run(Command::new(env!("CARGO_BIN_EXE_memo-dp")).args(args).current_dir(&folder))
}

fn build_and_run(bundle: &str, rustc: impl AsRef<std::ffi::OsStr>, edition: &str) -> String {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("bundle.rs"), bundle).unwrap();
    run(Command::new(rustc)
        .args(["-O", "-D", "warnings", "--edition", edition, "bundle.rs"])
        .current_dir(&folder))
    .unwrap();
    run(&mut Command::new(folder.path().join("bundle"))).unwrap()
}

#[test]
fn a_program_that_uses_everything() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/everything.rs");
    let bundle = memo_dp(&["bundle", path.to_str().unwrap()], "").unwrap();
    assert!(bundle.len() < 64 << 10, "{} bytes", bundle.len());
    assert!(
        bundle.starts_with("//! Every feature of the runtime, in every spelling. Ünïcode stays.\n")
    );
    for kept in [
        "\nuse std::collections::BTreeMap; // another crate's line\n",
        "/// Main keeps its docs.\nfn main() -> Result<(), Error> {\n",
    ] {
        assert!(bundle.contains(kept), "{kept}");
    }
    let expected = "2 [Left, Left] 4 1 15 5 0 key out of range in walk: n = 3 is outside 0..=2\n{3: 2} true 1000000 [25, 252, 9, 10, 20]\n";
    let old = std::env::var_os("OLD_RUSTC").unwrap_or_else(|| "rustc".into());
    assert_eq!(build_and_run(&bundle, "rustc", "2024"), expected);
    assert_eq!(build_and_run(&bundle, old, "2021"), expected);
}

#[test]
fn a_small_program_takes_only_what_it_uses_however_it_was_saved() {
    let bundle = memo_dp(&["bundle", "main.rs"], FIB).unwrap();
    assert!(bundle.len() < 12_000 && !bundle.contains("target_feature"), "{} bytes", bundle.len());
    assert_eq!(
        memo_dp(&["bundle", "main.rs"], format!("\u{feff}{}", FIB.replace('\n', "\r\n"))).as_ref(),
        Ok(&bundle)
    );
    assert_eq!(build_and_run(&bundle, "rustc", "2021"), "1548008755920\n");
    assert_eq!(
        memo_dp(&["bundle", "main.rs"], "fn main() {} // alone\n").unwrap(),
        "fn main() {} // alone\n"
    );
}

#[test]
fn literals_and_the_programs_own_macros_survive() {
    let source = r#"#![allow(unused_macros)]
        macro_rules! write { () => {} }
        macro_rules! format { () => {} }
        macro_rules! a { () => {} }
        #[memo_dp::memo_dp]
        fn sum(text: &[u8]) -> usize {
            match text {
                [b'(', ..] | [] if (0. ..1.).contains(&0.5) && "" as &str == "" => 0,
                _ => text[0] as usize - b'a' as usize + sum(&text[1..]),
            }
        }
        fn main() { println!("{}", sum(b"abc(d")); }"#;
    assert_eq!(
        build_and_run(&memo_dp(&["bundle", "main.rs"], source).unwrap(), "rustc", "2021"),
        "3\n"
    );
}

#[test]
fn a_renamed_dependency() {
    let renamed =
        FIB.replace("use memo_dp::", "use dp::").replace("#[memo_dp]", "#[memo_dp(crate = dp)]");
    assert_eq!(
        build_and_run(&memo_dp(&["bundle", "main.rs"], renamed).unwrap(), "rustc", "2021"),
        "1548008755920\n"
    );
}

#[test]
fn mistakes_give_their_place_and_no_output() {
    let cases = [
        (
            FIB.replace("#[memo_dp]", "/* é */ #[memo_dp(bottom_up)]"),
            "main.rs:3:19: error: `bottom_up` needs ranges; give each key one, as in `n in 0..=n`",
        ),
        (
            FIB.replace("n - 1", "n -"),
            "main.rs:5:34: error: unexpected end of input, expected an expression",
        ),
        (
            FIB.replace("fib(60)", "fib(60"),
            "main.rs:11:1: error: this does not parse; look for an unmatched bracket, quote or comment",
        ),
    ];
    for ((source, message), command) in
        cases.iter().flat_map(|case| [(case, "bundle"), (case, "expand")])
    {
        assert_eq!(memo_dp(&[command, "main.rs"], source), Err(format!("{message}\n")));
    }
    let bundle = |source: &[u8]| memo_dp(&["bundle", "main.rs"], source).unwrap_err();
    assert_eq!(
        bundle(b"mod absent;"),
        "main.rs:1:5: error: module `absent` has no file absent.rs\n"
    );
    assert_eq!(
        bundle(b"#[path = \"main.rs\"] mod again;"),
        "main.rs:1:25: error: module `again` includes itself\n"
    );
    assert!(
        bundle(b"macro_rules! m { () => { #[memo_dp] fn f() {} } }")
            .starts_with("main.rs:1:28: error: a bundle cannot expand")
    );
    assert!(bundle(b"\n// \xe9").starts_with("main.rs:2:1: error: this line is not UTF-8"));
    assert!(
        memo_dp(&["bundle", "absent.rs"], "")
            .unwrap_err()
            .starts_with("error: cannot read absent.rs")
    );
}

#[test]
fn expand_says_what_was_decided_and_why() {
    let source = FIB.to_owned()
        + "#[memo_dp(i in 0..=coins.len(), sum in 0..=sum, bottom_up)]
           fn ways(coins: &[usize], i: usize, sum: usize) -> u64 { ways(coins, i + 1, sum) + ways(coins, i, sum - coins[i]) }";
    let heading = "// ways
//   context: `coins`, because every recursive call passes it on
//   key: `i`, because it has a range
//   key: `sum`, because it has a range
//   storage: an array over `i in 0..=coins.len()` and `sum in 0..=sum`; new for each outermost call; a key outside it spills to a hash table
//   schedule: layers; `i` down, then `sum` up; keeps 2 layers of `i`
//     in the way: cells with the same `i` read each other, so they are filled one by one
fn ways(coins: &[usize], i: usize, sum: usize) -> u64 {
";
    let ways = memo_dp(&["expand", "main.rs", "ways"], &source).unwrap();
    assert!(ways.starts_with(heading), "{ways}");
    let all = memo_dp(&["expand", "main.rs"], &source).unwrap();
    assert!(
        all.starts_with("// fib\n//   key: `n`, because a recursive call passes `n - 1`\n")
            && all.ends_with(&ways)
    );
    let absent = memo_dp(&["expand", "main.rs", "main"], &source);
    assert_eq!(
        absent.unwrap_err(),
        "error: main.rs has no annotated function `main`; it has `fib`, `ways`\n"
    );
}
