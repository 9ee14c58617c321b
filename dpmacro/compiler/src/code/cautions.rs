//! Warnings. A macro can give one only as the note of a deprecated item.

use proc_macro2::TokenStream;
use quote::ToTokens;

use super::writer::Writer;
use crate::tokens::unlinted;

impl Writer<'_> {
    /// A statement that warns only beside rustc's own error, for a `fn` that reads a local.
    pub(super) fn cautions(&self) -> Option<TokenStream> {
        let name = self.recurrence.seeming_local().filter(|_| self.target.is_library())?;
        let note = "if this is a local, a `fn` cannot read it; wrap the function in `memo_dp::capture! { .. }`";
        // An item of that name in the module hides the deprecated one.
        let own = unlinted(name.to_token_stream());
        Some(code!({
            mod __locals { #[deprecated = #note] pub fn #own() {} }
            { use __locals::*; { use self::*; let _ = #name; } }
        }))
    }
}
