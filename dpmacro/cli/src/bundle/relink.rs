//! Points the program at the crates that are now modules of its own file, and gives its `main` a large stack.

use memo_dp_compiler::Bundle;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{File, Item, ItemExternCrate, ItemUse};

use super::crate_paths::paths;
use super::layout::WIDTH;
use super::quoting::{Written, lines_of};
use super::spot::{Spot, each_spot, spots};
use crate::source::{Edit, Result, Source};

/// A crate that the bundle holds.
pub(super) struct Dependency {
    /// Those by which the program knows it.
    pub(super) names: Vec<String>,
    /// Its module at the root of the bundle.
    pub(super) module: String,
    /// What `#[macro_use]` imports of it.
    pub(super) macros: Vec<String>,
    /// Whether it has a module or type of its own name.
    pub(super) has_namesake: bool,
}

pub(super) fn names_crate(program: &Source, name: &str) -> Result<bool> {
    let mut is_declared = false;
    each_spot(program.tokens()?, &mut |spot| {
        is_declared |= spot.follows("extern") && spot.precedes(name);
    });
    Ok(is_declared || !paths(program.tokens()?, &[name.into()], false).is_empty())
}

/// Returns whether the program names the crate at all; if not, it is left as it is.
pub(super) fn relink(
    program: &mut Source,
    dependency: &Dependency,
    written: &Written,
) -> Result<bool> {
    let mut imports = Imports {
        program,
        dependency,
        names: dependency.names.clone(),
        edits: Vec::new(),
        is_declared: false,
    };
    imports.visit_file(&program.parse()?);
    let Imports { names, mut edits, is_declared, .. } = imports;
    let (found, module) = (
        paths(program.tokens()?, &names, dependency.has_namesake),
        format!("crate::{}", dependency.module),
    );
    let mut has_wiring = false;
    each_spot(program.tokens()?, &mut |spot| {
        has_wiring |= spot.token.to_string() == Bundle::RUNTIME;
    });
    if found.is_empty() && !is_declared && !has_wiring {
        return Ok(false);
    }
    edits.extend(found.iter().map(|bytes| {
        let line = lines_of(&program.text, bytes);
        let growth =
            found.iter().filter(|other| line.contains(&other.start)).count() * module.len();
        let gap = if program.text[line].chars().count() + growth > WIDTH { "\n" } else { "" };
        (bytes.clone(), format!("{gap}{module}"))
    }));
    written.apply(program, edits)?;
    Ok(true)
}

pub(super) fn prepare_for_runtime(program: &mut Source, written: &Written) -> Result<()> {
    let edits = [large_stack(&program.parse()?), lowered_lints(program.tokens()?, false)].concat();
    written.apply(program, edits)
}

struct Imports<'a> {
    program: &'a Source,
    dependency: &'a Dependency,
    names: Vec<String>,
    edits: Vec<Edit>,
    /// Whether an `extern crate` names it.
    is_declared: bool,
}

impl Visit<'_> for Imports<'_> {
    /// An import of the macros has nothing left to serve, now that they are expanded.
    fn visit_item_use(&mut self, import: &ItemUse) {
        let text = import.tree.to_token_stream().to_string();
        let words: Vec<_> =
            text.split([' ', ',', '{', '}', ':']).filter(|word| !word.is_empty()).collect();
        let is_local = words.first().is_some_and(|root| ["crate", "super", "self"].contains(root));
        let may_be_ours = |word: &&str| {
            self.names.iter().any(|name| name == word)
                || (is_local && ["*", "Finite"].contains(word))
        };
        if words.iter().any(may_be_ours) {
            let start = import.span().byte_range().start;
            self.edits.push((
                start..start,
                format!("#[allow(unused_imports)]\n{}", self.program.indent_at(start)),
            ));
        }
    }

    /// With `#[macro_use]`, macros of the same names pass their input on, in every module that follows.
    fn visit_item_extern_crate(&mut self, import: &ItemExternCrate) {
        if self.names.contains(&import.ident.to_string()) {
            self.names
                .push(import.rename.as_ref().map_or(&import.ident, |(_, name)| name).to_string());
            let Dependency { module, macros, .. } = self.dependency;
            let has_macros = import.attrs.iter().any(|attr| attr.path().is_ident("macro_use"));
            let forwarders = macros.iter().filter(|_| has_macros).map(|name| {
                format!("#[allow(unused_macros)]\nmacro_rules! {name} {{ ($($input:tt)*) => {{ crate::{module}::{name}! {{ $($input)* }} }}; }}")
            });
            self.edits
                .push((import.span().byte_range(), forwarders.collect::<Vec<_>>().join("\n")));
            self.is_declared = true;
        }
    }
}

/// Nests the user's `main` in a new one, so that its own lines stay as they are. Only plain recursion needs it.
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
            "fn main() -> ::std::process::ExitCode { // for its stack\n".into(),
        ),
        (bytes.end..bytes.end, format!("\n{}::run_main(main) }}", Bundle::RUNTIME)),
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
