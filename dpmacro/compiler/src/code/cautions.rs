//! Warnings. A macro can give one only as the note of a deprecated item.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Ident;
use syn::spanned::Spanned;

use super::writer::Writer;
use crate::plan::decisions::Guidance;

impl Writer<'_> {
    /// Statements that warn, even where warnings are denied. `#[allow(deprecated)]` on the function leaves them out.
    pub(super) fn cautions(&self) -> Option<TokenStream> {
        let allowed = &self.recurrence.entry().function.allowances;
        if !self.target.warns
            || allowed.iter().any(|attr| attr.to_token_stream().to_string().contains("deprecated"))
        {
            return None;
        }
        let warning = |name: &str, span, note: &str| {
            let name = Ident::new(name, span);
            code!(#[warn(warnings, deprecated)] let () = { #[deprecated = #note] fn #name() {} let _ = #name; };)
        };
        let edit = self.recurrence.edit_of_a_result().map(|method| {
            let note = "every call with these keys gets this same value, and will see the edit; edit a copy, or write `#[allow(deprecated)]` on the function if that is meant";
            warning("editing_a_stored_result", method.span(), note)
        });
        let has_trials = matches!(self.plan.members[0].guidance(), Some(Guidance::Trials { .. }));
        let later = self.recurrence.later_monotone().filter(|_| has_trials).map(|marker| {
            let note = "on one key, a `monotone!` that runs after another can take quadratic time; give each a function of a group that calls the others only inside its chain, or write `#[allow(deprecated)]` on the function if its winners lie near its range's end";
            warning("a_second_monotone", marker.name.span(), note)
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
        Some(code!(#edit #later #local))
    }
}
