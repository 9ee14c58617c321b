//! What `capture!` emits with an error: every name that it would have bound, so that one mistake
//! gives one error.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::{Error, Ident};

use crate::input::captured::function_names;
use crate::input::options::Options;

pub(crate) fn write(error: &Error, tokens: TokenStream) -> TokenStream {
    let mut names = function_names(tokens.clone());
    names.extend(handles(tokens));
    let error = error.to_compile_error();
    // The error is their value, so rustc lets any use of them pass.
    code!(let __failed = #error; #(let #names = __failed; let _ = #names;)*)
}

fn handles(tokens: TokenStream) -> Vec<Ident> {
    let in_token = |token| match token {
        TokenTree::Group(group) if group.delimiter() != Delimiter::Brace => {
            Options::handle_among(group.stream())
                .into_iter()
                .chain(handles(group.stream()))
                .collect()
        }
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(in_token).collect()
}
