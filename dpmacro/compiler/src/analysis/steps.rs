//! With `steps`, every recursive call must belong to exactly one `step!`.

use syn::Result;

use super::call_graph::reachable;
use super::recurrence::Recurrence;
use crate::tokens::refuse;

pub(super) fn check(recurrence: &Recurrence<'_>) -> Result<()> {
    if recurrence.entry().function.options.steps.is_none() {
        return Ok(());
    }
    let helpers = |caller, in_step: Option<bool>| -> Vec<usize> {
        let calls = recurrence
            .calls_from(caller)
            .filter(|(_, call)| in_step.is_none_or(|wanted| call.in_step == wanted));
        calls
            .map(|(callee, _)| callee)
            .filter(|callee| !recurrence.in_table.contains(callee))
            .collect()
    };
    let nested = "a `step!` cannot run inside another; mark each whole candidate once";
    for (place, member) in recurrence.members.iter().enumerate() {
        if let Some(step) = &member.found.nested_step {
            refuse!(step, "{nested}");
        }
        if let Some(name) = &member.found.hidden_call {
            refuse!(
                name,
                "with `steps`, a recursive call cannot stand in a macro's definition, where tracing would miss it; use a closure"
            );
        }
        let inside = reachable(helpers(place, Some(true)), |helper| helpers(helper, None));
        if let Some(&helper) =
            inside.iter().find(|&&helper| recurrence.members[helper].found.steps > 0)
        {
            refuse!(&recurrence.members[helper].function.ident, "{nested}");
        }
    }
    for outside in reachable(recurrence.in_table.clone(), |caller| helpers(caller, Some(false))) {
        if let Some((_, call)) = recurrence
            .calls_from(outside)
            .find(|(callee, call)| recurrence.in_table.contains(callee) && !call.in_step)
        {
            refuse!(
                &call.tokens,
                "with `steps`, every recursive call must stand inside a `step!`; wrap the whole candidate: `step!(label, ..)`"
            );
        }
    }
    Ok(())
}
