//! Refuses our macros where only rustc could expand them.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::visit::Visit;
use syn::{Attribute, File, Meta};

use crate::annotated::MacroNames;
use crate::bundle::spot::spots;
use crate::source::{Result, Source};

pub(super) fn refuse(source: &Source, file: &File, names: &MacroNames) -> Result<()> {
    let mut finder = Finder { names, first: None };
    finder.visit_file(file);
    let Some((span, place)) = finder.first else { return Ok(()) };
    let message =
        format!("a bundle cannot expand memo-dp's macros inside {place}; write the item out");
    Err(source.error_at(span, &message))
}

struct Finder<'a> {
    names: &'a MacroNames,
    /// A use, and what it stands in.
    first: Option<(Span, &'static str)>,
}

impl Finder<'_> {
    /// The first use of either macro among a macro's tokens.
    fn search(&self, tokens: TokenStream, in_attribute: bool) -> Option<Span> {
        let is_ours =
            |word| self.names.attribute.contains(&word) || self.names.derive.contains(&word);
        spots(&Vec::from_iter(tokens)).find_map(|spot| match spot.token {
            TokenTree::Group(group) => {
                self.search(group.stream(), in_attribute || spot.follows("#"))
            }
            TokenTree::Ident(word) if in_attribute && is_ours(word.to_string()) => {
                Some(word.span())
            }
            _ => None,
        })
    }
}

impl Visit<'_> for Finder<'_> {
    /// What `capture!` holds is searched once it is expanded.
    fn visit_stmt_macro(&mut self, call: &syn::StmtMacro) {
        if !self.names.is_capture(&call.mac.path, &call.mac.tokens) {
            syn::visit::visit_stmt_macro(self, call);
        } else if let Some(attr) = call.attrs.first() {
            self.first =
                self.first.or(Some((attr.pound_token.span, "a statement with an attribute")));
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.first =
            self.first.or(self.search(call.tokens.clone(), false).zip(Some("another macro")));
    }

    fn visit_attribute(&mut self, attr: &Attribute) {
        if let (Meta::List(list), true) = (&attr.meta, attr.path().is_ident("cfg_attr")) {
            self.first =
                self.first.or(self.search(list.tokens.clone(), true).zip(Some("`cfg_attr`")));
        }
    }
}
