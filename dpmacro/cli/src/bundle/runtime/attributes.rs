//! The runtime's attributes in a bundle. Conditions are settled, and what is only for people and
//! tools is left out. Every other attribute stays as it is, wherever it stands.

use std::mem::take;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Meta, Token, parse_quote};

use crate::bundle::conditions::{Author, holds, parts_of};
use crate::bundle::spot::ends_with;

/// Removes what a bundle never compiles, so that it takes no room and keeps nothing alive.
pub(super) struct RemoveAbsent;

fn may_be_compiled(node: &impl ToTokens) -> bool {
    Author::Runtime.compiles_node(node) != Some(false)
}

fn retain_compiled<T: ToTokens>(list: &mut Punctuated<T, Token![,]>) {
    *list = take(list).into_pairs().filter(|pair| may_be_compiled(pair.value())).collect();
}

impl VisitMut for RemoveAbsent {
    fn visit_file_mut(&mut self, file: &mut syn::File) {
        file.items.retain(may_be_compiled);
        visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        if let Some((_, items)) = &mut module.content {
            items.retain(may_be_compiled);
        }
        visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        block.items.retain(may_be_compiled);
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_item_trait_mut(&mut self, item: &mut syn::ItemTrait) {
        item.items.retain(may_be_compiled);
        visit_mut::visit_item_trait_mut(self, item);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain(may_be_compiled);
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_fields_named_mut(&mut self, fields: &mut syn::FieldsNamed) {
        retain_compiled(&mut fields.named);
    }

    fn visit_item_enum_mut(&mut self, item: &mut syn::ItemEnum) {
        retain_compiled(&mut item.variants);
    }

    fn visit_expr_struct_mut(&mut self, literal: &mut syn::ExprStruct) {
        retain_compiled(&mut literal.fields);
        visit_mut::visit_expr_struct_mut(self, literal);
    }

    fn visit_expr_match_mut(&mut self, choice: &mut syn::ExprMatch) {
        choice.arms.retain(may_be_compiled);
        visit_mut::visit_expr_match_mut(self, choice);
    }
}

/// `tokens` with each attribute and each `cfg!` in its bundled form, inside macros too.
pub(super) fn settled(tokens: TokenStream) -> TokenStream {
    let mut kept: Vec<TokenTree> = Vec::new();
    for token in tokens {
        let TokenTree::Group(group) = token else {
            kept.push(token);
            continue;
        };
        let opening = ["#", "# !"].into_iter().find(|signs| ends_with(&kept, signs));
        let meta = || syn::parse2::<Meta>(group.stream()).ok();
        let inside = if let Some(opening) = opening
            && group.delimiter() == Delimiter::Bracket
            && let Some(attr) = meta()
        {
            let Some(attr) = in_bundle(&attr) else {
                kept.truncate(kept.len() - opening.split(' ').count());
                continue;
            };
            attr.into_token_stream()
        } else if ends_with(&kept, "cfg !")
            && let Some(condition) = meta()
        {
            Author::Runtime.settle(&condition).into_token_stream()
        } else {
            settled(group.stream())
        };
        kept.push(Group::new(group.delimiter(), inside).into());
    }
    quote!(#(#kept)*)
}

/// An attribute's form in a bundle, if it has one.
fn in_bundle(attr: &Meta) -> Option<Meta> {
    let (name, parts) = (attr.path().segments.first()?.ident.to_string(), parts_of(attr));
    match (name.as_str(), parts.as_deref()) {
        // Old compilers do not know `diagnostic`, which only words errors.
        ("doc" | "diagnostic", _) => None,
        (_, Some(lints)) if is_lint_level(attr) && lints.iter().all(is_clippys) => None,
        ("cfg", Some([condition])) => {
            let condition = Author::Runtime.settle(condition);
            (holds(&condition) != Some(true)).then(|| parse_quote!(cfg(#condition)))
        }
        ("cfg_attr", Some([condition, attrs @ ..])) => {
            let condition = Author::Runtime.settle(condition);
            let attrs: Vec<_> = attrs.iter().filter_map(in_bundle).collect();
            match (holds(&condition), &attrs[..]) {
                (Some(false), _) | (_, []) => None,
                (Some(true), [only]) => Some(only.clone()),
                _ => Some(parse_quote!(cfg_attr(#condition, #(#attrs),*))),
            }
        }
        _ => Some(attr.clone()),
    }
}

fn is_clippys(lint: &Meta) -> bool {
    lint.path().segments.first().is_some_and(|tool| tool.ident == "clippy")
}

/// Whether it only sets the level of lints, perhaps under a condition.
pub(super) fn is_lint_level(attr: &Meta) -> bool {
    if attr.path().is_ident("cfg_attr") {
        return parts_of(attr).is_some_and(|parts| parts.iter().skip(1).all(is_lint_level));
    }
    ["allow", "warn", "deny"].iter().any(|level| attr.path().is_ident(level))
}
