//! Warnings. A macro can give one only as the note of a deprecated item.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::Ident;

use super::writer::Writer;

impl Writer<'_> {
    /// Statements that warn. `#[allow(deprecated)]` on the function leaves them out.
    pub(super) fn cautions(&self) -> Option<TokenStream> {
        let allowed = &self.recurrence.entry().function.allowances;
        if allowed.iter().any(|attr| attr.to_token_stream().to_string().contains("deprecated")) {
            return None;
        }
        let edit = self.recurrence.edit_of_a_result().map(|method| {
            let name = Ident::new("editing_a_stored_result", method.span());
            let note = "every call with these keys gets this same value, and will see the edit; edit a copy, or write `#[allow(deprecated)]` on the function if that is meant";
            warning(code!(#[deprecated = #note] fn #name() {} let _ = #name;))
        });
        // An item of that name in the module hides the deprecated one.
        let local = self.recurrence.seeming_local().map(|name| {
            let note =
                "a `fn` cannot read the locals around it; wrap it in `memo_dp::capture! { .. }`";
            let import = quote_spanned!(Span::call_site()=> use self::*;);
            warning(code! {
                #[allow(non_snake_case)]
                mod __locals { #[deprecated = #note] pub fn #name() {} }
                #[allow(unused_imports)]
                { use __locals::*; { #import let _ = #name; } }
            })
        });
        Some(code!(#edit #local))
    }
}

/// Never an error, whatever the crate denies.
#[allow(clippy::needless_pass_by_value)]
fn warning(statements: TokenStream) -> TokenStream {
    code!(#[warn(warnings, deprecated)] let () = { #statements };)
}
