//! The data that all the cells of a layer share.

use quote::ToTokens;

use super::decisions::{Loop, Preload};
use super::reach::shift;
use crate::analysis::recurrence::{Recurrence, Role};
use crate::input::function::Param;
use crate::input::types::is_integer;
use crate::limits::LONGEST_OFFSET;
use crate::tokens::variables;

/// More would not stay in registers.
const MOST_PRELOADS: usize = 8;

pub(super) fn of(recurrence: &Recurrence<'_>, outer: Loop) -> Vec<Preload> {
    let of_member = |&place: &usize| read_by(recurrence, place, outer);
    recurrence.in_table.iter().flat_map(of_member).take(MOST_PRELOADS).collect()
}

fn read_by(recurrence: &Recurrence<'_>, member: usize, outer: Loop) -> Vec<Preload> {
    let reader = &recurrence.members[member];
    let (key, mut preloads) = (&reader.keys[outer.key], Vec::new());
    let words = variables(reader.function.params_and_body());
    // A field may exist only where the statement that reads it does.
    if words.iter().any(|word| word == "cfg" || word == "cfg_attr") {
        return preloads;
    }
    let is_near =
        |added: &i64| usize::try_from(added.abs()).is_ok_and(|distance| distance <= LONGEST_OFFSET);
    // A field may be a union's.
    let may_read_fields = !(reader.function.is_unsafe || words.iter().any(|word| word == "unsafe"));
    let mut seen = Vec::new();
    for (number, place) in reader.found.places.iter().enumerate() {
        if !(may_read_fields || place.fields.is_empty()) {
            continue;
        }
        let added = place.index.as_ref().and_then(|index| shift(index, key.id));
        let added = added
            .filter(|added| is_near(added) && key.range.is_some() && is_integer(&key.param.ty));
        let read = (place.param, &place.fields, added);
        // It is loaded through the entry's parameter, which must have the same fields.
        let type_of = |param: &Param| param.ty.to_token_stream().to_string();
        let is_context = matches!(reader.roles[place.param], Role::Context(from)
            if type_of(&recurrence.entry().function.params[from]) == type_of(&reader.function.params[place.param]));
        if is_context && !seen.contains(&read) {
            seen.push(read);
            preloads.push(Preload { member, place: number, added });
        }
    }
    preloads
}
