//! What the macro writes. Each `expansions/NAME.rs` has beside it, in `NAME.expanded.rs`, what
//! `memo-dp expand` shows for it; run with `BLESS=1` to write those anew.

use std::fs;

use memo_dp_compiler::{AnnotatedItem, Lesson, Use, split_attribute};
use memo_dp_tests::SCHEDULES;
use proc_macro2::TokenStream;
use quote::quote;

fn lesson(source: &str) -> String {
    let written = match syn::parse_str::<syn::Macro>(source) {
        Ok(capture) => Use::Capture(capture.tokens),
        Err(_) => Use::Attribute(
            split_attribute(source.parse().unwrap(), |path| path.is_ident("memo_dp")).unwrap(),
        ),
    };
    let Lesson { reports, code } = written.explain().unwrap();
    let heading: String = reports.iter().map(ToString::to_string).collect();
    heading + &prettyplease::unparse(&syn::parse2(code).unwrap())
}

#[test]
fn expansions_match_their_snapshots() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/expansions");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> =
        paths.filter(|path| !path.to_string_lossy().ends_with(".expanded.rs")).collect();
    let guided = ["layers by halving", "rows by trials", "within Knuth's bounds"];
    let mut missing = [&SCHEDULES[..], &guided].concat();
    for path in sources {
        let found = lesson(&fs::read_to_string(&path).unwrap());
        missing.retain(|schedule| !found.contains(&format!("schedule: {schedule};")));
        let snapshot = path.with_extension("expanded.rs");
        if std::env::var_os("BLESS").is_some() {
            fs::write(&snapshot, &found).unwrap();
        }
        assert_eq!(
            found,
            fs::read_to_string(snapshot).unwrap().replace("\r\n", "\n"),
            "{}",
            path.display()
        );
    }
    assert!(missing.is_empty(), "no snapshot shows {missing:?}");
}

/// An editor expands the attribute at every keystroke.
#[test]
fn half_typed_input_never_panics_and_keeps_the_function() {
    let options = quote!(l in 0..=n, r in |l| l..n, context(n), bottom_up, handle = table, steps = Option<u8>, max_stack = 1 << 9);
    let body = quote!(let k = r - 1; m!(k, f); step!(None, f(n, l + 1, k)).min(step!(Some(1), f(n, l, k))));
    let prefixes = |tokens: &TokenStream| {
        let tokens: Vec<_> = tokens.clone().into_iter().collect();
        (0..=tokens.len()).map(move |len| tokens[..len].iter().cloned().collect::<TokenStream>())
    };
    for (options, body) in prefixes(&options)
        .flat_map(|options| prefixes(&body).map(move |body| (options.clone(), body)))
    {
        let item = quote!(fn f(n: usize, l: usize, r: usize) -> u8 { #body });
        let captured = Use::Capture(quote!(#[memo_dp(#options)] #item)).expand();
        assert!(captured.to_string().contains("let f ="), "{captured}");
        let expanded = Use::Attribute(AnnotatedItem { options, item }).expand();
        assert!(expanded.to_string().contains("fn f (n : usize"), "{expanded}");
    }
}
