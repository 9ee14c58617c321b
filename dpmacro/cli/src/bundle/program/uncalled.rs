//! A function that is used only through its handle. Its plain call would only make the bundle longer.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{File, Item};

use crate::bundle::spot::spots;

/// `expansion` without its plain function, if nothing can call that. `others` is all the rest of
/// the program.
pub(super) fn without_plain_call(
    expansion: &TokenStream,
    others: TokenStream,
) -> Option<TokenStream> {
    let File { items, .. } = syn::parse2(expansion.clone()).ok()?;
    let [Item::Fn(plain), Item::Fn(handle), rest @ ..] = &items[..] else { return None };
    let name = plain.sig.ident.to_string();
    let is_inert =
        |attr: &syn::Attribute| ["allow", "doc"].iter().any(|known| attr.path().is_ident(known));
    // A body's stand-in takes the function's name only if it serves every mention.
    let in_handle = |before| has(handle.to_token_stream(), before, &name);
    let is_served = in_handle("let") || !in_handle("");
    let is_mentioned = name == "main" || has(others, "", &name);
    (is_served && !is_mentioned && plain.attrs.iter().all(is_inert))
        .then(|| quote!(#handle #(#rest)*))
}

/// Whether `tokens` hold `word`, after the tokens `before`.
fn has(tokens: TokenStream, before: &str, word: &str) -> bool {
    spots(&Vec::from_iter(tokens)).any(|spot| match spot.token {
        proc_macro2::TokenTree::Group(group) => has(group.stream(), before, word),
        token => {
            token.to_string().trim_start_matches("r#") == word.trim_start_matches("r#")
                && (before.is_empty() || spot.follows(before))
        }
    })
}
