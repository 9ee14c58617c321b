//! The wiring of `range_query!` and `monotone!`: what they remember, and what their chains become.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident};
use syn::{Expr, Ident};

use super::bundle::Printer;
use super::chains::inlined;
use super::keys::with_lanes;
use super::terms::{from_terms, has_winner, names_no_type};
use super::writer::{Purpose, Writer, hidden};
use crate::analysis::key::Key;
use crate::analysis::recurrence::Member;
use crate::input::types::has_impl_trait;
use crate::plan::decisions::TablePlan;
use crate::tokens::{bare_mut, expression};
use crate::walk::findings::{Marker, MarkerKind};

impl Writer<'_> {
    /// What the markers keep for as long as the table: variables, and their values.
    pub(super) fn marker_state(&self, plan: &TablePlan) -> Vec<(TokenStream, TokenStream)> {
        let folds = if self.plan.needs_threads {
            code!(__dp::PerThread::new(__dp::SharedFolds::unshared))
        } else {
            Self::lenient(plan, code!(__dp::SharedFolds::unshared()))
        };
        let numbers = 0..self.recurrence.markers_of(MarkerKind::RangeQuery).count();
        let mut state: Vec<_> =
            numbers.map(|at| (hidden("folds", at).into_token_stream(), folds.clone())).collect();
        if self.keeps_winners(plan) {
            let [markers, members] =
                [self.guide_count(), Literal::usize_unsuffixed(self.recurrence.in_table.len())];
            state.push((
                code!(__winners),
                code!(__dp::KeptWinners::for_markers(#markers, #members)),
            ));
        }
        if self.recurrence.markers().next().is_some() {
            state.push((code!(__checks), code!(__dp::Checks::fresh())));
        }
        state
    }

    /// [`Writer::marker_state`], for a table that serves one call.
    pub(super) fn marker_statements(&self, plan: &TablePlan) -> TokenStream {
        self.marker_state(plan)
            .into_iter()
            .map(|(name, value)| code!(let #name = &#value;))
            .collect()
    }

    pub(super) fn keeps_winners(&self, plan: &TablePlan) -> bool {
        plan.is_traced && self.recurrence.markers_of(MarkerKind::Monotone).next().is_some()
    }

    pub(super) fn guide_count(&self) -> Literal {
        Literal::usize_unsuffixed(self.recurrence.markers_of(MarkerKind::Monotone).count())
    }

    /// Items that turn each marker into an error, if `member` misuses one. One copy of its body is enough.
    pub(super) fn refusals(
        &self,
        member: &Member<'_>,
        plan: &TablePlan,
        purpose: Purpose,
    ) -> TokenStream {
        let refusal = |kind: MarkerKind| {
            let (_, why) = member.found.misused_markers.iter().find(|misuse| misuse.0 == kind)?;
            let (method, why) = (format_ident!("__{}", kind.name()), why.to_string());
            Some(code!(__dp::refuse_marker!(#method, #why);))
        };
        let kinds = MarkerKind::ALL.into_iter().filter(|_| self.is_checked_copy(plan, purpose));
        kinds.filter_map(refusal).collect()
    }

    /// Copies the `__key` in scope, if `member`'s markers need that.
    pub(super) fn key_copies(
        &self,
        member: &Member<'_>,
        plan: &TablePlan,
        purpose: Purpose,
    ) -> Option<TokenStream> {
        if self.printer().is_some() {
            return Printer::key_copies(member, plan, purpose);
        }
        let is_checked = purpose == Purpose::Swept;
        member
            .found
            .markers
            .iter()
            .find(|marker| marker.kind == MarkerKind::RangeQuery || is_checked)?;
        let name =
            |key: &Key| copy(member.keys.iter().position(|each| each.id == key.id).unwrap_or(0));
        let pattern = with_lanes(member, plan, |key| name(key).into_token_stream());
        let copies = member.keys.iter().map(|key| {
            let (name, ty) = (name(key), self.local_type(member, &key.param.ty));
            let identity = match key.range {
                Some(_) => code!(__dp::by_value()),
                None if member.function.options.ranges.is_empty() => {
                    self.identity(member, key, &key.compared)
                }
                None => code!(__dp::FiniteAxis::<#ty, __dp::Up>::new("")),
            };
            code!(let #name = &__dp::copy_of(&#identity, #name);)
        });
        Some(code!(let #pattern = &__key; #(#copies)*))
    }

    /// Rewrites the chain of `marker`, which is one of `member`'s.
    pub(super) fn mark(
        &self,
        (member, marker): (&Member<'_>, &Marker),
        plan: &TablePlan,
        purpose: Purpose,
        chain: &mut Expr,
    ) {
        let number = (self.recurrence.markers_of(marker.kind))
            .position(|(_, other)| std::ptr::eq(marker, other))
            .expect("it is a member's");
        let has_winner = has_winner(plan, marker);
        let is_plain = match (purpose, marker.kind) {
            (Purpose::Trace, _) => !has_winner,
            (_, kind) => kind == MarkerKind::Monotone && purpose != Purpose::Swept,
        };
        if let Some(printer) = self.printer() {
            if !is_plain {
                printer.mark((member, marker, number), plan, purpose, chain);
            }
            return;
        }
        if is_plain {
            if let (Purpose::TopDown, Expr::MethodCall(last)) = (purpose, bare_mut(chain)) {
                *last.receiver = inlined(&last.receiver);
            }
            return;
        }
        let unwrapping = describe(chain);
        let (folds, guide, in_step) =
            (hidden("folds", number), Literal::usize_unsuffixed(number), marker.in_step);
        let folds =
            if self.plan.needs_threads { code!(#folds.on_this_thread()) } else { code!(#folds) };
        let seen = member.keys_in(&marker.seen);
        let copies = seen.iter().copied().map(copy);
        let group = code!(&__dp::no_keys()#(.and_key(#copies))*);
        let outcome = match (marker.kind, purpose) {
            (MarkerKind::RangeQuery, Purpose::Trace) => {
                code!(#chain.traced_by_sharing((__recur, #in_step), #folds, #group))
            }
            (MarkerKind::Monotone, Purpose::Trace) => {
                code!(#chain.traced_by_winners((__recur, #in_step), __winners, #guide))
            }
            (MarkerKind::Monotone, _) => Self::outcome(
                member,
                &code!(__dp::guided_scrutiny(__recur, #guide)),
                &code!(__dp::or_leave!(__dp::guided_chain(__recur, #guide, #chain))),
            ),
            (MarkerKind::RangeQuery, _) => {
                let layer = Some(purpose)
                    .filter(|&purpose| purpose == Purpose::Swept)
                    .and_then(|_| plan.layer_among(&seen));
                let sharing = match layer.map(copy) {
                    Some(layer) => code!(__dp::Sharing::InLayer(#layer)),
                    None if has_winner => code!(<__dp::Sharing<'_>>::ForTracing),
                    None => code!(<__dp::Sharing<'_>>::Lasting),
                };
                let winner = has_winner.then(|| code!(.with_winner()));
                Self::outcome(
                    member,
                    &code!(#folds.scrutiny()),
                    &code!(#chain #winner.by_sharing(#folds, #group, &#sharing)),
                )
            }
        };
        // Before edition 2024, a temporary at a block's end would outlive the closures' variables.
        *chain = expression(code!({ let __outcome = #outcome #unwrapping; __outcome }));
    }

    /// The chain's result, from the runtime's `answer`. A check draws on the `scrutiny`.
    fn outcome(member: &Member<'_>, scrutiny: &TokenStream, answer: &TokenStream) -> TokenStream {
        let keys = member.keys.iter().enumerate().map(|(at, key)| {
            let (label, copy) = (key.param.label(), copy(at));
            if has_impl_trait(&key.param.ty) {
                code!(#label = &::std::format_args!("_"))
            } else {
                code!(#label = &#copy.to_show())
            }
        });
        let name = member.function.name();
        code!(__dp::checked!(#answer, __checks, #scrutiny, #name #(, #keys)*).into_outcome())
    }
}

fn copy(key: usize) -> Ident {
    hidden("copy", key)
}

/// [`from_terms`], with the ending that the library's `Terms` has.
fn describe(chain: &mut Expr) -> Option<TokenStream> {
    let unwrapping = from_terms(chain);
    if let Expr::MethodCall(last) = bare_mut(chain)
        && (last.method == "sum" || last.method == "product")
        && names_no_type(last)
    {
        last.turbofish = None;
        last.method = Ident::new(&format!("own_{}", last.method), last.method.span());
    }
    unwrapping
}
