//! The behaviour tests that need nothing of the library alone, as a bundle.

use crate::{Build, bundles};

/// Each module's name and text.
macro_rules! modules {
    ($($name:literal: $file:literal,)*) => {
        [$(($name, include_str!(concat!("../behaviour/", $file, ".rs")))),*]
    };
}

#[test]
#[ignore = "it builds a part of `behaviour` again; `.ci/run` runs it"]
fn bundles_behave_as_the_library_does() {
    let parts = modules! {
        "effort": "cycles/effort",
        "failures": "cycles/failures",
        "fixpoints": "cycles/fixpoints",
        "groups": "cycles/groups",
        "on_cycle": "cycles/on_cycle",
        "solutions": "cycles/solutions",
        "guards": "guards",
        "by_value": "by_value",
        "picked": "picked",
        "ranked": "ranked",
    };
    let helpers =
        include_str!("../../src/lib.rs").split_once("/// Defines a function twice").unwrap().0;
    let (mut source, mut calls) =
        (include_str!("../behaviour/cycles/mod.rs").to_owned(), Vec::new());
    for (name, text) in parts {
        let tests = text.split("#[test]\nfn ").skip(1).map(|test| test.split_once('(').unwrap().0);
        calls.extend(tests.map(|test| format!("{name}::{test}(); println!();")));
        source = source.replace(&format!("mod {name};"), "");
        source.extend([" mod ", name, " {\n", &text.replace("#[test]\nfn ", "pub fn "), "}\n"]);
    }
    let source =
        format!("{source} mod memo_dp_tests {{\n{helpers}}} fn main() {{ {} }}", calls.concat())
            .replace("memo_dp_tests::", "crate::memo_dp_tests::");
    let printed = bundles::output_of("behaviour", Build::Debug, &source);
    assert!(calls.len() > 30 && printed.lines().count() == calls.len());
}
