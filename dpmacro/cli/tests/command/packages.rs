//! Programs that are not alone: the package's own library joins the bundle, and anything else is named.

use crate::{FIB, everywhere, with_files};

const MANIFEST: &[u8] = b"[package]\nname = 'my-tools'\nedition = '2021'\n";

const LIBRARY: &[u8] = b"pub mod counting;
    pub const START: u64 = 1;
    #[macro_export]
    macro_rules! doubled { ($n:expr) => { 2 * $crate::counting::stairs($n) }; }
    pub fn unused() {}";

const COUNTING: &[u8] = b"#[memo_dp::memo_dp]
    pub fn stairs(n: u32) -> u64 { if n < 2 { crate::START } else { stairs(n - 1) + stairs(n - 2) } }";

fn bundled(main: &str) -> [String; 2] {
    let files = [
        ("Cargo.toml", MANIFEST),
        ("src/lib.rs", LIBRARY),
        ("src/counting.rs", COUNTING),
        ("src/bin/a.rs", main.as_bytes()),
    ];
    with_files(&["bundle", "src/bin/a.rs"], &files).unwrap()
}

#[test]
fn the_packages_library_comes_along_however_it_is_named() {
    for main in [
        "fn main() { print!(\"{}\", 2 * my_tools::counting::stairs(50)); }",
        "use my_tools::*; fn main() { print!(\"{}\", doubled!(50)); }",
        "#[macro_use] extern crate my_tools as _tools; fn main() { print!(\"{}\", doubled!(50)); }",
    ] {
        let [bundle, warnings] = bundled(main);
        assert_eq!(warnings, "");
        everywhere(&bundle, "40730022148");
    }
}

#[test]
fn a_library_that_is_not_named_stays_at_home() {
    let [bundle, warnings] = bundled(FIB);
    assert!(warnings.is_empty() && !bundle.contains("stairs"), "{warnings}");
}

#[test]
fn what_cannot_build_alone_gets_one_warning_that_names_it() {
    for (line, name) in [
        ("use itertools::Itertools;", "itertools"),
        ("fn read() { proconio::input! { n: usize } }", "proconio"),
        ("extern crate rand;", "rand"),
        ("const NAME: &str = env!(\"CARGO_PKG_NAME\");", "CARGO_PKG_NAME"),
    ] {
        let [_, warnings] = bundled(&format!("{line}\n{FIB}"));
        assert!(warnings.starts_with("warning: the bundle does not build alone: "), "{warnings}");
        assert!(warnings.contains(name) && warnings.lines().count() == 1, "{warnings}");
    }
}

#[test]
fn a_module_may_share_the_packages_name_and_the_package_may_be_dp() {
    let library = b"pub fn n() -> u8 { 1 } pub mod dp { pub fn n() -> u8 { 2 } }";
    for (main, expected) in [
        (
            "mod dp { pub fn n() -> u8 { 3 } } fn main() { print!(\"{} {}\", dp::n(), ::dp::n()); }",
            "3 1\n",
        ),
        ("use dp::{dp::n as two, n}; fn main() { print!(\"{} {}\", two(), n()); }", "2 1\n"),
        ("use dp::dp; use dp::n; fn main() { print!(\"{} {}\", dp::n(), n()); }", "2 2\n"),
        ("use ::dp::*; fn main() { print!(\"{} {}\", dp::n(), n()); }", "2 1\n"),
        ("fn main() { use ::dp::dp::{self}; print!(\"{}\", dp::n()); }", "2\n"),
        ("fn main() { print!(\"{}\", match () { () => ::dp::n() > ::dp::dp::n() }); }", "false\n"),
    ] {
        let main = FIB.replace(
            "fn main() {\n    println!(\"{}\", fib(60));",
            &main.replace("; }", "; assert_eq!(fib(9), 34); println!();"),
        );
        let files = [
            ("Cargo.toml", &b"[package]\nname = 'dp'"[..]),
            ("src/lib.rs", library),
            ("src/main.rs", main.as_bytes()),
        ];
        let [bundle, _] = with_files(&["bundle", "src/main.rs"], &files).unwrap();
        everywhere(&bundle, expected);
    }
}
