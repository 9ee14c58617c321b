//! `range_query!` and `monotone!` around a chain that starts from a range.

use std::mem::replace;

use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Expr, Macro, Token};

use super::Walker;
use super::chain::Known;
use super::findings::{Marker, MarkerKind, ValueFilter};
use super::marked_form::{check, source, source_mut, stages};
use super::origin::Origin;
use super::term::{Op, Term, marked_element_of};
use super::value_filters::{filters_in, operands, tests_of};
use crate::tokens::{bare, bare_mut, expression, has_word, lone_ident, name_of, variables};

impl Walker<'_> {
    /// The chain in `call`, if that is a marker with a chain that it takes.
    pub(super) fn marked_chain(&mut self, call: &Macro) -> Option<(MarkerKind, Expr)> {
        let (kind, chain) = self.as_marker(call)?;
        Some((kind, chain.map_err(|misuse| self.found.misused_markers.push((kind, misuse))).ok()?))
    }

    fn as_marker(&self, call: &Macro) -> Option<(MarkerKind, syn::Result<Expr>)> {
        let name = &call.path.segments.last()?.ident;
        let kind =
            MarkerKind::ALL.into_iter().find(|kind| name == kind.name() && !self.in_capture)?;
        let args = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?;
        let [chain] = Vec::from_iter(args).try_into().ok()?;
        if let Err(misuse) = check(kind, &chain) {
            return Some((kind, Err(misuse)));
        }
        let words = variables(self.callees.caller().body.to_token_stream());
        let is_defined_here =
            words.windows(2).any(|pair| pair[0] == "macro_rules" && pair[1] == *name);
        (!is_defined_here || call.path.segments.len() > 1).then_some((kind, Ok(chain)))
    }

    pub(super) fn marker(&mut self, call: &mut Macro, kind: MarkerKind, mut chain: Expr) {
        let written = chain.clone();
        // It may yet be the user's own macro, which could put its argument in a closure.
        let was_in_closure = replace(&mut self.in_closure, true);
        let op = if kind == MarkerKind::Monotone { Op::Candidate } else { Op::Between };
        self.note_span(source(&chain));
        let element = marked_element_of(source(&chain), op, &self.scope);
        let in_range = self.origin_of(|walker| walker.visit_expr_mut(source_mut(&mut chain)));
        // A fold's first value is no part of what states share, so it may name any key.
        let mut first = first_value(&mut chain).map(|first| replace(first, expression(quote!(()))));
        if let Some(first) = &mut first {
            self.visit_expr_mut(first);
        }
        let calls = self.found.calls.len();
        let is_deferred = self.mentions.is_deferred || kind == MarkerKind::Monotone;
        let was_deferred = replace(&mut self.mentions.is_deferred, is_deferred);
        let (mut seen, in_terms, filters) = self.closures(&mut chain, element.clone());
        (self.in_closure, self.mentions.is_deferred) = (was_in_closure, was_deferred);
        if let Some((place, first)) = first_value(&mut chain).zip(first) {
            *place = first;
        }
        seen.calls.extend(calls..self.found.calls.len());
        if let Some(rewrite) = self.rewrite {
            rewrite.marker(self.found.markers.len(), &mut chain);
        }
        let ending = stages(&written).last().map(|last| name_of(&last.method)).unwrap_or_default();
        let tests_in_terms = stages(&written).iter().any(|stage| {
            stage.method == "filter_map" || stage.method == "map" && has_word(&stage.args, &["if"])
        });
        self.found.markers.push(Marker {
            kind,
            name: call.path.to_token_stream(),
            ending: ending.trim_end_matches("_by").into(),
            source: source(&written).clone(),
            element,
            seen,
            in_range,
            in_terms,
            filters,
            tests_in_terms,
            in_step: self.in_step,
            in_macro: self.in_macro,
            may_repeat: self.may_repeat,
            branches: self.branches.clone(),
        });
        call.tokens = chain.into_token_stream();
    }

    /// Walks the closures of `chain`. Returns what they see, the part of that outside filters, and the filters that may be by value.
    fn closures(&mut self, chain: &mut Expr, element: Term) -> (Origin, Origin, Vec<ValueFilter>) {
        // Bounds name no item, so they can be walked outside their closures, to see what they alone bring in.
        let (mut filters, mut bounds) = (Vec::new(), Vec::<Vec<_>>::new());
        for (number, closure) in filters_in(chain).into_iter().enumerate() {
            let (text, Some(tests)) = (closure.to_token_stream(), tests_of(closure)) else {
                continue;
            };
            let taken = |(_, bound)| replace(bound, expression(quote!(())));
            bounds.push(operands(closure, &tests).into_iter().map(taken).collect());
            filters.push(ValueFilter { number, tests, rest: Origin::default(), text });
        }
        let mut in_terms = Origin::default();
        let mut seen = self.origin_of(|walker| drop(walker.stages(chain, element, &mut in_terms)));
        for filter in &mut filters {
            filter.rest = seen.clone();
        }
        for (at, mut own) in bounds.into_iter().enumerate() {
            let origin = self.origin_of(|walker| {
                walker.repeated(|walker| {
                    for bound in &mut own {
                        walker.visit_expr_mut(bound);
                    }
                });
            });
            let closure = filters_in(chain).swap_remove(filters[at].number);
            for ((_, place), bound) in operands(closure, &filters[at].tests).into_iter().zip(own) {
                *place = bound;
            }
            seen.merge(&origin);
            let others = filters.iter_mut().enumerate().filter(|other| other.0 != at);
            others.for_each(|(_, other)| other.rest.merge(&origin));
        }
        (seen, in_terms, filters)
    }

    /// Walks the arguments of `chain`'s methods, of which the first gets `element`. Returns its own items.
    fn stages(&mut self, chain: &mut Expr, element: Term, in_terms: &mut Origin) -> Term {
        let Expr::MethodCall(stage) = bare_mut(chain) else { return element };
        let element = self.stages(&mut stage.receiver, element, in_terms);
        let origin = self.origin_of(|walker| _ = walker.method_arguments(stage, &element));
        if stage.method == "filter" {
            return element;
        }
        in_terms.merge(&origin);
        Term::Unknown
    }

    /// Whether `expr` is what a `monotone!` gives, perhaps mapped, and so `None` for an empty range.
    pub(super) fn is_winner(&self, expr: &Expr) -> bool {
        match bare(expr) {
            Expr::Macro(call) => {
                matches!(self.as_marker(&call.mac), Some((MarkerKind::Monotone, Ok(_))))
            }
            Expr::MethodCall(call) => call.method == "map" && self.is_winner(&call.receiver),
            other => matches!(
                lone_ident(other).and_then(|name| self.scope.known(name)),
                Some(Known::Winner)
            ),
        }
    }

    /// Notes which calls are made only by the terms of `monotone!`.
    pub(super) fn note_monotone_calls(&mut self) {
        let markers = self.found.markers.iter().filter(|each| each.kind == MarkerKind::Monotone);
        for &call in markers.flat_map(|marker| &marker.seen.calls) {
            self.found.calls[call].in_monotone = !self.mentions.outside_calls.contains(&call);
        }
    }
}

fn first_value(chain: &mut Expr) -> Option<&mut Expr> {
    match bare_mut(chain) {
        Expr::MethodCall(last) if last.method == "fold" => last.args.first_mut(),
        _ => None,
    }
}
