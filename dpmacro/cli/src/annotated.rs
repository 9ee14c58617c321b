//! Finds the items that carry `#[memo_dp]`, and prints their expansions.

use std::ops::Range;

use memo_dp_compiler::{Report, Target};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, File, ImplItem, Item, Meta, TraitItem, UseRename};

pub(crate) struct Annotated {
    pub(crate) bytes: Range<usize>,
    /// Whether it stands within another annotated item.
    pub(crate) is_nested: bool,
    pub(crate) options: TokenStream,
    /// Without the attribute.
    item: TokenStream,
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
        let split = |input: ParseStream<'_>| {
            Ok((Attribute::parse_outer(input)?, input.parse::<TokenStream>()?))
        };
        let Ok((mut attrs, rest)) = split.parse2(node.to_token_stream()) else { return false };
        let Some(at) = attrs.iter().position(|attr| ends_in(attr.path(), &self.names.attribute))
        else {
            return false;
        };
        let options = match attrs.remove(at).meta {
            Meta::Path(_) => TokenStream::new(),
            Meta::List(list) => list.tokens,
            Meta::NameValue(pair) => pair.value.into_token_stream(),
        };
        let bytes = node.span().byte_range();
        if !self.members.contains(&bytes) {
            let is_nested = self.found.iter().any(|outer| outer.bytes.contains(&bytes.start));
            self.found.push(Annotated {
                bytes,
                is_nested,
                options,
                item: quote!(#(#attrs)* #rest),
            });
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
    pub(crate) fn expansion(&self, target: &Target) -> syn::Result<TokenStream> {
        memo_dp_compiler::compile(self.options.clone(), self.item.clone(), target)
    }

    pub(crate) fn reports(&self) -> syn::Result<Vec<Report>> {
        memo_dp_compiler::explain(self.options.clone(), self.item.clone())
    }
}

/// Formats `items`, with no newline at the end.
pub(crate) fn formatted(items: TokenStream) -> syn::Result<String> {
    Ok(prettyplease::unparse(&syn::parse2(items)?).trim_end().into())
}
