//! Each mistake gives one error. Run with `TRYBUILD=overwrite` to write the expected texts anew.

/// rustc's own wording drifts between releases, so whole texts are compared on this one only.
const RECORDED_WITH: &str = "rustc 1.95.";

#[test]
fn each_mistake_gives_its_error() {
    let version =
        memo_dp_tests::scratch::succeed(std::process::Command::new("rustc").arg("--version"), "");
    if version.starts_with(RECORDED_WITH) {
        trybuild::TestCases::new().compile_fail("tests/compile_errors/*.rs");
    } else {
        memo_dp_tests::skip(&format!(
            "the errors were recorded with {RECORDED_WITH}x, and this is {version}"
        ));
    }
}

/// While the expected texts are being rewritten it may see old ones; run it again.
#[test]
fn no_mistake_gives_two() {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compile_errors")).unwrap();
    for path in folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "rs"))
    {
        let expected = std::fs::read_to_string(path.with_extension("stderr")).unwrap();
        let errors = expected.lines().filter(|line| line.starts_with("error")).count();
        let has_more = std::fs::read_to_string(&path).unwrap().contains("// rustc repeats it");
        assert_eq!(errors > 1, has_more, "{}", path.display());
    }
}
