//! Drops the tokens that the runtime needs only as a library.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::Meta;

use super::RUNTIME;
use super::runtime::holds;

/// In bytes of source.
const SMALL_BODY: usize = 150;

/// Without what means nothing in one module of one crate: docs, lints and inner visibility.
pub(super) fn stripped(tokens: TokenStream) -> TokenStream {
    let (mut kept, mut tokens) = (TokenStream::new(), tokens.into_iter().peekable());
    let mut in_header = false;
    while let Some(token) = tokens.next() {
        in_header = match &token {
            TokenTree::Ident(word) => in_header || word == "impl",
            TokenTree::Group(group) => in_header && group.delimiter() != Delimiter::Brace,
            _ => in_header,
        };
        match (&token, &tokens.peek().cloned()) {
            (TokenTree::Punct(hash), Some(TokenTree::Group(attr)))
                if hash.as_char() == '#' && !affects_code(attr) =>
            {
                tokens.next();
            }
            (TokenTree::Punct(hash), Some(TokenTree::Group(attr)))
                if hash.as_char() == '#' && attr.stream().to_string().contains("always") =>
            {
                let attr = tokens.next();
                let is_small = is_small_leaf(tokens.clone());
                kept.extend((!is_small).then(|| quote!(#token #attr)));
            }
            (TokenTree::Ident(word), Some(TokenTree::Group(scope)))
                if word == "pub" && scope.delimiter() == Delimiter::Parenthesis =>
            {
                tokens.next();
            }
            // Outside an impl's header, these types' `'_` may be left out.
            (TokenTree::Ident(name), _) if (name == "Caller" || name == "Recur") && !in_header => {
                let next: Vec<_> = tokens.clone().take(4).map(|token| token.to_string()).collect();
                kept.extend([token]);
                if next.starts_with(&["<", "'", "_"].map(String::from)) {
                    let open = tokens.next().filter(|_| next[3] == ",");
                    tokens.nth(2);
                    kept.extend(open);
                }
            }
            // A last comma goes, but for parentheses, where it may make a tuple.
            (TokenTree::Group(group), _) if group.delimiter() == Delimiter::Brace => {
                let mut inside: Vec<_> = stripped(group.stream()).into_iter().collect();
                inside.pop_if(|last| last.to_string() == ",");
                kept.extend([TokenTree::from(Group::new(
                    Delimiter::Brace,
                    inside.into_iter().collect(),
                ))]);
            }
            (TokenTree::Punct(dollar), Some(TokenTree::Ident(word)))
                if dollar.as_char() == '$' && word == "crate" =>
            {
                tokens.next();
                kept.extend(RUNTIME.parse::<TokenStream>());
            }
            (TokenTree::Group(group), _) => kept
                .extend([TokenTree::from(Group::new(group.delimiter(), stripped(group.stream())))]),
            _ => kept.extend([token]),
        }
    }
    kept
}

/// Whether `item` starts with a function that is inlined without being told, once all is one
/// module. One that the program calls, or that calls a closure, may grow to hold the user's body.
fn is_small_leaf(item: impl Iterator<Item = TokenTree>) -> bool {
    let mut header = String::new();
    for token in item {
        match token {
            TokenTree::Group(body) if body.delimiter() == Delimiter::Brace => {
                let is_leaf = header.contains("fn ")
                    && !["Fn", "pub fn", "unsafe"].iter().any(|word| header.contains(word));
                return is_leaf && body.to_string().len() < SMALL_BODY;
            }
            other => header += &(other.to_string() + " "),
        }
    }
    false
}

fn affects_code(attr: &Group) -> bool {
    match syn::parse2::<Meta>(attr.stream()) {
        Ok(Meta::List(list)) if list.path.is_ident("cfg") => {
            list.parse_args().is_ok_and(|condition| holds(&condition).is_none())
        }
        // An exported macro expands in the user's code, where the runtime's allowances do not reach.
        Ok(Meta::List(list)) if list.path.is_ident("allow") => {
            list.tokens.to_string() == "unused_imports"
        }
        // A plain `#[inline]` is for other crates, and a bundle has none.
        Ok(Meta::Path(path)) => path.is_ident("cold"),
        Ok(meta) => {
            ["derive", "inline", "target_feature"].iter().any(|name| meta.path().is_ident(name))
        }
        Err(_) => false,
    }
}
