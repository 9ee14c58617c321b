//! The names by which code could reach an item or a method. In doubt, a name counts.

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::ext::IdentExt;

#[derive(Clone, Default)]
pub(super) struct Mentions {
    pub(super) names: HashSet<String>,
    /// Functions in an `impl` or a trait.
    pub(super) methods: HashSet<String>,
    /// The macros that the code defines.
    pub(super) own_macros: HashSet<String>,
}

/// What tokens stand in.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Code,
    /// Where a method that is defined must also stay in its trait: in the program, which is never
    /// trimmed, and in a macro's definition, which is not either.
    Untrimmed,
    /// The input of a macro that may do anything with a name.
    MacroInput,
}

/// What the runtime may call of `std`'s without every name in the input counting as a method.
const TAKE_CODE: [&str; 6] = ["assert", "format", "matches", "thread_local", "vec", "write"];

impl Mentions {
    pub(super) fn in_program(program: TokenStream) -> Self {
        let mut mentions = Mentions::default();
        mentions.scan(program, Place::Untrimmed);
        mentions
    }

    pub(super) fn add_runtime(&mut self, code: TokenStream) {
        self.scan(code, Place::Code);
    }

    pub(super) fn count(&self) -> usize {
        self.names.len() + self.methods.len()
    }

    fn scan(&mut self, tokens: TokenStream, place: Place) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let text = |at: usize| match tokens.get(at) {
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis => {
                "(".into()
            }
            Some(TokenTree::Group(_)) | None => String::new(),
            Some(token) => token.to_string(),
        };
        for (at, token) in tokens.iter().enumerate() {
            let before = |back: usize| text(at.wrapping_sub(back));
            match token {
                TokenTree::Group(group) => {
                    let (called, is_call) = (before(2), before(1) == "!");
                    let takes_code = place == Place::Code && TAKE_CODE.contains(&called.as_str());
                    let inside = match place {
                        _ if is_call && !takes_code && is_name(&called) => Place::MacroInput,
                        Place::Code if before(3) == "macro_rules" => Place::Untrimmed,
                        outside => outside,
                    };
                    self.scan(group.stream(), inside);
                }
                TokenTree::Ident(ident) => {
                    let name = ident.unraw().to_string();
                    let is_member = before(1) == "." && before(2) != ".";
                    let is_called = is_member && ["(", ":"].contains(&text(at + 1).as_str());
                    let is_in_path = before(1) == ":" && before(2) == ":";
                    let (is_defined, is_input) = (before(1) == "fn", place == Place::MacroInput);
                    if is_called || is_in_path || is_input || (is_defined && place != Place::Code) {
                        self.methods.insert(name.clone());
                    }
                    if before(2) == "macro_rules" {
                        self.own_macros.insert(name.clone());
                    }
                    if is_input || !(is_member || is_defined) {
                        self.names.insert(name);
                    }
                }
                // A format string can capture a constant, as `{NAME}` or `{:NAME$}`.
                TokenTree::Literal(literal) => {
                    let literal = literal.to_string();
                    let captures =
                        literal.split('{').skip(1).filter_map(|rest| rest.split('}').next());
                    let words = captures
                        .flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
                    self.names.extend(words.map(String::from));
                }
                TokenTree::Punct(_) => {}
            }
        }
    }
}

/// Not a keyword, as in `if !(..)`, nor a sign.
fn is_name(text: &str) -> bool {
    syn::parse_str::<syn::Ident>(text).is_ok()
}
