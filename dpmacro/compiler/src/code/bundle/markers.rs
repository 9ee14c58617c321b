//! `range_query!` and `monotone!` in a bundle: what they remember, and what their chains become.

use proc_macro2::{Literal, Span, TokenStream};
use quote::ToTokens;
use syn::{Expr, ExprMethodCall, Ident};

use super::{Printer, laid_out, paged};
use crate::analysis::key::Key;
use crate::analysis::recurrence::Member;
use crate::code::keys::packed;
use crate::code::terms::{from_terms, has_winner, names_no_type};
use crate::code::value_filters::{add_sieve, bounds, with_sieve};
use crate::code::writer::{Purpose, hidden};
use crate::plan::decisions::{Guidance, TablePlan};
use crate::tokens::{bare, expression};
use crate::walk::findings::{Marker, MarkerKind};

impl Printer<'_> {
    /// What the markers keep beside `member`'s table: variables, and their values.
    pub(super) fn marker_state(
        self,
        member: &Member<'_>,
        plan: &TablePlan,
    ) -> Vec<(Ident, TokenStream)> {
        let markers = self
            .recurrence
            .markers_of(MarkerKind::RangeQuery)
            .filter(|_| member.index == self.recurrence.entry().index);
        let folds = markers.enumerate().flat_map(|(at, (member, marker))| {
            if self.recurrence.value_filter(member, marker).is_some() {
                return vec![(hidden("folds", at), code!(__dp::value_folds()))];
            }
            let names = ["folds"].into_iter().chain(has_winner(plan, marker).then_some("ranks"));
            names.map(|name| (hidden(name, at), code!(__dp::folds()))).collect()
        });
        let stamps = self
            .has_stamps(plan)
            .then(|| (Ident::new("__stamps", Span::mixed_site()), code!(__dp::Stamps::default())));
        folds.chain(stamps).collect()
    }

    /// Copies the `__key` in scope, if `member`'s markers need that.
    pub(in crate::code) fn key_copies(
        member: &Member<'_>,
        plan: &TablePlan,
        purpose: Purpose,
    ) -> Option<TokenStream> {
        let is_guided = matches!(purpose, Purpose::Swept | Purpose::Trace);
        member
            .found
            .markers
            .iter()
            .find(|marker| marker.kind == MarkerKind::RangeQuery || is_guided)?;
        let pattern = Self::parts(member, plan, |key| copy(member, key));
        let lane =
            (!laid_out(plan).lane_keys().is_empty()).then(|| code!(let __own_lane = __lane;));
        let copy = if member.function.options.ranges.is_empty() {
            code!(::std::clone::Clone::clone(&__key))
        } else {
            code!(__key)
        };
        Some(code!(let #pattern = &#copy; #lane))
    }

    /// Rewrites the `chain` of `marker`, which is `member`'s, and has this `number` among those of its kind.
    pub(in crate::code) fn mark(
        self,
        (member, marker, number): (&Member<'_>, &Marker, usize),
        entry_plan: &TablePlan,
        purpose: Purpose,
        chain: &mut Expr,
    ) {
        let place = self.recurrence.place_of(member.index).filter(|&place| self.is_linked(place));
        let plan = laid_out(place.map_or(entry_plan, |place| &self.plan.members[place]));
        let unwrapping = from_terms(chain);
        let filter = self.recurrence.value_filter(member, marker);
        let bounds = filter.map(|filter| bounds(chain, filter));
        if let Some(filter) = filter.filter(|_| purpose != Purpose::Trace) {
            add_sieve(chain, filter, self.target);
        }
        let Expr::MethodCall(last) = bare(chain) else { return };
        let (terms, is_max, guide) =
            (&last.receiver, marker.ending == "max", Literal::usize_unsuffixed(number));
        let (name, (keys, values, lanes)) =
            (member.function.name(), self.shown(member, plan, |key| copy(member, key), None));
        let vouched = if marker.kind == MarkerKind::Monotone { "monotone" } else { "associative" };
        let text = format!("not {vouched} in {name}: at {keys}, `{}!` gives ", marker.kind.name());
        let check = if lanes.is_empty() {
            code!(__dp::check!(#text #(, #values)*))
        } else {
            code!(
                __dp::check!("{}", { let __lane = __own_lane; #lanes ::std::format!(#text #(, #values)*) })
            )
        };
        let (folds, (group, layer)) =
            (hidden("folds", number), self.sharing(member, marker, plan, purpose));
        let outcome = match (marker.kind, purpose) {
            (kind, Purpose::Trace) => {
                let (ranks, in_step) = (hidden("ranks", number), marker.in_step);
                let winner = match (kind, entry_plan.guidance()) {
                    _ if filter.is_some() => {
                        code!(__terms.winner_by_value(#folds, #group, #bounds))
                    }
                    (MarkerKind::RangeQuery, _) => {
                        code!(__terms.shared_winner::<#is_max, _>(#ranks, #group, #layer))
                    }
                    (_, Some(Guidance::Trials { .. })) => {
                        let cell = packed(member, &plan.loops, |key| {
                            let part = copy(member, key);
                            code!(*#part)
                        });
                        code!(__sweep.winner(&#cell, #guide, __terms.0))
                    }
                    _ => code!(::std::option::Option::None),
                };
                code!(#terms.traced::<#is_max, _, _, _>(__recur, #in_step, |__terms| #winner))
            }
            (MarkerKind::Monotone, _) => code!(
                __dp::or_leave!(__recur.or_lose(#terms.guided::<#is_max>(&__guides[#guide], #check)))
            ),
            (MarkerKind::RangeQuery, _) => {
                let (chain, has_first) = joined(last);
                let (unwrap, is_traced) =
                    (has_first.then(|| code!(.unwrap())), entry_plan.is_traced);
                let question = code!((#group, #layer, __sieve, #bounds));
                let answer = match filter {
                    None => code!(#chain.shared(#folds, #group, #layer, #check)),
                    Some(_) if marker.is_extreme() => with_sieve(&code!(
                        #chain.best_by_value::<#is_max, #is_traced, _, _>(#folds, #question, #check)
                    )),
                    Some(_) => with_sieve(&code!(#chain.by_value(#folds, #question, #check))),
                };
                code!(#answer #unwrap)
            }
        };
        *chain = expression(code!(#outcome #unwrapping));
    }

    /// The keys that the closures see, and a number for the layer if no other has those, or else zero.
    fn sharing(
        self,
        member: &Member<'_>,
        marker: &Marker,
        plan: &TablePlan,
        purpose: Purpose,
    ) -> (TokenStream, TokenStream) {
        let seen = self.recurrence.shared_keys(member, marker);
        let parts =
            seen.iter().map(|&key| match plan.lane_keys().iter().find(|of| of.key == key) {
                Some(_) => code!(__own_lane),
                None => copy(member, &member.keys[key]).into_token_stream(),
            });
        let layer = plan
            .layer_among(&seen)
            .filter(|_| paged(plan).is_some() && purpose != Purpose::TopDown);
        let layer = layer
            .map(|key| copy(member, &member.keys[key]))
            .map_or(code!(0), |layer| code!((*#layer as usize).wrapping_add(1)));
        let parts = parts.map(|part| {
            if member.function.options.ranges.is_empty() {
                code!(::std::clone::Clone::clone(#part))
            } else {
                code!(*#part)
            }
        });
        (code!((#(#parts,)*)), layer)
    }
}

fn copy(member: &Member<'_>, key: &Key) -> Ident {
    hidden("copy", member.keys.iter().position(|each| each.id == key.id).unwrap_or(0))
}

/// The runtime's `Chain` for one that has this `last` method, and whether it has a result for an empty range too.
fn joined(last: &ExprMethodCall) -> (TokenStream, bool) {
    let (terms, method, args) = (&last.receiver, &last.method, &last.args);
    match (method.to_string().as_str(), args.get(1)) {
        ("min" | "max", _) => {
            (code!(#terms.joined(::std::option::Option::None, ::std::cmp::Ord::#method)), false)
        }
        ("reduce", _) => (code!(#terms.joined(::std::option::Option::None, #args)), false),
        (_, Some(join)) => {
            let first = &args[0];
            (code!(#terms.joined(::std::option::Option::Some(#first), #join)), true)
        }
        (name, None) => {
            let (method, types) =
                (if name == "sum" { code!(summed) } else { code!(multiplied) }, &last.turbofish);
            (
                if names_no_type(last) {
                    code!(#terms.like_terms(|__terms| __terms.#method()))
                } else {
                    code!(#terms.#method #types())
                },
                true,
            )
        }
    }
}
