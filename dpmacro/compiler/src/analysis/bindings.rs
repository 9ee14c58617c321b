//! What `capture!` binds, and in what order.

use syn::{Expr, Result};

use super::cells::Suspect;
use super::recurrence::{Member, Recurrence};
use crate::tokens::refuse;
use crate::walk::findings::Findings;

pub(crate) struct Bindings<'a> {
    /// Every function once, gathered by cycle. A closure can call only those that are bound before it.
    pub(crate) cycles: Vec<Vec<usize>>,
    /// One for each table. Where members share one, it is that of the member that is traced.
    pub(crate) recurrences: Vec<Recurrence<'a>>,
    /// The locals that must hold no cell.
    pub(crate) suspects: Vec<Suspect<Expr>>,
}

/// The name is bound only after the body, so such a call would find no function, or another.
pub(super) fn refuse_hidden_calls(found: &[Findings]) -> Result<()> {
    if let Some(name) = found.iter().find_map(|body| body.hidden_call.as_ref()) {
        refuse!(
            name,
            "in `capture!`, a call of `{name}` cannot stand in a macro's definition or a nested `fn`; use a closure"
        );
    }
    Ok(())
}

pub(super) fn one_for_each_table<'a>(mut all: Vec<Recurrence<'a>>) -> Vec<Recurrence<'a>> {
    all.sort_by_key(|each| each.entry().function.options.steps.is_none());
    let mut recurrences: Vec<Recurrence<'a>> = Vec::new();
    for next in all {
        let is_it = |member: &Member<'_>| member.index == next.entry().index;
        if !recurrences.iter().flat_map(Recurrence::tabled).any(is_it) {
            recurrences.push(next);
        }
    }
    recurrences
}
