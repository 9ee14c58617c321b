//! Puts functions back in their `mod` or `impl`.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{ImplItem, Item};

use crate::code::lints::allowances;
use crate::input::items::Container;
use crate::target::Target;
use crate::tokens::unlinted;

/// `container` with its functions replaced by `functions`, in order.
pub(super) fn refill(
    container: &Container,
    target: &Target,
    mut functions: impl Iterator<Item = TokenStream>,
) -> TokenStream {
    let mut next = || functions.next().unwrap_or_default();
    match container {
        Container::None => next(),
        Container::Module(module) => {
            let mut module = module.clone();
            for item in module.content.iter_mut().flat_map(|(_, items)| items) {
                match item {
                    Item::Fn(_) => *item = Item::Verbatim(next()),
                    // It may have been there for the attributes alone, which are gone now.
                    Item::Use(import) if may_import_attribute(&import.tree) => {
                        let (allowances, import) =
                            (allowances(target), unlinted(import.to_token_stream()));
                        *item = Item::Verbatim(code!(#allowances #import));
                    }
                    _ => {}
                }
            }
            module.into_token_stream()
        }
        Container::Impl(block) => {
            let mut block = block.clone();
            for item in block.items.iter_mut().filter(|item| matches!(item, ImplItem::Fn(_))) {
                *item = ImplItem::Verbatim(next());
            }
            block.into_token_stream()
        }
    }
}

fn may_import_attribute(tree: &syn::UseTree) -> bool {
    match tree {
        syn::UseTree::Path(path) => may_import_attribute(&path.tree),
        syn::UseTree::Name(name) => name.ident == "memo_dp",
        syn::UseTree::Rename(_) => false,
        syn::UseTree::Glob(_) => true,
        syn::UseTree::Group(group) => group.items.iter().any(may_import_attribute),
    }
}
