//! What rustc and clippy say of expansions, in each edition and without our features.

use memo_dp_tests::scratch::{Crate, output, succeed};

use crate::SCRATCH;

#[test]
fn no_warning_in_either_edition_under_another_name() {
    let source = include_str!("../programs/strict_lints.rs");
    for edition in ["2021", "2024"] {
        let user = Crate::new(SCRATCH, &format!("lints{edition}"), edition, "dp", "");
        assert_eq!(
            succeed(&mut user.cargo(source, "run"), ""),
            "90 [0, 2] 3 16 20 8 true 4 55 7\n"
        );
        succeed(user.cargo(source, "clippy").args(["--", "-D", "clippy::pedantic"]), "");
    }
}

#[test]
fn expansions_compile_where_every_lint_that_the_source_passes_is_forbidden() {
    let help = succeed(std::process::Command::new("rustc").args(["-W", "help"]), "");
    let lints =
        help.lines().filter_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [name, "allow" | "warn" | "deny", ..] => Some(name.replace('-', "_")),
            _ => None,
        });
    // The first is about `warnings` itself, and the second about memo-dp's own dependencies.
    let lints = lints.filter(|lint| !["warnings", "unused_crate_dependencies"].contains(&&**lint));
    let lints = lints.collect::<Vec<_>>().join(", ");
    assert!(lints.contains("unused_imports") && lints.contains("unused_results"), "{help}");
    let program = include_str!("../programs/forbidden_lints.rs");
    let source = format!(
        "#![allow(unknown_lints)] #![forbid({})]\n{program}",
        lints.replace("unknown_lints, ", "")
    );
    for edition in ["2021", "2024"] {
        let user = Crate::new(SCRATCH, &format!("forbids{edition}"), edition, "memo-dp", "");
        let run = output(user.cargo(&source, "run").args(["--features", "memo-dp/parallel"]), "");
        let errors = String::from_utf8(run.stderr).unwrap();
        assert!(run.status.success() && errors.is_empty(), "{errors}");
    }
}

#[test]
#[ignore = "it builds the library again, to abort; `.ci/run` runs it"]
fn markers_need_no_unwinding_and_give_no_warning() {
    let source = include_str!("../../../dpmacro/cli/tests/programs/markers.rs")
        .replace("memo_dp as dp", "dp");
    let user =
        Crate::new(SCRATCH, "aborting_markers", "2021", "dp", "[profile.dev]\npanic = 'abort'");
    assert_eq!(
        succeed(&mut user.cargo(&source, "run"), ""),
        "[40000, 20000] 10240 90000 540000 [50000, 10000, 0]\n"
    );
    succeed(user.cargo(&source, "clippy").args(["--", "-D", "clippy::pedantic"]), "");
}

#[test]
fn parallel_without_its_feature_is_one_error() {
    let source = "#[memo_dp::memo_dp(i in 0..9, j in 0..9, parallel)]
        fn f(i: usize, j: usize) -> u8 { if i == 0 { 0 } else { f(i - 1, j / 2) } }
        fn main() { f(1, 1); }";
    let (_, errors) = checked("featureless", source);
    assert!(
        errors.contains("`parallel` needs memo-dp's cargo feature")
            && errors.contains("due to 1 previous error"),
        "{errors}"
    );
}

/// Whether `cargo check` passes `source`, and what it says.
fn checked(name: &str, source: &str) -> (bool, String) {
    let run =
        output(&mut Crate::new(SCRATCH, name, "2024", "memo-dp", "").cargo(source, "check"), "");
    (run.status.success(), String::from_utf8(run.stderr).unwrap())
}

#[test]
fn a_closure_or_a_nested_function_that_reads_locals_is_led_to_capture() {
    let body = "if i == 2 { 0 } else { items[i] + f(i + 1) }";
    let program = |function: &str| {
        format!("fn main() {{ let items = [1, 2]; #[memo_dp::memo_dp] {function} f(0); }}")
    };
    for function in [format!("let f = |i| {body};"), format!("fn f(i: usize) -> u8 {{ {body} }}")] {
        let (passes, errors) = checked("led", &program(&function));
        assert!(!passes && errors.contains("`memo_dp::capture! { .. }`"), "{errors}");
    }
    let with_item = format!(
        "#![forbid(deprecated)] #![allow(non_upper_case_globals)] static items: [u8; 2] = [1, 2]; const n: usize = 2;
        #[memo_dp::memo_dp(i in 0..n)] fn f(i: usize) -> u8 {{ {body} }} fn main() {{ f(0); }}"
    );
    assert_eq!(checked("led", &with_item), (true, String::new()));
}
