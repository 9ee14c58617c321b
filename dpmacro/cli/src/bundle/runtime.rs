//! The library's own source, as the one module that a bundle ends with.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Item, Meta, Token, UseTree};

use super::minify::minify;
use super::shake::{PUBLIC, exported_name, reached_by, shake};
use super::shorten::shorten;
use super::strip::stripped;

const HEADING: &str = "// From memo-dp (MIT OR Apache-2.0).\n\
    #[allow(warnings,unused,unsafe_code,unreachable_pub)]\n";

pub(super) fn for_program(program: TokenStream) -> String {
    let mut reached = reached_by(program);
    let (items, live) = shake(&load(), &reached);
    let (mut imports, mut macros, mut exports, mut others) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for item in &items {
        match item {
            Item::Use(import) => {
                imports.extend(leaves(&import.tree).iter().map(|path| path.replace("std::", "")));
            }
            // Macros are in scope only after their definitions.
            Item::Macro(definition) if definition.ident.is_some() => macros.push(item),
            _ => others.push(item),
        }
        if let Some((name, public)) = exported_name(item) {
            reached.insert(public.to_string());
            exports.push(quote!(#name as #public));
        }
    }
    let public =
        PUBLIC.iter().filter(|name| live.contains(**name)).map(|name| format_ident!("{name}"));
    let code = shorten(stripped(quote!(#(#macros)* #(#others)*)), &imports, &reached);
    let module = quote! {
        mod __lib {
            pub mod memo_dp {
                pub mod __private { #code pub(crate) use {#(#exports),*}; }
                #(pub(crate) use self::__private::#public;)*
                // Something for `use memo_dp::memo_dp;` to import.
                pub fn memo_dp() {}
            }
        }
    };
    format!("{HEADING}{}\n", minify(module))
}

/// Every item of every file, with one `use` for each name taken from `std`.
fn load() -> Vec<Item> {
    let (mut items, mut imports) = (Vec::new(), BTreeSet::new());
    for text in memo_dp::__private::SOURCE {
        let mut file = syn::parse_file(text).expect("the runtime compiles");
        Configure.visit_file_mut(&mut file);
        for item in file.items {
            match item {
                Item::Use(import) => imports.extend(
                    leaves(&import.tree).into_iter().filter(|path| path.starts_with("std::")),
                ),
                Item::Mod(_) => {}
                other => items.push(other),
            }
        }
    }
    let import = |path: String| syn::parse_str(&format!("use {path};")).expect("a path");
    imports.into_iter().map(import).chain(items).collect()
}

fn leaves(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => leaves(&path.tree)
            .iter()
            .map(|rest| format!("{}::{rest}", path.ident).replace("::self", ""))
            .collect(),
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
        leaf => vec![leaf.to_token_stream().to_string()],
    }
}

/// Removes what `cfg(bundled)` and the absence of cargo features rule out.
struct Configure;

impl VisitMut for Configure {
    fn visit_file_mut(&mut self, file: &mut syn::File) {
        file.items.retain(is_wanted);
        visit_mut::visit_file_mut(self, file);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain(is_wanted);
        visit_mut::visit_block_mut(self, block);
    }
}

fn is_wanted(node: &impl ToTokens) -> bool {
    let leading = |input: ParseStream<'_>| {
        Ok((Attribute::parse_outer(input)?, input.parse::<TokenStream>()?).0)
    };
    let attrs = leading.parse2(node.to_token_stream()).unwrap_or_default();
    let mut conditions = attrs
        .iter()
        .filter(|attr| attr.path().is_ident("cfg"))
        .filter_map(|attr| attr.parse_args().ok());
    conditions.all(|condition| holds(&condition) != Some(false))
}

/// `None` if it is for the judge's compiler to say.
pub(super) fn holds(condition: &Meta) -> Option<bool> {
    let Meta::List(list) = condition else {
        let name = condition.path().get_ident()?;
        return (name == "bundled" || name == "feature" || name == "test")
            .then(|| name == "bundled");
    };
    let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
    let parts: Vec<_> = parts.iter().map(holds).collect();
    match list.path.get_ident()?.to_string().as_str() {
        "not" => parts[0].map(|part| !part),
        "all" => parts.contains(&Some(false)).then_some(false),
        _ => None,
    }
}
