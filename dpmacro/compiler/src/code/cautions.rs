//! Warnings. A macro can give one only as the note of a deprecated item.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Ident;

use super::writer::Writer;

impl Writer<'_> {
    /// Statements that warn, even where warnings are denied. `#[allow(deprecated)]` on the function leaves them out.
    pub(super) fn cautions(&self) -> Option<TokenStream> {
        let allowed = &self.recurrence.entry().function.allowances;
        if !self.target.warns
            || allowed.iter().any(|attr| attr.to_token_stream().to_string().contains("deprecated"))
        {
            return None;
        }
        let edit = self.recurrence.edit_of_a_result().map(|method| {
            let name = Ident::new("editing_a_stored_result", method.span());
            let note = "every call with these keys gets this same value, and will see the edit; edit a copy, or write `#[allow(deprecated)]` on the function if that is meant";
            code!(#[warn(warnings, deprecated)] let () = { #[deprecated = #note] fn #name() {} let _ = #name; };)
        });
        // An item of that name in the module hides the deprecated one.
        let local = self.recurrence.seeming_local().map(|name| {
            let note =
                "if this is a local, a `fn` cannot read it; wrap the function in `memo_dp::capture! { .. }`";
            code!(#[warn(warnings)] let () = {
                mod __locals { #[deprecated = #note] pub fn #name() {} }
                { use __locals::*; { use self::*; let _ = #name; } }
            };)
        });
        Some(code!(#edit #local))
    }
}
