//! What rustc is to look for cells in. A change to one would make stored results stale.

use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Expr, Ident, Type};

use super::call_graph::reachable;
use super::key::Compared;
use super::recurrence::{Member, Role};
use crate::input::function::{Function, Param};
use crate::input::options::KeptPlace;
use crate::input::types::{has_impl_trait, is_plain_data};
use crate::input::{Home, Input};
use crate::tokens::{has_glob, has_word, name_of};
use crate::walk::findings::Findings;

/// The start of the error for a parameter, and the advice that it ends with.
pub(super) fn stale_parameter(home: Home, name: &str) -> [String; 2] {
    let stale =
        format!("`{name}` can be changed between calls, which would make stored results stale");
    let ignoring = format!(
        ". `ignore({name})` suits only a log or a counter: it gives wrong answers if the result depends on `{name}`, as with push, recurse, pop"
    );
    [stale, if home == Home::Block { String::new() } else { ignoring }]
}

/// What must lead to no cell, and the error if it does.
pub(crate) struct Suspect<T> {
    pub(crate) subject: T,
    pub(crate) span: Span,
    pub(crate) why: String,
}

impl Member<'_> {
    /// Each with its place. A key that is compared by value has no cell, or it would not be `Hash`.
    pub(crate) fn suspect_params(&self, home: Home) -> Vec<Suspect<usize>> {
        let options = &self.function.options;
        let is_by_address = |at| {
            let mut keys = self.keys.iter().filter(|key| key.id.param == at);
            keys.any(|key| key.compared.any(&|leaf| matches!(leaf, Compared::ByAddress(_))))
        };
        let suspects = self.params().filter(|&(at, param, role)| {
            (matches!(role, Role::Context(_)) || is_by_address(at))
                && !is_plain_data(&param.ty)
                && param.among(&options.ignore).or(param.among(&options.by_address)).is_none()
        });
        let suspect = |(at, param, _): (usize, &Param, _)| {
            let name = param.label();
            let [stale, ignoring] = stale_parameter(home, &name);
            let why = format!(
                "{stale}; pass what it holds by value, so that it is a key, or write `by_address({name})` if nothing changes it while the table lives{ignoring}"
            );
            Suspect { subject: at, span: param.ty.span(), why }
        };
        suspects.map(suspect).collect()
    }

    /// The `Kept` of its table, unless the user vouches for it, or it is a parameter and has been checked as one.
    pub(crate) fn suspect_place(&self) -> Option<Suspect<&KeptPlace>> {
        let Function { options, params, keeper, .. } = self.function;
        let place = options.kept.as_ref().filter(|place| !place.fields.is_empty())?;
        params[(*keeper)?].among(&options.ignore).is_none().then(|| Suspect {
            subject: place,
            span: place.param.span(),
            why: format!(
                "`{place}` can be changed without `&mut`, which would make stored results stale; take the cell out, or write `ignore({})` and call `{place}.forget()` after each change",
                place.param
            ),
        })
    }

    pub(crate) fn suspect_result(&self) -> Option<Suspect<&Type>> {
        let Function { result, options, .. } = self.function;
        (!options.shares_results && !is_plain_data(result) && !has_impl_trait(result)).then(|| Suspect {
            subject: result,
            span: result.span(),
            why: format!(
                "every call of `{}` with the same keys would share this result's cell, where the plain function makes a new one; take the cell out of the result, or write `shared_results` if nobody edits it",
                self.function.name()
            ),
        })
    }
}

/// The locals that the annotated functions of `capture!` read, themselves or through plain ones.
pub(super) fn suspect_locals(
    input: &Input,
    found: &[Findings],
    cycles: &[Vec<usize>],
) -> Vec<Suspect<Expr>> {
    let (functions, mut suspects) = (&input.functions, Vec::<Suspect<Expr>>::new());
    for cycle in cycles.iter().filter(|cycle| cycle.iter().any(|&at| functions[at].is_annotated)) {
        let plain_callees = |caller: usize| {
            let callees = found[caller].calls.iter().map(|call| call.callee.function);
            callees.filter(|&callee| !functions[callee].is_annotated).collect()
        };
        let readers = reachable(cycle.iter().copied(), plain_callees);
        let is_ignored =
            |name| cycle.iter().any(|&at| functions[at].options.ignored_locals.contains(name));
        let is_read = |name| readers.iter().any(|&at| found[at].read_locals.contains(name));
        for &reader in &readers {
            let body = &functions[reader].body;
            // It may be a `static mut`, or come from the glob.
            let is_out_of_reach = |name: &Ident| {
                name_of(name).starts_with(char::is_uppercase)
                    && (has_glob(body) || has_word(body, &["unsafe"]))
            };
            for (name, place) in &found[reader].opened_locals {
                let text = |place: &Expr| place.to_token_stream().to_string();
                let is_new = suspects.iter().all(|known| text(&known.subject) != text(place));
                if is_new && is_read(name) && !is_ignored(name) && !is_out_of_reach(name) {
                    let why = format!(
                        "`{name}` can be changed between calls, which would make stored results stale; read it into a plain local before `capture!`, or write `ignore({name})` in the attribute if no change to it alters a result"
                    );
                    suspects.push(Suspect { subject: place.clone(), span: name.span(), why });
                }
            }
        }
    }
    suspects
}
