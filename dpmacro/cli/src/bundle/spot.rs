//! A token among its neighbours, for code that has no syntax tree: the inside of a macro.

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub(super) before: &'a [TokenTree],
    pub(super) token: &'a TokenTree,
    pub(super) after: &'a [TokenTree],
}

/// Each of `tokens` in turn. It does not look inside groups.
pub(super) fn spots(tokens: &[TokenTree]) -> impl Iterator<Item = Spot<'_>> {
    (0..tokens.len()).map(|at| Spot {
        before: &tokens[..at],
        token: &tokens[at],
        after: &tokens[at + 1..],
    })
}

/// Each token in turn, however deep it stands.
pub(super) fn each_spot(tokens: TokenStream, visit: &mut dyn FnMut(Spot<'_>)) {
    for spot in spots(&Vec::from_iter(tokens)) {
        visit(spot);
        if let TokenTree::Group(group) = spot.token {
            each_spot(group.stream(), visit);
        }
    }
}

impl Spot<'_> {
    /// Whether these tokens come just before it, as in `follows("std : :")`.
    pub(super) fn follows(self, tokens: &str) -> bool {
        ends_with(self.before, tokens)
    }

    pub(super) fn precedes(self, tokens: &str) -> bool {
        let texts = tokens.split(' ');
        self.after.iter().take(texts.clone().count()).map(text_of).eq(texts)
    }

    /// The byte at which it starts, together with the `back` tokens before it.
    pub(super) fn start_with(self, back: usize) -> usize {
        self.before.get(self.before.len() - back).unwrap_or(self.token).span().byte_range().start
    }

    /// The text of the token that is `back` places before it; empty if there is none.
    pub(super) fn earlier(self, back: usize) -> String {
        self.before.iter().nth_back(back - 1).map(text_of).unwrap_or_default()
    }
}

fn ends_with(tokens: &[TokenTree], ending: &str) -> bool {
    let texts = ending.rsplit(' ');
    tokens.iter().rev().take(texts.clone().count()).map(text_of).eq(texts)
}

/// The name of each `macro_rules!`, however deep it stands.
pub(super) fn defined_macros(tokens: TokenStream) -> HashSet<String> {
    let mut names = HashSet::new();
    each_spot(tokens, &mut |spot| {
        names.extend(spot.follows("macro_rules !").then(|| text_of(spot.token)));
    });
    names
}

/// A group goes by its opening bracket.
fn text_of(token: &TokenTree) -> String {
    let TokenTree::Group(group) = token else { return token.to_string() };
    match group.delimiter() {
        Delimiter::Parenthesis | Delimiter::None => "(".into(),
        Delimiter::Bracket => "[".into(),
        Delimiter::Brace => "{".into(),
    }
}

/// Whether `text` is an identifier, and no keyword.
pub(super) fn is_name(text: &str) -> bool {
    syn::parse_str::<syn::Ident>(text).is_ok()
}
