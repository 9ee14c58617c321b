//! Finds the items that carry `#[memo_dp]`, and prints their expansions.

use std::ops::Range;

use memo_dp_compiler::{AnnotatedItem, Expansion, Lesson, Target, split_attribute};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{File, ImplItem, Item, TraitItem, UseRename};

pub(crate) struct Annotated {
    pub(crate) bytes: Range<usize>,
    /// Whether it stands within another annotated item.
    pub(crate) is_nested: bool,
    parts: AnnotatedItem,
}

/// The names under which the two macros are imported.
#[derive(Clone)]
pub(crate) struct MacroNames {
    pub(crate) attribute: Vec<String>,
    pub(crate) derive: Vec<String>,
}

impl MacroNames {
    pub(crate) fn new() -> Self {
        MacroNames { attribute: vec!["memo_dp".into()], derive: vec!["Finite".into()] }
    }

    /// With those that `file` adds by `use .. as ..`.
    pub(crate) fn with_those_of(mut self, file: &File) -> Self {
        self.visit_file(file);
        self
    }
}

impl Visit<'_> for MacroNames {
    fn visit_use_rename(&mut self, import: &UseRename) {
        for names in [&mut self.attribute, &mut self.derive] {
            if import.ident == names[0] {
                names.push(import.rename.to_string());
            }
        }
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
            let is_nested = self.found.iter().any(|outer| outer.bytes.contains(&bytes.start));
            self.found.push(Annotated { bytes, is_nested, parts });
        }
        true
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

    fn visit_impl_item(&mut self, item: &ImplItem) {
        self.note(item);
        visit::visit_impl_item(self, item);
    }

    fn visit_trait_item(&mut self, item: &TraitItem) {
        self.note(item);
        visit::visit_trait_item(self, item);
    }
}

impl Annotated {
    pub(crate) fn expansion(&self, target: &Target) -> syn::Result<Expansion> {
        memo_dp_compiler::compile(self.parts.options.clone(), self.parts.item.clone(), target)
    }

    pub(crate) fn lesson(&self) -> syn::Result<Lesson> {
        memo_dp_compiler::explain(self.parts.options.clone(), self.parts.item.clone())
    }
}

/// Formats `items`, with no newline at the end.
pub(crate) fn formatted(items: TokenStream) -> syn::Result<String> {
    Ok(prettyplease::unparse(&syn::parse2(items)?).trim_end().into())
}
