//! Points the program at the runtime in its own file, and gives its `main` a large stack.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{File, Item, ItemExternCrate, ItemUse};

use super::runtime::RUNTIME;
use super::spot::{Spot, spots};
use crate::source::{Edit, Result, Source};

const MAY_BE_UNUSED: &str = "#[allow(unused_imports)] ";

/// Returns whether the program names the crate at all; if not, it is left as it is.
pub(super) fn relink(program: &mut Source, crate_names: &[String]) -> Result<bool> {
    let file = program.parse()?;
    let mut imports = Imports { crate_names: crate_names.to_vec(), edits: Vec::new() };
    imports.visit_file(&file);
    let mut edits = paths(program.tokens()?, &imports.crate_names);
    if edits.is_empty() && imports.crate_names.len() == crate_names.len() {
        return Ok(false);
    }
    edits.extend(imports.edits);
    edits.extend(large_stack(&file));
    edits.extend(lowered_lints(program.tokens()?, false));
    program.apply(edits);
    Ok(true)
}

/// Every path that starts with the crate, inside macros too.
fn paths(tokens: TokenStream, crate_names: &[String]) -> Vec<Edit> {
    let at_spot = |spot: Spot<'_>| match spot.token {
        TokenTree::Group(group) => paths(group.stream(), crate_names),
        TokenTree::Ident(name) if crate_names.contains(&name.to_string()) => {
            let colons = if spot.follows(": :") { 2 } else { 0 };
            let before = spot.earlier(colons + 1);
            let continues_a_path =
                colons > 0 && (syn::parse_str::<syn::Path>(&before).is_ok() || before == ">");
            let is_path = spot.precedes(": :") || before == "use";
            let bytes = spot.start_with(colons)..name.span().byte_range().end;
            if is_path && !continues_a_path { vec![(bytes, RUNTIME.into())] } else { Vec::new() }
        }
        _ => Vec::new(),
    };
    spots(&Vec::from_iter(tokens)).flat_map(at_spot).collect()
}

struct Imports {
    crate_names: Vec<String>,
    edits: Vec<Edit>,
}

impl Visit<'_> for Imports {
    /// An import of the macros has nothing left to serve, now that they are expanded.
    fn visit_item_use(&mut self, import: &ItemUse) {
        let text = import.tree.to_token_stream().to_string();
        let words: Vec<_> =
            text.split([' ', ',', '{', '}', ':']).filter(|word| !word.is_empty()).collect();
        let is_local = words.first().is_some_and(|root| ["crate", "super", "self"].contains(root));
        let may_be_ours = |word: &&str| {
            self.crate_names.iter().any(|name| name == word)
                || (is_local && ["*", "Finite"].contains(word))
        };
        if words.iter().any(may_be_ours) && !words.contains(&"__private") {
            let start = import.span().byte_range().start;
            self.edits.push((start..start, MAY_BE_UNUSED.into()));
        }
    }

    fn visit_item_extern_crate(&mut self, import: &ItemExternCrate) {
        if self.crate_names.contains(&import.ident.to_string()) {
            self.crate_names
                .push(import.rename.as_ref().map_or(&import.ident, |(_, name)| name).to_string());
            let has_macros = import.attrs.iter().any(|attr| attr.path().is_ident("macro_use"));
            let replacement = if has_macros {
                format!("{MAY_BE_UNUSED}use {RUNTIME}::{{monotone, range_query, step}};")
            } else {
                String::new()
            };
            self.edits.push((import.span().byte_range(), replacement));
        }
    }
}

/// Nests the user's `main` in a new one, so that its own lines stay as they are.
fn large_stack(file: &File) -> Vec<Edit> {
    let mains = file
        .items
        .iter()
        .filter(|item| matches!(item, Item::Fn(function) if function.sig.ident == "main"));
    let [main] = mains.collect::<Vec<_>>()[..] else { return Vec::new() };
    let bytes = main.span().byte_range();
    vec![
        (
            bytes.start..bytes.start,
            "fn main() -> ::std::process::ExitCode { // for a large stack\n".into(),
        ),
        (bytes.end..bytes.end, format!("\n{RUNTIME}::__private::run_main(main) }}")),
    ]
}

/// The runtime and the expansions are now the program's own code, and were not written for its lints.
/// `in_attribute` is whether each of `tokens`' comma-separated parts is an attribute.
fn lowered_lints(tokens: TokenStream, in_attribute: bool) -> Vec<Edit> {
    let at_spot = |spot: Spot<'_>| match spot.token {
        TokenTree::Group(group) => {
            let follows_hash = spot.follows("#") || spot.follows("# !");
            lowered_lints(
                group.stream(),
                follows_hash || (in_attribute && spot.follows("cfg_attr")),
            )
        }
        TokenTree::Ident(level)
            if in_attribute
                && ["warn", "deny", "forbid"].iter().any(|raising| level == raising)
                && (spot.before.is_empty() || spot.follows(","))
                && spot.precedes("(") =>
        {
            vec![(level.span().byte_range(), "allow".into())]
        }
        _ => Vec::new(),
    };
    spots(&Vec::from_iter(tokens)).flat_map(at_spot).collect()
}
