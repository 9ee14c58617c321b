//! The procedural macros of `memo-dp`. Depend on that crate instead.

use memo_dp_compiler::{AnnotatedItem, Target, Use};
use proc_macro::TokenStream;

/// Its expansion needs the crate `memo-dp`.
#[proc_macro_attribute]
pub fn memo_dp(options: TokenStream, item: TokenStream) -> TokenStream {
    Use::Attribute(AnnotatedItem { options: options.into(), item: item.into() }).expand().into()
}

/// Its expansion needs the crate `memo-dp`.
#[proc_macro]
pub fn capture(functions: TokenStream) -> TokenStream {
    Use::Capture(functions.into()).expand().into()
}

/// Implements `Finite` for an enum without fields, so that it can be a key of an array.
///
/// If the dependency was renamed, add `#[finite(crate = path)]`.
#[proc_macro_derive(Finite, attributes(finite))]
pub fn derive_finite(item: TokenStream) -> TokenStream {
    let derived = memo_dp_compiler::derive_finite(item.into(), &Target::Library);
    derived.map_or_else(|error| error.to_compile_error(), |derived| derived.code).into()
}
