//! What a bundle holds, and that it does what its program did.

use std::path::Path;

use crate::{FIB, build_and_run, everywhere, memo_dp, with_files};

/// What `source` prints once it is bundled.
fn bundled_output(source: &str) -> String {
    build_and_run(&memo_dp(&["bundle", "main.rs"], source).unwrap(), "rustc", "2021")
}

#[test]
fn a_program_that_uses_everything() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/everything.rs");
    let [bundle, _] = with_files(&["bundle", path.to_str().unwrap()], &[]).unwrap();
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
    everywhere(&bundle, expected);
}

#[test]
fn capture_bundles_and_expands() {
    let source = include_str!("../programs/captured.rs");
    let [bundle, _] =
        with_files(&["bundle", "main.rs"], &[("main.rs", source.as_bytes())]).unwrap();
    everywhere(&bundle, "+====== 6 7 [1, 2]\n");
    let expanded = memo_dp(&["expand", "main.rs", "length"], source).unwrap();
    assert!(expanded.starts_with("// length\n//   key: `text` (by pointer)"), "{expanded}");
}

#[test]
fn a_group_whose_handle_is_never_traced() {
    let source = "#[memo_dp::memo_dp] mod ring {
            #[memo_dp(fixpoint = 0, handle = table)] pub fn even(at: u32) -> u32 { odd((at + 1) % 4).max(at) }
            #[memo_dp(fixpoint = 0)] fn odd(at: u32) -> u32 { even((at + 1) % 4).max(at) }
        }
        fn main() { println!(\"{}\", ring::table(0).value()); }";
    everywhere(&memo_dp(&["bundle", "main.rs"], source).unwrap(), "3\n");
}

#[test]
fn markers_bundle() {
    let source = include_str!("../programs/markers.rs");
    let [bundle, _] =
        with_files(&["bundle", "main.rs"], &[("main.rs", source.as_bytes())]).unwrap();
    everywhere(&bundle, "[40000, 20000] 10240 90000 540000 [50000, 10000, 0]\n");
}

#[test]
fn a_macro_of_the_programs_own_may_be_named_capture() {
    let own = "macro_rules! capture { ($($t:tt)*) => { $($t)* } }\nfn main() {\n    capture! { fn f() {} }";
    let source = FIB.replace("fn main() {", own).replace("fib(60));", "fib(60)); f();");
    assert_eq!(bundled_output(&source), "1548008755920\n");
}

#[test]
fn a_small_program_takes_only_what_it_uses_however_it_was_saved() {
    let bundle = memo_dp(&["bundle", "main.rs"], FIB).unwrap();
    for unused in ["target_feature", "Line", "Handle", "Sweep", "Finite"] {
        assert!(!bundle.contains(unused), "{unused}");
    }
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
        macro_rules! has { () => {} }
        #[memo_dp::memo_dp(i in 0..9, j in 0..9, bottom_up)]
        fn zero(i: usize, j: usize) -> usize { if i == 0 { 0 } else { zero(i - 1, j / 2) } }
        #[memo_dp::memo_dp]
        fn sum(text: &[u8]) -> usize {
            match text {
                [b'(', ..] | [] if (0. ..1.).contains(&0.5) && "" as &str == "" => 0,
                _ => text[0] as usize - b'a' as usize + sum(&text[1..]),
            }
        }
        fn main() { println!("{}", sum(b"abc(d") + zero(8, 8)); }"#;
    assert_eq!(
        build_and_run(&memo_dp(&["bundle", "main.rs"], source).unwrap(), "rustc", "2021"),
        "3\n"
    );
}

#[test]
fn a_plain_call_is_left_out_only_if_nothing_names_it() {
    let function = |call: &str| {
        format!(
            "#[memo_dp::memo_dp(i in 0..=i, j in 0..=j, bottom_up, handle = table)]
            fn paths(i: u32, j: u32) -> u32 {{ if i * j == 0 {{ 1 }} else {{ paths(i - 1, j) + paths(i - 1, j - 1) }} }}
            fn main() {{ println!(\"{{}}\", table(3, 3).value() + {call}); }}"
        )
    };
    let method = |call: &str| {
        format!(
            "struct S; impl S {{
                #[memo_dp::memo_dp(i in 0..=i, j in 0..=j, bottom_up, handle = table)]
                fn paths(&self, i: u32, j: u32) -> u32 {{ if i * j == 0 {{ 1 }} else {{ self.paths(i - 1, j) + self.paths(i - 1, j - 1) }} }}
            }}
            fn main() {{ println!(\"{{}}\", S.table(3, 3).value() + {call}); }}"
        )
    };
    for sources in [["0", "paths(2, 2)"].map(function), ["0", "S.paths(2, 2)"].map(method)] {
        let bundles = sources.map(|source| {
            let [bundle, _] =
                with_files(&["bundle", "main.rs"], &[("main.rs", source.as_bytes())]).unwrap();
            bundle
        });
        assert_eq!(bundles.each_ref().map(|bundle| bundle.contains(".up_to(&")), [false, true]);
        assert_eq!(bundles.map(|bundle| build_and_run(&bundle, "rustc", "2021")), ["8\n", "12\n"]);
    }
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
fn annotated_code_stays_as_a_comment_and_the_runtime_keeps_its_names() {
    let written = [
        "#[memo_dp]",
        "fn fib(n: u64) -> u64 { // ends in */",
        "    if n < 2 { n } else { fib(n - 1) + fib(n - 2) }",
        "}",
    ];
    let source = FIB.replace("-> u64 {", "-> u64 { // ends in */");
    let bundle = memo_dp(&["bundle", "main.rs"], &source).unwrap();
    assert!(bundle.contains(&written.map(|line| format!("// {line}\n")).concat()), "{bundle}");
    assert!(
        bundle.contains("// table.rs\n") && bundle.contains("\npub struct Table<S: Shape, V> {\n"),
        "{bundle}"
    );
    assert_eq!(bundled_output(&source), "1548008755920\n");
}

#[test]
fn a_shebang_may_precede_inner_attributes() {
    assert_eq!(
        bundled_output(&format!("#!/usr/bin/env rust-script\n#![allow(unused)]\n{FIB}")),
        "1548008755920\n"
    );
}

#[test]
fn the_programs_lints_do_not_reach_our_code() {
    let source = "#![deny(rust_2018_idioms, unused_qualifications, unused_results)]
        #![cfg_attr(not(test), forbid(unsafe_code, missing_debug_implementations))]
        #![warn(unreachable_pub, trivial_casts)]
        #[forbid(dead_code, unused_imports)]
        mod inner {
            #[memo_dp::memo_dp(n in 0..=n, bottom_up, handle = table)]
            pub(crate) fn deny(n: u8) -> u8 { if n == 0 { 5 } else { deny(n - 1) + 1 } }
        }
        fn main() { println!(\"{}\", inner::deny(3)); }";
    assert_eq!(bundled_output(source), "8\n");
}

#[test]
fn a_body_keeps_its_words_apart_and_its_spacing() {
    let source = r#"#![allow(uncommon_codepoints, mixed_script_confusables)]
        macro_rules! quoted { ($($any:tt)*) => { stringify!($($any)*) }; }
        #[memo_dp::memo_dp]
        fn texts(ไม้: u8) -> String {
            if ไม้ as u64 > 0 { return texts(ไม้ - 1); }
            [stringify!(a + b), stringify!(a+b), stringify!(f(x, /* y */ -1)), quoted!(1 < 2)].join("|")
        }
        fn main() { println!("{}", texts(2)); }"#;
    let plain = source.replace("#[memo_dp::memo_dp]", "");
    assert_eq!(bundled_output(source), "a + b|a+b|f(x, -1)|1 < 2\n");
    assert_eq!(bundled_output(source), build_and_run(&plain, "rustc", "2021"));
}

#[test]
fn a_method_may_have_the_name_of_the_wiring() {
    let source = "struct S;
        impl S { #[memo_dp::memo_dp] fn key(&self, n: u8) -> u8 { if n == 0 { 1 } else { self.key(n - 1) * 2 } } }
        fn main() { println!(\"{}\", S.key(5)); }";
    assert_eq!(bundled_output(source), "32\n");
}

#[test]
fn included_files_are_inlined() {
    let main = r#"include!("parts/items.rs");
        struct Pair { text: &'static str }
        #[memo_dp::memo_dp]
        fn f(n: u64) -> u64 { if n == 0 { 2 * include!("parts/sum.rs") } else { f(n - 1) + 1 } }
        fn main() {
            let pair = Pair { text: std::include_str!("parts/text.txt",) };
            println!("{} {} {:?} {:?}", f(3), g(2), pair.text, ::core::include_bytes!("bytes"));
        }
        #[cfg(test)]
        mod tests { const SAMPLE: &str = include_str!("sample.txt"); }"#;
    let items = "#[memo_dp::memo_dp] fn g(n: u8) -> u8 { if n == 0 { include!(\"five.rs\") } else { g(n - 1) } } // last";
    let files: [(&str, &[u8]); 7] = [
        ("main.rs", main.as_bytes()),
        ("parts/items.rs", items.as_bytes()),
        ("parts/sum.rs", b"include!(\"five.rs\") + 1 // six"),
        ("parts/five.rs", b"5\n"),
        ("parts/text.txt", b"a \"b\"\r\n"),
        ("bytes", b"\xff\0"),
        ("sample.txt", b"only for tests"),
    ];
    let [bundle, warnings] = with_files(&["bundle", "main.rs"], &files).unwrap();
    assert_eq!(build_and_run(&bundle, "rustc", "2021"), "15 5 \"a \\\"b\\\"\\r\\n\" [255, 0]\n");
    assert!(warnings.is_empty() && !bundle.contains("only for tests"), "{warnings}");
}

#[test]
fn an_include_that_no_judge_compiles_is_left_alone() {
    let main = FIB.to_owned()
        + r#"#[cfg(test)] mod tests;
        mod local;
        #[cfg_attr(feature = "docs", doc = include_str!("sample.txt"))]
        pub fn input() -> [&'static str; 1] {
            match 1 {
                #[cfg(feature = "local")] 1 => [include_str!("absent.txt")],
                _ => [#[cfg(all(test, unix))] include_str!("sample.txt"), ""],
            }
        }"#;
    let files: [(&str, &[u8]); 5] = [
        ("main.rs", main.as_bytes()),
        ("tests.rs", b"mod deeper; const A: &str = include_str!(concat!(env!(\"HOME\"), \"/a\"));"),
        ("tests/deeper.rs", b"const B: &str = include_str!(\"../sample.txt\");"),
        ("local.rs", b"#![cfg(test)] const C: &str = include_str!(\"sample.txt\");"),
        ("sample.txt", b"only at home"),
    ];
    let [bundle, warnings] = with_files(&["bundle", "main.rs"], &files).unwrap();
    assert!(warnings.is_empty() && !bundle.contains("only at home"), "{warnings}");
    assert_eq!(build_and_run(&bundle, "rustc", "2021"), "1548008755920\n");
}

#[test]
fn an_include_that_a_judge_may_compile_is_left_with_a_warning() {
    let main = FIB.to_owned()
        + "#[cfg(debug_assertions)] const LOCAL: &str = include_str!(\"input.txt\");\n\
           macro_rules! input { () => { include_str!(\"input.txt\") } }";
    let files: [(&str, &[u8]); 2] = [("main.rs", main.as_bytes()), ("input.txt", b"only at home")];
    let [bundle, warnings] = with_files(&["bundle", "main.rs"], &files).unwrap();
    let places: Vec<_> = warnings
        .lines()
        .filter_map(|line| line.split_once(": warning: an include"))
        .map(|(place, _)| place)
        .collect();
    assert_eq!(
        (places, bundle.contains("only at home")),
        (vec!["main.rs:12:46", "main.rs:13:30"], false)
    );
}

#[test]
fn a_bundle_past_the_judges_limit_is_printed_with_a_warning() {
    let padded = |bytes: usize| format!("//{}\n{FIB}", "x".repeat(bytes));
    let spare = 65_535 - memo_dp(&["bundle", "main.rs"], padded(0)).unwrap().len();
    assert_eq!(memo_dp(&["bundle", "main.rs"], padded(spare)).unwrap().len(), 65_535);
    let [bundle, warning] =
        with_files(&["bundle", "main.rs"], &[("main.rs", padded(spare + 1).as_bytes())]).unwrap();
    assert_eq!(bundle.len(), 65_536);
    assert_eq!(
        warning,
        "warning: the bundle has 65536 bytes, and Codeforces takes at most 65535\n"
    );
}

#[test]
fn every_line_of_the_program_is_there_and_no_new_one_is_long() {
    for name in ["captured", "hungry", "markers", "outside"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/programs/{name}.rs"));
        let [bundle, _] = with_files(&["bundle", path.to_str().unwrap()], &[]).unwrap();
        let (program, _) = bundle.split_once("// The runtime of memo-dp.").unwrap();
        let mut lines = program.lines();
        let source = std::fs::read_to_string(path).unwrap();
        for line in source.lines().filter(|line| !line.is_empty()) {
            let is_it = |held: &str| held == line || held.strip_prefix("// ") == Some(line);
            assert!(lines.any(is_it), "{name} lacks {line}");
        }
        assert_eq!(bundle.lines().find(|line| line.chars().count() > 160), None);
    }
}

#[test]
fn keys_outside_the_ranges_are_traced_and_listed() {
    let [bundle, _] = with_files(
        &["bundle", "main.rs"],
        &[("main.rs", include_bytes!("../programs/outside.rs"))],
    )
    .unwrap();
    everywhere(&bundle, "[0, 2, 4] true 12 6\n");
}

#[test]
fn kept_tables_learned_ranges_and_ranges_too_large() {
    let files = [("main.rs", &include_bytes!("../programs/adopted.rs")[..])];
    let [bundle, _] = with_files(&["bundle", "main.rs"], &files).unwrap();
    everywhere(&bundle, "[1023, 3, 1023, 1024] 21\n3 true 1 1\n184756 120 8\n");
    let [lesson, _] = with_files(&["expand", "main.rs", "pieces"], &files).unwrap();
    assert!(
        lesson.contains("one per thread for each `self.parts`, until that forgets"),
        "{lesson}"
    );
}

/// Whether a block takes one line or three depends on its width.
#[test]
fn layout_changes_no_meaning_at_any_width() {
    let function = |len: usize| {
        let x = "x".repeat(len);
        format!(
            "#[memo_dp::memo_dp]
            fn f{len}({x}: u8) -> (bool, &'static str) {{
                let one = std::convert::identity(({x} as usize + {x} as usize * 2 + {x} as usize,)).0;
                (one == 0 || {{ f{len}({x} - 1).0 || {x} > 1 && f{len}({x} - 2).0 }} && {x} < 3, \"__BANG __TEXT0 __BLOCK0;\")
            }}\n"
        )
    };
    let functions: String = (1..30).map(function).collect();
    let calls = (1..30).map(|len| format!("f{len}(4),")).collect::<Vec<_>>().concat();
    let source = format!("{functions}fn main() {{ print!(\"{{:?}}\", [{calls}]); }}");
    assert_eq!(bundled_output(&source), format!("{:?}", [(false, "__BANG __TEXT0 __BLOCK0;"); 29]));
}

#[test]
fn a_block_comment_may_document_a_function() {
    let source = FIB.replace("#[memo_dp]", "/**\n * Rabbits.\nAnd more.\n */\n#[memo_dp]");
    assert_eq!(bundled_output(&source), "1548008755920\n");
}

#[test]
fn constants_may_have_any_name_and_kinds_of_failure_stay_open() {
    let source = "#![allow(non_upper_case_globals, dead_code)]
        use memo_dp::{FailureKind::{self, *}, memo_dp, monotone};
        const value: u8 = 0; const ours: u8 = 0; const plain: u8 = 0; const placeholder: u8 = 0;
        #[memo_dp(to in 0..=to, bottom_up)]
        fn f(to: usize) -> usize { monotone!((0..to).map(|k| f(k) + (to - k).pow(2)).min()).unwrap_or(0) }
        fn is_known(kind: FailureKind) -> bool {
            match kind { Cycle | OutOfRange | TooLarge | TooDeep | Untraceable | Stopped | NotAssociative | NotMonotone => true, _ => false }
        }
        fn main() { print!(\"{}\", f(50)); }";
    assert_eq!(bundled_output(source), "50");
}

#[test]
fn a_sweep_gets_past_what_its_fast_path_cannot_serve() {
    let [bundle, _] = with_files(
        &["bundle", "main.rs"],
        &[("main.rs", include_bytes!("../programs/detours.rs"))],
    )
    .unwrap();
    everywhere(&bundle, "swept swept swept swept swept\n");
}
