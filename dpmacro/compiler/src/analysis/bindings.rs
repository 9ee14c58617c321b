//! What `capture!` binds, and in what order.

use std::rc::Rc;

use syn::Result;

use super::cycles::callees_first;
use super::recurrence::{Member, Recurrence};
use crate::tokens::refuse;
use crate::walk::findings::Findings;

pub(crate) struct Bindings<'a> {
    /// Every function once, gathered by cycle. A closure can call only those that are bound before it.
    pub(crate) cycles: Vec<Vec<usize>>,
    /// One for each table. Where members share one, it is that of the member that is traced.
    pub(crate) recurrences: Vec<Recurrence<'a>>,
}

pub(super) fn of<'a>(found: &[Rc<Findings>], mut all: Vec<Recurrence<'a>>) -> Result<Bindings<'a>> {
    if let Some(name) = found.iter().find_map(|body| body.hidden_call.as_ref()) {
        refuse!(
            name,
            "in `capture!`, a call of `{name}` cannot stand in a macro's definition; use a closure"
        );
    }
    all.sort_by_key(|each| each.entry().function.options.steps.is_none());
    let mut recurrences: Vec<Recurrence<'a>> = Vec::new();
    for next in all {
        let is_it = |member: &Member<'_>| member.index == next.entry().index;
        if !recurrences.iter().flat_map(Recurrence::tabled).any(is_it) {
            recurrences.push(next);
        }
    }
    Ok(Bindings { cycles: callees_first(found), recurrences })
}
