//! Stage 2: which functions share a solve, and what each parameter is. Yields a [`Recurrence`] for
//! each annotated function, or refuses.

pub(crate) mod bindings;
mod call_graph;
mod cautions;
pub(crate) mod cells;
mod coupling;
mod cycles;
mod find_keys;
mod guards;
mod hazards;
mod helpers;
mod keeping;
pub(crate) mod key;
mod markers;
pub(crate) mod reading;
pub(crate) mod recurrence;
mod roles;
mod rules;
mod steps;

use std::rc::Rc;

use syn::Result;

use self::bindings::Bindings;
use self::hazards::Hazards;
use self::recurrence::{Member, Recurrence};
use crate::input::{Home, Input};
use crate::walk::callee::{Callees, Spelling};
use crate::walk::findings::Findings;
use crate::walk::walk;

pub(crate) fn analyze(input: &Input) -> Result<Vec<Recurrence<'_>>> {
    let home = input.home.unwrap_or_else(|| home_by_calls(input));
    recurrences(input, home, all_findings(input, home))
}

/// [`analyze`], for `capture!`.
pub(crate) fn analyze_captured(input: &Input) -> Result<Bindings<'_>> {
    let mut found = all_findings(input, Home::Block);
    let cycles = call_graph::callees_first(&found);
    helpers::absorb(input, &mut found, &cycles.concat());
    bindings::refuse_hidden_calls(&found)?;
    let suspects = cells::suspect_locals(input, &found, &cycles);
    let recurrences = bindings::one_for_each_table(recurrences(input, Home::Block, found)?);
    Ok(Bindings { cycles, recurrences, suspects })
}

fn recurrences(input: &Input, home: Home, found: Vec<Findings>) -> Result<Vec<Recurrence<'_>>> {
    let cycles: Vec<_> =
        (0..found.len()).map(|entry| call_graph::cycle_through(entry, &found)).collect();
    let found: Vec<_> = found.into_iter().map(Rc::new).collect();
    let annotated = (0..found.len()).filter(|&entry| input.functions[entry].is_annotated);
    let recurrence = |entry: usize| {
        let member = |index: usize| {
            let (function, found) = (&input.functions[index], Rc::clone(&found[index]));
            let hazards = Hazards::of(function);
            Member { index, function, found, hazards, roles: Vec::new(), keys: Vec::new() }
        };
        let members = cycles[entry].iter().copied().map(member).collect();
        let mut recurrence = Recurrence { input, home, members, in_table: vec![0] };
        roles::assign(&mut recurrence);
        keeping::check(&recurrence, &found)?;
        rules::check(&recurrence)?;
        for member in &mut recurrence.members {
            member.keys = find_keys::of(home, member)?;
        }
        rules::temporaries(&recurrence)?;
        cycles::check(&recurrence)?;
        recurrence.in_table = coupling::sharing_a_table(&recurrence)?;
        markers::check(&recurrence)?;
        steps::check(&recurrence)?;
        Ok(recurrence)
    };
    annotated.map(recurrence).collect()
}

fn all_findings(input: &Input, home: Home) -> Vec<Findings> {
    (0..input.functions.len()).map(|caller| findings(input, caller, home)).collect()
}

fn findings(input: &Input, caller: usize, home: Home) -> Findings {
    walk(Callees { input, caller, home }, &mut input.functions[caller].body.clone(), None)
}

/// A lone function shows where it stands only by how it names itself.
fn home_by_calls(input: &Input) -> Home {
    let [associated, free] = [Home::Associated, Home::Free].map(|home| findings(input, 0, home));
    let seems_free = !free.calls.is_empty()
        || !free.outermost_calls.is_empty()
        || free.has_miscall && associated.calls.is_empty();
    if seems_free && !associated.has_spelling(|how| matches!(how, Spelling::OnSelf)) {
        Home::Free
    } else {
        Home::Associated
    }
}
