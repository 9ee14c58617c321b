//! The stages behind `#[memo_dp]`, as an ordinary library. Depend on `memo-dp` instead: this crate
//! serves its macros and its command, and may change in any release.
//!
//! | Stage | Module | Output |
//! |---|---|---|
//! | Parse what the user wrote | `input` | `Input` |
//! | Find the calls, the context and the keys | `analysis`, using `walk` | `Recurrence` |
//! | Decide storage, retention and schedule | `plan` | `Plan` |
//! | Print the plan as wiring | `code`, using `walk` | tokens |
//! | Print the plan in words | `report` | `Report` |

mod analysis;
mod code;
mod finite;
mod input;
pub mod limits;
mod plan;
mod report;
mod target;
mod tokens;
mod walk;

use proc_macro2::TokenStream;

use crate::code::writer::{Copies, Writer};
pub use crate::input::attribute::{AnnotatedItem, leading_attributes, split_attribute};
pub use crate::report::Report;
pub use crate::target::{Expansion, Target};

/// The attribute. After a mistake it gives the error together with the item as it was written.
#[must_use]
#[allow(clippy::needless_pass_by_value)]
pub fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    match compile(options.clone(), item.clone(), &Target::LIBRARY) {
        Ok(expansion) => expansion.code,
        Err(error) => code::items::fallback::write(&error, options, &item),
    }
}

/// The expansion of `item` under `#[memo_dp(options)]`.
///
/// # Errors
/// The first mistake in the options or the item.
pub fn compile(options: TokenStream, item: TokenStream, target: &Target) -> syn::Result<Expansion> {
    run_stages(options, item, target, Copies::All, |_| {})
}

/// [`compile`], for a person to read.
pub struct Lesson {
    /// What was decided for each annotated function.
    pub reports: Vec<Report>,
    /// The expansion, with each body written out once.
    pub code: TokenStream,
}

/// What [`compile`] decides and writes for the library.
///
/// # Errors
/// As for [`compile`].
pub fn explain(options: TokenStream, item: TokenStream) -> syn::Result<Lesson> {
    let mut reports = Vec::new();
    let report = |writer: &Writer<'_>| reports.push(Report::of(writer.recurrence, writer.plan));
    let code = run_stages(options, item, &Target::LIBRARY, Copies::FirstOnly, report)?.code;
    Ok(Lesson { reports, code })
}

/// `inspect` sees each annotated function once it is planned.
fn run_stages(
    options: TokenStream,
    item: TokenStream,
    target: &Target,
    copies: Copies,
    inspect: impl FnMut(&Writer<'_>),
) -> syn::Result<Expansion> {
    let (input, items) = input::items::parse(options, item)?;
    let recurrences = analysis::analyze(&input)?;
    let plans: Vec<_> = recurrences.iter().map(|each| plan::make(each, target)).collect();
    let writers: Vec<_> = (recurrences.iter().zip(&plans))
        .map(|(recurrence, plan)| Writer::new(recurrence, plan, target, copies))
        .collect();
    writers.iter().for_each(inspect);
    let crate_paths = input.functions.iter().filter_map(|each| each.options.crate_path.clone());
    let code = code::items::write(&items, &writers);
    Ok(Expansion { code, crate_paths: crate_paths.collect() })
}

/// The impl for `#[derive(Finite)]`.
///
/// # Errors
/// If `item` is not an enum without fields.
pub fn derive_finite(item: TokenStream, target: &Target) -> syn::Result<Expansion> {
    finite::derive(item, target)
}
