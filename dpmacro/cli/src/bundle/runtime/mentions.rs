//! The names by which code could reach an item or a method. In doubt, a name counts.

use std::collections::HashSet;

use proc_macro2::{TokenStream, TokenTree};
use syn::ext::IdentExt;

use crate::bundle::spot::{is_name, spots};

#[derive(Clone, Default)]
pub(super) struct Mentions {
    pub(super) names: HashSet<String>,
    /// Functions in an `impl` or a trait.
    pub(super) methods: HashSet<String>,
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
        for spot in spots(&Vec::from_iter(tokens)) {
            match spot.token {
                TokenTree::Group(group) => {
                    let (called, is_call) = (spot.earlier(2), spot.follows("!"));
                    let takes_code = place == Place::Code && TAKE_CODE.contains(&called.as_str());
                    let inside = match place {
                        _ if is_call && !takes_code && is_name(&called) => Place::MacroInput,
                        Place::Code if spot.earlier(3) == "macro_rules" => Place::Untrimmed,
                        outside => outside,
                    };
                    self.scan(group.stream(), inside);
                }
                // A macro's variable.
                TokenTree::Ident(_) if spot.follows("$") => {}
                // No range runs over these, so they need no impl for `char`.
                TokenTree::Ident(ident)
                    if ident == "char" && (spot.follows("Option <") || spot.follows("Vec <")) => {}
                TokenTree::Ident(ident) => {
                    let name = ident.unraw().to_string();
                    let is_member = spot.follows(".") && !spot.follows(". .");
                    let is_called = is_member && (spot.precedes("(") || spot.precedes(": :"));
                    let is_in_path = spot.follows(": :");
                    let (is_defined, is_input) = (spot.follows("fn"), place == Place::MacroInput);
                    if is_called || is_in_path || is_input || (is_defined && place != Place::Code) {
                        self.methods.insert(name.clone());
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
