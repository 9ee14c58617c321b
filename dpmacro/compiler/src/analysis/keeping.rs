//! `keep = PLACE`: which parameter leads to the `Kept`, and that nothing else of it is read.

use std::collections::BTreeSet;

use quote::ToTokens;
use syn::{Error, Result};

use super::call_graph::reachable;
use super::recurrence::{Member, Recurrence};
use crate::input::Input;
use crate::input::function::{Function, Param};
use crate::input::options::KeptPlace;
use crate::input::types::borrows;
use crate::tokens::{field_uses, name_of, refuse};
use crate::walk::findings::Findings;

/// A plain function that lies between two with a `Kept` has for its keeper the parameter that it passes on.
/// One with a table of its own has none: all its recursive calls go to that table.
pub(super) fn spread_keepers(input: &mut Input, findings: impl Fn(&Input, usize) -> Findings) {
    let calls_of = |input: &Input, at| {
        let Findings { calls, outermost_calls, .. } = findings(input, at);
        calls.into_iter().chain(outermost_calls)
    };
    let keeping = (0..input.functions.len()).filter(|&at| input.functions[at].keeper.is_some());
    let helpers = reachable(keeping, |caller| {
        let callees = calls_of(input, caller).map(|call| call.callee.function);
        callees.filter(|&callee| !input.functions[callee].is_annotated).collect()
    });
    let inherited = |input: &Input, at: usize| {
        input.functions[at].keeper.is_none().then_some(())?;
        calls_of(input, at).find_map(|call| {
            call.args[input.functions[call.callee.function].keeper?].passes.clone().ok()
        })
    };
    while let Some((at, keeper)) = helpers.iter().find_map(|&at| Some((at, inherited(input, at)?)))
    {
        input.functions[at].keeper = Some(keeper);
    }
}

/// `found` has the findings of every function of the input.
pub(super) fn check(recurrence: &Recurrence<'_>, found: &[impl AsRef<Findings>]) -> Result<()> {
    for member in &recurrence.members {
        let (function, options) = (member.function, &member.function.options);
        let (Some(place), Some(keeper)) = (&options.kept, function.keeper) else { continue };
        if let Some(other) = recurrence.members.iter().find(|each| each.function.keeper.is_none()) {
            let other = &other.function.ident;
            refuse!(
                other,
                "`{other}` is on a call cycle with `{}`, whose table is in `{place}`; give it the same `keep`",
                function.name()
            );
        }
        if borrows(&function.result) {
            refuse!(
                &function.result,
                "results in `{place}` outlive the call, so they cannot borrow; return an index or an owned value"
            );
        }
        if function.params[keeper].among(&options.ignore).is_none() && !place.fields.is_empty() {
            options_of(member, place)?;
            Uses { input: recurrence.input, found, place, seen: BTreeSet::new() }
                .check(member.index, keeper)?;
        }
    }
    Ok(())
}

fn options_of(member: &Member<'_>, place: &KeptPlace) -> Result<()> {
    let options = &member.function.options;
    let ends = options.ranges.iter().flat_map(|range| [&range.start, &range.end]);
    let others = options.cycle_expressions().map(|expr| (expr, "a cycle's result"));
    for (expr, what) in ends.map(|end| (end, "a range")).chain(others) {
        if let Some((name, _)) =
            field_uses(expr.to_token_stream()).into_iter().find(|(name, fields)| {
                name_of(name) == name_of(&place.param) && !fields.starts_with(&place.fields)
            })
        {
            refuse!(
                name,
                "{what} lasts until `{place}` forgets, so it may read only that of `{}`",
                place.param
            );
        }
    }
    Ok(())
}

struct Uses<'a, F> {
    input: &'a Input,
    found: &'a [F],
    place: &'a KeptPlace,
    seen: BTreeSet<(usize, usize)>,
}

impl<F: AsRef<Findings>> Uses<'_, F> {
    /// `function`'s `param` holds what the place starts from.
    fn check(&mut self, function: usize, param: usize) -> Result<()> {
        if !self.seen.insert((function, param)) {
            return Ok(());
        }
        let (found, written) = (self.found[function].as_ref(), &self.input.functions[function]);
        let Param { pat, has_twin, .. } = &written.params[param];
        if written.params[param].ident().is_none() || written.params[param].is_mut() || *has_twin {
            return Err(Error::new_spanned(pat, self.stray(written)));
        }
        let mut uses = found.param_uses.iter().filter(|each| each.param == param);
        if let Some(stray) = uses.find(|each| !each.fields.starts_with(&self.place.fields)) {
            return Err(Error::new(stray.span, self.stray(written)));
        }
        for call in found.calls.iter().chain(&found.outermost_calls) {
            let callee = &self.input.functions[call.callee.function];
            // Another function of that name may be the one that runs.
            let is_in_doubt = call.callee.function != function
                && (callee.is_conditional
                    || self.input.implemented.is_some() && !callee.is_annotated);
            for at in (0..call.args.len()).filter(|&at| call.args[at].passes == Ok(param)) {
                if is_in_doubt {
                    return Err(Error::new(call.args[at].span, self.stray(written)));
                }
                self.check(call.callee.function, at)?;
            }
        }
        Ok(())
    }

    fn stray(&self, function: &Function) -> String {
        let (place, param) = (self.place, &self.place.param);
        let group = if self.input.has_container {
            String::new()
        } else {
            let container = if function.has_receiver() { "impl" } else { "mod" };
            format!(
                ". To call a function that reads only `{place}`, put a bare `#[memo_dp]` on their `{container}`"
            )
        };
        format!(
            "only a change to `{place}` forgets the results, and this may read more of `{param}`; move what it reads into the `Kept`, or write `ignore({param})` and call `{place}.forget()` after each change{group}"
        )
    }
}
