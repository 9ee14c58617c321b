//! The stages behind `#[memo_dp]`, as an ordinary library. Depend on `memo-dp` instead: this crate
//! serves its macros and its command, and may change in any release.
//!
//! | Stage | Module | Output |
//! |---|---|---|
//! | Parse the options and the item | `input` | `Input` |
//! | Find the calls, the context and the keys | `analysis`, using `walk` | `Solver` |
//! | Order the loops and pick a schedule | `plan` | `Plan` |
//! | Write the wiring | `code`, using `walk` | tokens |

mod analysis;
mod code;
mod finite;
mod input;
mod plan;
mod report;
mod tokens;
mod walk;

use proc_macro2::TokenStream;

use crate::input::Input;
pub use crate::report::Report;

/// Where an expansion will be compiled.
pub struct Target {
    /// The path of the runtime, in place of any that the source gives.
    pub runtime: Option<syn::Path>,
    /// Whether the runtime there has `parallel`'s schedules.
    pub threads: bool,
}

impl Target {
    /// A crate that depends on `memo-dp`.
    pub const LIBRARY: Target = Target { runtime: None, threads: true };
}

/// The attribute. After a mistake it gives the error together with the item as it was written.
#[must_use]
#[allow(clippy::needless_pass_by_value)]
pub fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    compile(options.clone(), item.clone(), &Target::LIBRARY)
        .unwrap_or_else(|error| code::fallback::write(&error, options, &item))
}

/// The expansion of `item` under `#[memo_dp(options)]`.
///
/// # Errors
/// The first mistake in the options or the item.
pub fn compile(
    options: TokenStream,
    item: TokenStream,
    target: &Target,
) -> syn::Result<TokenStream> {
    let input = Input::parse(options, item)?;
    Ok(code::container::write(&input, &analysis::analyze(&input)?, target))
}

/// What [`compile`] decides for each annotated function in `item`.
///
/// # Errors
/// As for [`compile`].
pub fn explain(options: TokenStream, item: TokenStream) -> syn::Result<Vec<Report>> {
    let input = Input::parse(options, item)?;
    Ok(analysis::analyze(&input)?.iter().map(Report::of).collect())
}

/// The impl for `#[derive(Finite)]`.
///
/// # Errors
/// If `item` is not an enum without fields.
pub fn derive_finite(item: TokenStream, target: &Target) -> syn::Result<TokenStream> {
    finite::derive(item, target)
}
