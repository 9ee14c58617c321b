//! `range_query!` and `monotone!` around a chain that starts from a range.

use std::mem::replace;

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprMethodCall, Macro, Token};

use super::Walker;
use super::findings::{Marker, MarkerKind};
use super::term::{Term, element_of};
use crate::tokens::{bare, bare_mut};

impl Walker<'_> {
    /// The chain in `call`, unless that is a user's own macro of a marker's name.
    pub(super) fn marked_chain(&self, call: &Macro) -> Option<(MarkerKind, Expr)> {
        let name = &call.path.segments.last()?.ident;
        let kind = MarkerKind::ALL.into_iter().find(|kind| name == kind.name())?;
        let args = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?;
        let [chain] = Vec::from_iter(args).try_into().ok()?;
        let is_defined_here = self
            .callees
            .caller()
            .body
            .to_token_stream()
            .to_string()
            .contains(&format!("macro_rules ! {name} "));
        let is_chain =
            matches!(bare(&chain), Expr::MethodCall(_)) && matches!(source(&chain), Expr::Range(_));
        let is_ours = call.path.segments[0].ident == "memo_dp";
        (is_ours || is_chain && !is_defined_here).then_some((kind, chain))
    }

    pub(super) fn marker(&mut self, call: &mut Macro, kind: MarkerKind, mut chain: Expr) {
        let written = chain.clone();
        // It may yet be the user's own macro, which could put its argument in a closure.
        let was_in_closure = replace(&mut self.in_closure, true);
        let element = element_of(source(&chain), &self.scope);
        let in_range = self.origin_of(|walker| walker.visit_expr_mut(source_mut(&mut chain)));
        let (calls, steps) = (self.found.calls.len(), self.found.steps);
        let is_deferred = self.mentions.is_deferred || kind == MarkerKind::Monotone;
        let was_deferred = replace(&mut self.mentions.is_deferred, is_deferred);
        let mut seen = self.origin_of(|walker| drop(walker.stages(&mut chain, element)));
        (self.in_closure, self.mentions.is_deferred) = (was_in_closure, was_deferred);
        seen.calls.extend(calls..self.found.calls.len());
        if let Some(rewrite) = self.rewrite {
            rewrite.marker(self.found.markers.len(), &mut chain);
        }
        self.found.markers.push(Marker {
            kind,
            name: call.path.to_token_stream(),
            stages: stages(&written).into_iter().cloned().collect(),
            source: source(&written).clone(),
            seen,
            in_range,
            has_step: self.found.steps > steps,
            in_step: self.in_step,
            in_macro: self.in_macro,
            may_repeat: self.may_repeat,
        });
        call.tokens = chain.into_token_stream();
    }

    /// Walks the arguments of `chain`'s methods, of which the first gets `element`. Returns its own items.
    fn stages(&mut self, chain: &mut Expr, element: Term) -> Term {
        let Expr::MethodCall(stage) = bare_mut(chain) else { return element };
        let element = self.stages(&mut stage.receiver, element);
        self.method_arguments(stage, &element);
        if stage.method == "filter" { element } else { Term::Unknown }
    }

    /// Notes which calls are made only by the terms of `monotone!`.
    pub(super) fn note_monotone_calls(&mut self) {
        let markers = self.found.markers.iter().filter(|each| each.kind == MarkerKind::Monotone);
        for &call in markers.flat_map(|marker| &marker.seen.calls) {
            self.found.calls[call].in_monotone = !self.mentions.outside_calls.contains(&call);
        }
    }
}

/// What `chain`'s first method is called on.
fn source(chain: &Expr) -> &Expr {
    stages(chain).first().map_or(bare(chain), |first| bare(&first.receiver))
}

/// [`source`], with its parentheses.
pub(crate) fn source_mut(chain: &mut Expr) -> &mut Expr {
    if !matches!(bare(chain), Expr::MethodCall(_)) {
        return chain;
    }
    let Expr::MethodCall(stage) = bare_mut(chain) else { unreachable!() };
    source_mut(&mut stage.receiver)
}

/// In the order in which they are written.
fn stages(chain: &Expr) -> Vec<&ExprMethodCall> {
    let Expr::MethodCall(last) = bare(chain) else { return Vec::new() };
    let mut all = stages(&last.receiver);
    all.push(last);
    all
}
