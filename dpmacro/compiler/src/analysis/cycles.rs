//! `fixpoint` and `on_cycle`: what they do not go with, and what their expressions may name.

use quote::ToTokens;
use syn::{Expr, Ident, Result};

use super::recurrence::{Member, Recurrence, Role};
use crate::input::function::Param;
use crate::input::options::CycleRule;
use crate::tokens::{name_of, refuse, variables};

pub(super) fn check(recurrence: &Recurrence<'_>) -> Result<()> {
    let mut rules =
        recurrence.annotated().map(|each| (each, each.function.options.cycles.as_ref()));
    let Some((first, Some(rule))) = rules.find(|(_, rule)| rule.is_some()) else { return Ok(()) };
    let word = &rule.word;
    if let Some(sweep) = recurrence.bottom_up() {
        refuse!(
            sweep,
            "a cycle has no order to sweep in, so `{sweep}` does not go with `{word}`; remove `{sweep}`"
        );
    }
    if let Some((_, marker)) = recurrence.markers().next() {
        refuse!(
            &marker.source,
            "a marker needs final results, and `{word}` gives values so far; write the chain without its marker"
        );
    }
    let has_steps = recurrence.annotated().any(|each| each.function.options.steps.is_some());
    for member in recurrence.annotated() {
        let (function, name) = (member.function, first.function.name());
        let Some(own) = function.options.cycles.as_ref().filter(|own| own.word == *word) else {
            refuse!(
                &function.ident,
                "`{}` is on a call cycle with `{name}`, which has `{word}`; give it `{word}` too, with a value of its own",
                function.name()
            );
        };
        if function.options.keeping() != first.function.options.keeping() {
            refuse!(
                &function.ident,
                "`{}` and `{name}` settle their cycles together, so their results must last as long; give them the same `keep`",
                function.name()
            );
        }
        if let (true, Some(until)) = (has_steps, &function.options.until) {
            refuse!(
                until,
                "a result that is only close enough equals none of its candidates, so `until` does not go with `steps`; remove one"
            );
        }
        if let (true, Some(param)) = (own.iterates(), member.carried()) {
            refuse!(
                word,
                "`fixpoint` runs states again, and would have no `{0}` to give them; pass `{0}` on unchanged and not as `&mut`, or remove it",
                param.label()
            );
        }
        names(member, own)?;
    }
    Ok(())
}

fn names(member: &Member<'_>, rule: &CycleRule) -> Result<()> {
    let options = &member.function.options;
    let keeper = options.kept.as_ref().map(|place| &place.param);
    let is_ignored = |param: &Param, _: &Role| {
        param.among(&options.ignore).is_some_and(|name| Some(name) != keeper)
    };
    if let Some(name) = named(member, &rule.value, is_ignored) {
        refuse!(
            &name,
            "`{name}` is ignored, so no result may depend on it; take it out of `{}`",
            rule.word
        );
    }
    for (expr, word) in [(&options.until, "until"), (&options.max_rounds, "max_rounds")] {
        let varies = |_: &Param, role: &Role| !matches!(role, Role::Context(_));
        if let Some(name) = expr.as_ref().and_then(|expr| named(member, expr, varies)) {
            refuse!(
                &name,
                "`{word}` holds for all the states, and `{name}` differs between them; use a constant, or a parameter that every call passes on"
            );
        }
    }
    Ok(())
}

/// The first name in `expr` of a parameter that is `wanted`.
fn named(
    member: &Member<'_>,
    expr: &Expr,
    wanted: impl Fn(&Param, &Role) -> bool,
) -> Option<Ident> {
    let params = member.params().filter(|(_, param, role)| wanted(param, role));
    let bound: Vec<_> =
        params.flat_map(|(_, param, _)| variables(param.pat.to_token_stream())).collect();
    free_names(expr).into_iter().find(|name| bound.iter().any(|own| name_of(own) == name_of(name)))
}

/// The variables in `expr`, but for those that its own patterns bind.
pub(super) fn free_names(expr: &Expr) -> Vec<Ident> {
    struct Bound(Vec<Ident>);
    impl syn::visit_mut::VisitMut for Bound {
        fn visit_pat_ident_mut(&mut self, pat: &mut syn::PatIdent) {
            self.0.push(pat.ident.clone());
        }
    }
    let mut bound = Bound(Vec::new());
    syn::visit_mut::VisitMut::visit_expr_mut(&mut bound, &mut expr.clone());
    variables(expr.to_token_stream()).into_iter().filter(|name| !bound.0.contains(name)).collect()
}
