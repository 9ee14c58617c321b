//! Keeps the meaning of a `macro_rules!` argument.
//!
//! `n * $e` with `2 - 1` for `$e` holds the difference in an invisible group. rustc ignores those
//! in what a procedural macro returns, and would read `n * 2 - 1`; so they become parentheses.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::Expr;

use crate::tokens::is_punct;

pub(super) fn made_visible(tokens: TokenStream) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let visible = |(at, token): (usize, &TokenTree)| {
        let TokenTree::Group(group) = token else { return token.clone() };
        let inside = made_visible(group.stream());
        let is_needed =
            group.delimiter() == Delimiter::None && binds_loosely(&inside, &tokens[at + 1..]);
        let mut rebuilt =
            Group::new(if is_needed { Delimiter::Parenthesis } else { group.delimiter() }, inside);
        // Parentheses from a macro draw no `unused_parens`.
        rebuilt.set_span(if is_needed {
            Span::mixed_site().located_at(group.span())
        } else {
            group.span()
        });
        rebuilt.into()
    };
    tokens.iter().enumerate().map(visible).collect()
}

fn binds_loosely(inside: &TokenStream, after: &[TokenTree]) -> bool {
    // `-1` and `&str` may be a pattern or a type, and matter only before what binds tighter.
    let is_postfix = match after {
        [TokenTree::Group(group), ..] => {
            matches!(group.delimiter(), Delimiter::Parenthesis | Delimiter::Bracket)
        }
        _ => is_punct(after.first(), ".?") && !is_punct(after.get(1), "."),
    };
    match syn::parse2(inside.clone()) {
        Ok(
            Expr::Binary(_)
            | Expr::Cast(_)
            | Expr::Range(_)
            | Expr::Closure(_)
            | Expr::Return(_)
            | Expr::Break(_),
        ) => true,
        Ok(Expr::Unary(_) | Expr::Reference(_) | Expr::Lit(_) | Expr::Field(_))
            if inside.clone().into_iter().count() > 1 =>
        {
            is_postfix
        }
        // At the start of a statement these would end it.
        Ok(Expr::If(_) | Expr::Match(_) | Expr::Block(_) | Expr::Unsafe(_) | Expr::Loop(_)) => {
            is_punct(after.first(), "+-*/%^&|<>")
        }
        _ => false,
    }
}
