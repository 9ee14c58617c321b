//! Keeps lints off what is no fault of the user's. An `allow` would be an error under `forbid`; but most
//! lints pass over what a macro has written, so such code gets a macro's spans.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ImplItem, Item};

use crate::target::Target;
use crate::tokens::expression;

/// A bundle is plain text, in which lints cannot tell who wrote what.
pub(super) fn allowances(target: &Target) -> Option<TokenStream> {
    target.bundle().map(|_| code!(#[allow(warnings)]))
}

/// An item's first word and last token decide whose it is, and so whether it is reported as dead code.
pub(super) fn never_dead(item: &impl ToTokens) -> TokenStream {
    let mut tokens = Vec::from_iter(item.to_token_stream());
    let is_word = |token: &TokenTree| matches!(token, TokenTree::Ident(_));
    for at in [tokens.iter().position(is_word), tokens.len().checked_sub(1)].into_iter().flatten() {
        let span = Span::mixed_site().located_at(tokens[at].span());
        tokens[at].set_span(span);
    }
    tokens.into_iter().collect()
}

/// For a copy of a body that nothing may call.
pub(super) fn keep_items_alive(body: &mut Block) {
    struct Items;
    impl VisitMut for Items {
        fn visit_item_mut(&mut self, item: &mut Item) {
            visit_mut::visit_item_mut(self, item);
            if !matches!(item, Item::Macro(_) | Item::Use(_) | Item::Verbatim(_)) {
                *item = Item::Verbatim(never_dead(item));
            }
        }

        fn visit_impl_item_mut(&mut self, item: &mut ImplItem) {
            visit_mut::visit_impl_item_mut(self, item);
            if let ImplItem::Fn(_) | ImplItem::Const(_) = item {
                *item = ImplItem::Verbatim(never_dead(item));
            }
        }
    }
    Items.visit_block_mut(body);
}

/// A stand-in is safe to call, which would leave the `unsafe` around a recursive call unused.
pub(super) fn keep_unsafe_quiet(body: &mut Block) {
    struct Blocks;
    impl VisitMut for Blocks {
        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            visit_mut::visit_expr_mut(self, expr);
            if let Expr::Unsafe(block) = expr {
                let (attrs, statements) = (&block.attrs, &block.block.stmts);
                *expr = expression(code!(#(#attrs)* unsafe { #(#statements)* }));
            }
        }

        fn visit_item_mut(&mut self, _: &mut Item) {}
    }
    Blocks.visit_block_mut(body);
}
