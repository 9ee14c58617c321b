//! The data that all the cells of a layer share.

use super::decisions::{Loop, Preload};
use super::reach::shift;
use crate::analysis::recurrence::{Member, Role};
use crate::input::types::is_integer;
use crate::limits::LONGEST_OFFSET;
use crate::tokens::variables;

/// More would not stay in registers.
const MOST_PRELOADS: usize = 8;

pub(super) fn of(entry: &Member<'_>, outer: Loop) -> Vec<Preload> {
    let (key, mut preloads) = (&entry.keys[outer.key], Vec::new());
    let words = variables(entry.function.params_and_body());
    // A field may exist only where the statement that reads it does.
    if words.iter().any(|word| word == "cfg" || word == "cfg_attr") {
        return preloads;
    }
    let is_near =
        |added: &i64| usize::try_from(added.abs()).is_ok_and(|distance| distance <= LONGEST_OFFSET);
    // A field may be a union's.
    let may_read_fields = !(entry.function.is_unsafe || words.iter().any(|word| word == "unsafe"));
    let mut seen = Vec::new();
    for (number, place) in entry.found.places.iter().enumerate() {
        if !(may_read_fields || place.fields.is_empty()) {
            continue;
        }
        let added = place.index.as_ref().and_then(|index| shift(index, key.id));
        let added = added
            .filter(|added| is_near(added) && key.range.is_some() && is_integer(&key.param.ty));
        let read = (place.param, &place.fields, added);
        if matches!(entry.roles[place.param], Role::Context(_)) && !seen.contains(&read) {
            seen.push(read);
            preloads.push(Preload { place: number, added });
        }
    }
    preloads.truncate(MOST_PRELOADS);
    preloads
}
