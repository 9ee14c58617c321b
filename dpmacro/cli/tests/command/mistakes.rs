use crate::{FIB, memo_dp};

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
fn a_file_that_cannot_be_included() {
    let bundle = |source: &str| memo_dp(&["bundle", "main.rs"], source).unwrap_err();
    assert_eq!(
        bundle("const A: &str = include_str!(\"absent.txt\");"),
        "main.rs:1:17: error: there is no file absent.txt to include\n"
    );
    assert_eq!(
        bundle("include!(concat!(env!(\"OUT_DIR\"), \"/table.rs\"));"),
        "main.rs:1:1: error: a bundle cannot tell which file this is; write its path as one string\n"
    );
    assert_eq!(
        bundle("\ninclude!(\"main.rs\");"),
        "main.rs:2:1: error: this file includes itself\n"
    );
}
