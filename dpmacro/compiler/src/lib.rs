//! The stages behind `#[memo_dp]` and `capture!`, as an ordinary library. Depend on `memo-dp` instead: this crate
//! serves its macros and its command, and may change in any release.
//!
//! | Stage | Module | Output |
//! |---|---|---|
//! | Parse what the user wrote | `input` | `Input` |
//! | Find the calls, the context and the keys | `analysis`, using `walk` | `Recurrence` |
//! | Decide storage, retention and schedule | `plan` | `Plan` |
//! | Print the plan as wiring | `code`, using `walk` | tokens |
//! | Print the plan in words | `report` | `Report` |

/// `quote!`, with locals that cannot meet the user's. Their names start with `__` all the same,
/// since a bundle is plain text, and has no hygiene.
macro_rules! code {
    ($($tokens:tt)*) => {
        quote::quote_spanned!(proc_macro2::Span::mixed_site()=> $($tokens)*)
    };
}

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

use crate::analysis::bindings::Bindings;
use crate::analysis::reading::best_reading;
use crate::analysis::recurrence::Recurrence;
use crate::code::writer::{Copies, Writer};
pub use crate::input::attribute::{AnnotatedItem, leading_attributes, split_attribute};
pub use crate::report::Report;
pub use crate::target::{Bundle, Expansion, Target};

/// A use of one of the two macros that write a recursion.
#[derive(Clone)]
pub enum Use {
    /// `#[memo_dp(..)]` on an item.
    Attribute(AnnotatedItem),
    /// What stands inside `capture! { .. }`.
    Capture(TokenStream),
}

/// [`Use::compile`], for a person to read.
pub struct Lesson {
    /// What was decided for each table.
    pub reports: Vec<Report>,
    /// The expansion as items, with each body written out once.
    pub code: TokenStream,
}

impl Use {
    /// What the macro returns. After a mistake, that is the error, and what keeps others from following it.
    #[must_use]
    pub fn expand(self) -> TokenStream {
        match (self.compile(&Target::Library), self) {
            (Ok(expansion), _) => expansion.code,
            (Err(error), Use::Attribute(AnnotatedItem { options, item })) => {
                code::items::fallback::write(&error, options, &item)
            }
            (Err(error), Use::Capture(tokens)) => code::captured::fallback::write(&error, tokens),
        }
    }

    /// The expansion.
    ///
    /// # Errors
    /// The first mistake in the options or the functions.
    pub fn compile(&self, target: &Target) -> syn::Result<Expansion> {
        Ok(self.run_stages(target, Copies::All)?.0)
    }

    /// What [`Use::compile`] decides and writes for the library.
    ///
    /// # Errors
    /// As for [`Use::compile`].
    pub fn explain(&self) -> syn::Result<Lesson> {
        let (Expansion { mut code, .. }, reports) =
            self.run_stages(&Target::Library, Copies::FirstOnly)?;
        if let Use::Capture(_) = self {
            code = quote::quote!(fn enclosing() { #code });
        }
        Ok(Lesson { reports, code })
    }

    fn run_stages(&self, target: &Target, copies: Copies) -> syn::Result<(Expansion, Vec<Report>)> {
        match self.clone() {
            Use::Attribute(AnnotatedItem { options, item }) => {
                let (input, items) = input::items::parse(options, item)?;
                let input = best_reading(input);
                let back_end =
                    |writers: &[Writer<'_>]| code::items::write(&input, &items, target, writers);
                plan_and_write(&analysis::analyze(&input)?, target, copies, back_end)
            }
            Use::Capture(tokens) => {
                let input = input::captured::parse(tokens)?;
                let Bindings { cycles, recurrences, suspects } =
                    analysis::analyze_captured(&input)?;
                let back_end = |writers: &[Writer<'_>]| {
                    code::captured::write(&input, (&cycles, &suspects), writers)
                };
                plan_and_write(&recurrences, target, copies, back_end)
            }
        }
    }
}

/// There are reports only if `copies` are for people.
fn plan_and_write(
    recurrences: &[Recurrence<'_>],
    target: &Target,
    copies: Copies,
    back_end: impl FnOnce(&[Writer<'_>]) -> TokenStream,
) -> syn::Result<(Expansion, Vec<Report>)> {
    let plans =
        recurrences.iter().map(|each| plan::make(each, target)).collect::<syn::Result<Vec<_>>>()?;
    let planned = recurrences.iter().zip(&plans);
    let writers: Vec<_> = planned
        .clone()
        .map(|(recurrence, plan)| Writer::new(recurrence, plan, target, copies))
        .collect();
    let reported = planned.filter(|_| copies == Copies::FirstOnly);
    let members = recurrences.iter().flat_map(|recurrence| &recurrence.members);
    let crate_paths = members.filter_map(|member| member.function.options.crate_path.clone());
    Ok((
        Expansion { code: back_end(&writers), crate_paths: crate_paths.collect() },
        reported.map(|(recurrence, plan)| Report::of(recurrence, plan)).collect(),
    ))
}

/// The impl for `#[derive(Finite)]`.
///
/// # Errors
/// If `item` is not an enum without fields.
pub fn derive_finite(item: TokenStream, target: &Target) -> syn::Result<Expansion> {
    finite::derive(item, target)
}
