//! The wiring of `range_query!` and `monotone!`: what they remember, and what their chains become.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident};
use syn::{Expr, Ident};

use super::bundle::Printer;
use super::chains::inlined;
use super::keys::with_lanes;
use super::terms::{from_terms, has_winner, names_no_type};
use super::value_filters::{add_sieve, bounds, with_sieve};
use super::writer::{Purpose, Writer, hidden};
use crate::analysis::key::Key;
use crate::analysis::recurrence::Member;
use crate::input::types::has_impl_trait;
use crate::plan::decisions::TablePlan;
use crate::target::Target;
use crate::tokens::{bare_mut, expression};
use crate::walk::findings::{Marker, MarkerKind, ValueFilter};

impl Writer<'_> {
    /// What the markers keep for as long as the table: variables, and their values.
    pub(super) fn marker_state(&self, plan: &TablePlan) -> Vec<(TokenStream, TokenStream)> {
        let mut state = Vec::new();
        for (at, (member, marker)) in self.recurrence.markers_of(MarkerKind::RangeQuery).enumerate()
        {
            let is_by_value = self.recurrence.value_filter(member, marker).is_some();
            let kind = if is_by_value { code!(ValueFolds) } else { code!(SharedFolds) };
            let value = if self.plan.needs_threads {
                code!(__dp::PerThread::new(__dp::#kind::unshared))
            } else {
                Self::lenient(plan, code!(__dp::#kind::unshared()))
            };
            let names = [
                (!is_by_value || plan.has_swept_body()).then_some("folds"),
                (!is_by_value && has_winner(plan, marker)).then_some("ranks"),
            ];
            let names =
                names.into_iter().flatten().map(|name| hidden(name, at).into_token_stream());
            state.extend(names.map(|name| (name, value.clone())));
        }
        if self.keeps_winners(plan) {
            let [markers, members] =
                [self.guide_count(), Literal::usize_unsuffixed(self.recurrence.in_table.len())];
            state.push((
                code!(__winners),
                code!(__dp::KeptWinners::for_markers(#markers, #members)),
            ));
        }
        let is_checked = |(member, marker)| {
            self.recurrence.value_filter(member, marker).is_none() || plan.has_swept_body()
        };
        if self.recurrence.markers().any(is_checked) {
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
            .find(|marker| self.is_shared_in(member, marker, purpose) || is_checked)?;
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

    /// Whether `marker` is a `range_query!` that shares its work in such a copy of the body. A filter by value runs
    /// terms that the plain chain does not, and only a sweep can fall back if one of those fails. A bundle tells at run time.
    fn is_shared_in(&self, member: &Member<'_>, marker: &Marker, purpose: Purpose) -> bool {
        marker.kind == MarkerKind::RangeQuery
            && (matches!(purpose, Purpose::Swept | Purpose::Trace)
                || !self.target.is_library()
                || self.recurrence.value_filter(member, marker).is_none())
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
            _ => purpose != Purpose::Swept && !self.is_shared_in(member, marker, purpose),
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
        let [folds, ranks] = ["folds", "ranks"].map(|name| {
            let name = hidden(name, number);
            if self.plan.needs_threads { code!(#name.on_this_thread()) } else { code!(#name) }
        });
        let (guide, in_step) = (Literal::usize_unsuffixed(number), marker.in_step);
        let (seen, tracing) =
            (self.recurrence.shared_keys(member, marker), code!((__recur, #in_step)));
        let copies = seen.iter().copied().map(copy);
        let group = code!(&__dp::no_keys()#(.and_key(#copies))*);
        let layer = plan.layer_among(&seen).filter(|_| purpose == Purpose::Swept).map(copy);
        let sharing = (layer.as_ref()).map_or_else(
            || code!(&<__dp::Sharing<'_>>::Lasting),
            |layer| code!(&__dp::Sharing::InLayer(#layer)),
        );
        let checked = |answer| Self::outcome(member, &code!(#folds.scrutiny()), &answer);
        let outcome = match (marker.kind, purpose, self.recurrence.value_filter(member, marker)) {
            (MarkerKind::Monotone, Purpose::Trace, _) => {
                code!(#chain.traced_by_winners(#tracing, __winners, #guide))
            }
            (MarkerKind::Monotone, ..) => Self::outcome(
                member,
                &code!(__dp::guided_scrutiny(__recur, #guide)),
                &code!(__dp::or_leave!(__dp::guided_chain(__recur, #guide, #chain))),
            ),
            (_, Purpose::Trace, None) => {
                code!(#chain.traced_by_sharing(#tracing, #folds, #ranks, #group))
            }
            (_, Purpose::Trace, Some(filter))
                if plan.has_swept_body() && plan.layer_among(&seen).is_none() =>
            {
                let bounds = bounds(chain, filter);
                code!(#chain.traced_by_value(#tracing, #folds, #group, #bounds))
            }
            (_, Purpose::Trace, _) => code!(#chain.traced_by_search(#tracing)),
            (.., None) if marker.ending == "sum" => checked(code!({
                use __dp::MayBeInteger as _;
                let __chain = #chain;
                let __conversions = (&&__chain.sum_type()).__conversions();
                __chain.by_subtracting(#folds, #group, #sharing, __conversions)
            })),
            (.., None) => checked(code!(#chain.by_sharing(#folds, #group, #sharing))),
            (.., Some(filter)) => {
                let name = member.function.name();
                let shared =
                    code!(site: __dp::site!(#name, (): ()), group: #group, sharing: #sharing);
                let answer = by_value(chain, (marker, filter), (&folds, &shared), has_winner);
                with_sieve(&checked(answer))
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

/// The answer to a `chain` with a filter by value. `shared` has the fields of its question that say who asks and shares it.
fn by_value(
    chain: &mut Expr,
    (marker, filter): (&Marker, &ValueFilter),
    (folds, shared): (&TokenStream, &TokenStream),
    is_traced: bool,
) -> TokenStream {
    let bounds = bounds(chain, filter);
    add_sieve(chain, filter, &Target::Library);
    let question = code!(__dp::Question { #shared, sieve: __sieve, bounds: #bounds });
    if marker.is_extreme() {
        // One reference less finds no exact type, and so always gives the `k`.
        let winner = if is_traced {
            code!((&__chain.term_type()).__tie_break())
        } else {
            code!(::std::marker::PhantomData::<()>)
        };
        code!({
            use __dp::TieBreaking as _;
            let __chain = #chain;
            let __tie_breaks = ((&&__chain.term_type()).__tie_break(), #winner);
            __chain.best_by_value(#folds, #question, __tie_breaks)
        })
    } else {
        code!(#chain.by_value(#folds, #question))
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
