//! The test of an error is to follow its advice: the program must then compile, and be right.
//!
//! Each case in `compile_errors` ends with `// No advice.`, or with a paragraph for each way out:
//!
//! - `// Advice:` words of the error, or of the manual's page on errors.
//! - `// Edit: «this» to «that»`, wherever it stands; any number of these.
//! - `// Then:` a condition that holds, unless `main` asserts one.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use memo_dp_tests::scratch::{Crate, succeed, workspace};

use crate::SCRATCH;

/// The program that one paragraph makes of `program`, as the inside of a module `name`.
fn followed(name: &str, program: &str, paragraph: &str) -> String {
    let lines = |prefix| paragraph.lines().filter_map(move |line: &str| line.strip_prefix(prefix));
    let mut program = program.to_owned();
    for edit in lines("// Edit: «").map(|edit| edit.replace("\\n", "\n")) {
        let (old, new) = edit.trim_end_matches('»').split_once("» to «").expect(name);
        assert!(program.contains(old), "{name} has no `{old}`");
        program = program.replace(old, new);
    }
    let checks =
        lines("// Then: ").fold(String::new(), |all, check| all + "assert!(" + check + ");");
    assert!(!checks.is_empty() || program.contains("assert"), "{name} checks nothing");
    format!(
        "{}\npub fn run() {{ main(); {checks} }}",
        program.replace("crate::", &format!("crate::{name}::"))
    )
}

#[test]
fn following_any_advice_gives_a_right_program() {
    let read = |path: &Path| fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let manual = read(&workspace().join("docs/errors.md"));
    let (mut modules, mut calls) = (String::new(), String::new());
    let folder = fs::read_dir(workspace().join("tests/tests/compile_errors")).unwrap();
    for path in folder
        .map(|entry| entry.unwrap().path().with_extension(""))
        .collect::<std::collections::BTreeSet<_>>()
    {
        let (case, error) =
            (read(&path.with_extension("rs")), read(&path.with_extension("stderr")));
        let mut parts = case.split("// Advice: ");
        let (program, stem) = (parts.next().unwrap(), path.file_name().unwrap().to_string_lossy());
        assert!(
            case != program || case.ends_with("// No advice.\n"),
            "{stem} says nothing of advice"
        );
        for (number, paragraph) in parts.enumerate() {
            let (name, words) = (format!("{stem}_{number}"), paragraph.lines().next().unwrap());
            assert!(
                error.contains(words) || manual.contains(words),
                "{name}: nothing says {words}"
            );
            writeln!(modules, "mod {name} {{\n{}\n}}", followed(&name, program, paragraph))
                .unwrap();
            writeln!(calls, "{name}::run();").unwrap();
        }
    }
    let user = Crate::new(SCRATCH, "advised", "2024", "memo-dp", "anyhow = '1'\nrayon = '1'");
    let source = format!("#![allow(warnings)]\n{modules}fn main() {{\n{calls}}}");
    succeed(user.cargo(&source, "run").args(["--features", "memo-dp/parallel"]), "");
}
