//! The procedural macros of `memo-dp`. Depend on that crate instead.

use memo_dp_compiler::{AnnotatedItem, Target, Use};
use proc_macro::TokenStream;

/// Memoizes a recursive function; on a `mod` or an `impl`, functions that call each other.
///
/// Each outermost call owns a new table. A parameter that every recursive call passes on unchanged
/// is *context*; the others are *keys*.
///
/// | Option | Meaning |
/// |---|---|
/// | `x in RANGE` | Array storage; `x` is a key with this range |
/// | `context(a, …)` | A compile error if a recursive call could change one of these |
/// | `ignore(a, …)` | Passed along but left out of the key; the result must not depend on it |
/// | `by_content(a, …)` | A reference key compared by what it points to, stored as an owned copy |
/// | `strict` | A key outside its range is an error, not a spill |
/// | `handle = name` | Also generate `name`, which keeps the table |
/// | `keep` | One table per thread, kept between calls |
/// | `steps = Type` | The type of the labels in `step!`; needs `handle` |
/// | `bottom_up` | Fill the array with loops instead of recursion |
/// | `parallel` | `bottom_up` on all cores; needs the cargo feature `parallel` |
/// | `max_stack = BYTES` | Ceiling on the stack that one solve may grow; 2 GiB by default |
/// | `crate = path` | Where `memo_dp` is, if the dependency was renamed |
#[proc_macro_attribute]
pub fn memo_dp(options: TokenStream, item: TokenStream) -> TokenStream {
    Use::Attribute(AnnotatedItem { options: options.into(), item: item.into() }).expand().into()
}

/// Memoizes functions that read the locals around them.
#[proc_macro]
pub fn capture(functions: TokenStream) -> TokenStream {
    Use::Capture(functions.into()).expand().into()
}

/// Implements `Finite` for an enum without fields, so that it can be a key of an array.
///
/// If the dependency was renamed, add `#[finite(crate = path)]`.
#[proc_macro_derive(Finite, attributes(finite))]
pub fn derive_finite(item: TokenStream) -> TokenStream {
    let derived = memo_dp_compiler::derive_finite(item.into(), &Target::LIBRARY);
    derived.map_or_else(|error| error.to_compile_error(), |derived| derived.code).into()
}
