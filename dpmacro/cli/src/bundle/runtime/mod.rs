//! The library's own source, as the one module that a bundle ends with.
//!
//! Nothing here guesses. What it does not understand is a [`Fault`], which its tests would meet first.

mod attributes;
mod flatten;
mod items;
mod lifetimes;
mod mentions;
mod shake;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::Item;

use self::flatten::{Flattened, flatten};
use self::items::Fault;
use self::mentions::Mentions;
use self::shake::Pieces;
use super::print::print;
use super::spot::{Spot, defined_macros, is_name, spots};

/// Where the runtime goes. The last name is the crate's, so `use memo_dp;` still binds it.
pub(super) const RUNTIME: &str = "crate::__lib::memo_dp";

const HEADING: &str = "// The parts of memo-dp that this program uses (MIT OR Apache-2.0).\n\
    #[allow(warnings,unused,unsafe_code,unreachable_pub)]\n";

pub(super) struct Runtime {
    pieces: Pieces,
    /// Paths below `std`.
    imports: Vec<TokenStream>,
    public: Vec<syn::Ident>,
}

impl Runtime {
    /// `files` has each file's path and text, `lib.rs` among them.
    pub(super) fn read(files: &[(&str, &str)]) -> Result<Self, Fault> {
        let Flattened { items, imports, public } = flatten(files)?;
        Ok(Runtime { pieces: Pieces::new(items)?, imports, public })
    }

    pub(super) fn module_for(&self, program: TokenStream) -> String {
        let used = Mentions::in_program(program.clone());
        let (items, live) = self.pieces.needed_by(used.clone());
        // Macros are in scope only after their definitions.
        let (macros, others): (Vec<_>, Vec<_>) = items
            .iter()
            .partition(|item| matches!(item, Item::Macro(item) if item.ident.is_some()));
        let code = quote!(#(#macros)* #(#others)*);
        let ours = defined_macros(code.clone());
        let code = relocated(code, &(&defined_macros(program) - &ours));
        let public = self.public.iter().filter(|name| {
            // A macro of ours may reach `Finite` from the root.
            let name = name.to_string();
            used.names.contains(&name) || live.names.contains(&name) && name == "Finite"
        });
        let exports = public.map(|name| {
            let reach = ours.contains(&name.to_string()).then(|| quote!((crate)));
            quote!(pub #reach use self::__private::#name;)
        });
        let imports = self.imports.iter().filter(|import| {
            let name = (*import).clone().into_iter().last().map(|name| name.to_string());
            name.is_some_and(|name| name == "_" || live.names.contains(&name))
        });
        let capture = used.names.contains("capture").then(|| {
            quote!(
                pub fn capture() {}
            )
        });
        let module = quote! {
            mod __lib {
                pub use self::memo_dp::__private as dp;
                pub mod memo_dp {
                    #(#exports)*
                    // Something for an import of the macros to find.
                    pub fn memo_dp() {}
                    #capture
                    pub mod __private { use std::{#(#imports),*}; #code }
                }
            }
        };
        format!("{HEADING}{}\n", print(module, ""))
    }
}

/// Spells out `$crate`, and the path of each macro of `std`'s that one of the program's has `hidden`.
fn relocated(tokens: TokenStream, hidden: &HashSet<String>) -> TokenStream {
    let at_spot = |spot: Spot<'_>| match spot.token {
        TokenTree::Group(group) => {
            let inside = relocated(group.stream(), hidden);
            // A tuple of one needs its comma, and a macro may.
            let is_list = match group.delimiter() {
                Delimiter::Brace => !spot.follows("!"),
                _ => is_name(&spot.earlier(1)) && spot.earlier(2) != "$",
            };
            let inside = if is_list { without_last_comma(inside) } else { inside };
            TokenTree::from(Group::new(group.delimiter(), inside)).into()
        }
        TokenTree::Punct(sign) if sign.as_char() == '$' && spot.precedes("crate") => {
            TokenStream::new()
        }
        TokenTree::Ident(word) if word == "crate" && spot.follows("$") => {
            if spot.precedes(": : __private") {
                quote!(crate::__lib)
            } else {
                RUNTIME.parse().expect("a path")
            }
        }
        TokenTree::Ident(word) if word == "__private" && spot.follows("$ crate : :") => quote!(dp),
        TokenTree::Ident(name)
            if hidden.contains(&name.to_string())
                && (spot.precedes("!") && !spot.precedes("! ="))
                && !(spot.follows("$") || spot.follows(": :")) =>
        {
            quote!(std::#name)
        }
        other => other.clone().into(),
    };
    spots(&Vec::from_iter(tokens)).map(at_spot).collect()
}

fn without_last_comma(tokens: TokenStream) -> TokenStream {
    let mut tokens = Vec::from_iter(tokens);
    tokens.pop_if(|last| matches!(last, TokenTree::Punct(sign) if sign.as_char() == ','));
    tokens.into_iter().collect()
}
