//! Finds each `#[memo_dp]` item and each `capture!`, and prints their expansions.

use std::ops::Range;

use memo_dp_compiler::{Use, split_attribute};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{File, ImplItem, Item, TraitItem, UseRename, UseTree};

pub(crate) struct Annotated {
    pub(crate) bytes: Range<usize>,
    /// Whether it stands within another annotated item.
    pub(crate) is_nested: bool,
    pub(crate) written: Use,
}

/// The names under which the macros are imported.
#[derive(Clone)]
pub(crate) struct MacroNames {
    pub(crate) attribute: Vec<String>,
    pub(crate) derive: Vec<String>,
    /// Only those that are imported from the crate, as a user may have a `capture!` too.
    capture: Vec<String>,
}

impl MacroNames {
    pub(crate) fn new() -> Self {
        MacroNames {
            attribute: vec!["memo_dp".into()],
            derive: vec!["Finite".into()],
            capture: Vec::new(),
        }
    }

    /// Whether a call of the macro `path` with `tokens` is one of `capture!`.
    pub(crate) fn is_capture(&self, path: &syn::Path, tokens: &TokenStream) -> bool {
        let is_attribute = |token| {
            matches!(token, TokenTree::Group(group)
            if group.delimiter() == Delimiter::Bracket && group.to_string().contains("memo_dp"))
        };
        let is_ours =
            path.segments[0].ident == "memo_dp" || tokens.clone().into_iter().any(is_attribute);
        ends_in(path, &self.capture) || is_ours && ends_in(path, &["capture".into()])
    }

    /// With those that `file` adds by `use`.
    pub(crate) fn with_those_of(mut self, file: &File) -> Self {
        self.visit_file(file);
        self
    }
}

impl Visit<'_> for MacroNames {
    fn visit_use_path(&mut self, import: &syn::UsePath) {
        if import.ident == "memo_dp" {
            self.capture.extend(names_for_capture(&import.tree));
        }
        visit::visit_use_path(self, import);
    }

    fn visit_use_rename(&mut self, import: &UseRename) {
        for names in [&mut self.attribute, &mut self.derive] {
            if import.ident == names[0] {
                names.push(import.rename.to_string());
            }
        }
    }
}

fn names_for_capture(import: &UseTree) -> Vec<String> {
    match import {
        UseTree::Name(name) if name.ident == "capture" => vec!["capture".into()],
        UseTree::Rename(name) if name.ident == "capture" => vec![name.rename.to_string()],
        UseTree::Group(group) => group.items.iter().flat_map(names_for_capture).collect(),
        _ => Vec::new(),
    }
}

pub(crate) fn ends_in(path: &syn::Path, names: &[String]) -> bool {
    path.segments.last().is_some_and(|last| names.contains(&last.ident.to_string()))
}

/// In source order. The functions of a group are part of it, and not listed.
pub(crate) fn find(file: &File, names: &MacroNames) -> Vec<Annotated> {
    let mut finder = Finder { names, found: Vec::new(), members: Vec::new() };
    finder.visit_file(file);
    finder.found
}

struct Finder<'a> {
    names: &'a MacroNames,
    found: Vec<Annotated>,
    members: Vec<Range<usize>>,
}

impl Finder<'_> {
    /// Returns whether `node` is annotated.
    fn note(&mut self, node: &impl ToTokens) -> bool {
        let is_ours = |path: &syn::Path| ends_in(path, &self.names.attribute);
        let Some(parts) = split_attribute(node.to_token_stream(), is_ours) else { return false };
        let bytes = node.span().byte_range();
        if !self.members.contains(&bytes) {
            self.add(bytes, Use::Attribute(parts));
        }
        true
    }

    fn add(&mut self, bytes: Range<usize>, written: Use) {
        let is_nested = self.found.iter().any(|outer| outer.bytes.contains(&bytes.start));
        self.found.push(Annotated { bytes, is_nested, written });
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_item(&mut self, item: &Item) {
        match (self.note(item), item) {
            (true, Item::Mod(module)) => {
                let functions = module
                    .content
                    .iter()
                    .flat_map(|(_, items)| items)
                    .filter(|item| matches!(item, Item::Fn(_)));
                self.members.extend(functions.map(|function| function.span().byte_range()));
            }
            (true, Item::Impl(block)) => {
                self.members.extend(block.items.iter().map(|item| item.span().byte_range()));
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_stmt_macro(&mut self, call: &syn::StmtMacro) {
        if self.names.is_capture(&call.mac.path, &call.mac.tokens) {
            self.add(call.span().byte_range(), Use::Capture(call.mac.tokens.clone()));
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        self.note(item);
        visit::visit_impl_item(self, item);
    }

    fn visit_trait_item(&mut self, item: &TraitItem) {
        self.note(item);
        visit::visit_trait_item(self, item);
    }
}

/// Formats `items`, with no newline at the end.
pub(crate) fn formatted(items: TokenStream) -> syn::Result<String> {
    Ok(prettyplease::unparse(&syn::parse2(items)?).trim_end().into())
}
