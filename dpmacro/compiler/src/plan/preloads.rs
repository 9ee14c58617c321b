//! The data that all the cells of a layer or a front share.

use std::iter::repeat;

use syn::Type;

use super::decisions::{Letter, Loop, Preload};
use super::reach::shift;
use crate::analysis::recurrence::Recurrence;
use crate::input::types::{as_reference, bare_type, is_integer, is_named, is_slice};
use crate::limits::LONGEST_OFFSET;
use crate::walk::findings::{Data, Root};

/// More would not stay in registers.
const MOST_PRELOADS: usize = 8;

pub(super) fn of_layer(recurrence: &Recurrence<'_>, outer: Loop) -> Vec<Preload> {
    let all = recurrence.tabled().flat_map(|reader| {
        let key = &reader.keys[outer.key];
        let is_index = key.range.is_some() && is_integer(&key.param.ty);
        reader.found.places.iter().filter_map(move |place| {
            let added = place.index.as_ref().and_then(|index| shift(index, key.id));
            let added = added.filter(|added| is_near(*added) && is_index);
            Some(Preload { data: recurrence.shared(reader, &place.data)?, added })
        })
    });
    first_few(all)
}

/// Only what lies behind a pointer: the body's closure holds a slice itself.
pub(super) fn of_front(recurrence: &Recurrence<'_>) -> Vec<Preload> {
    let all = recurrence.tabled().flat_map(|reader| {
        reader.found.places.iter().filter_map(|place| recurrence.shared(reader, &place.data))
    });
    let is_held = |data: &Data| {
        let (Root::Param(param), []) = (&data.root, &data.fields[..]) else { return false };
        let target = as_reference(&recurrence.entry().function.params[*param].ty)
            .map(|ty| bare_type(&ty.elem));
        !target.is_some_and(|ty| matches!(ty, Type::Path(_)) && !is_named(ty, &["str"]))
    };
    first_few(all.filter(|data| !is_held(data)).map(|data| Preload { data, added: None }))
}

/// The items of lists that a stencil's cell reads near its keys.
pub(super) fn of_cell(
    recurrence: &Recurrence<'_>,
    preloads: &[Preload],
    loops: [Loop; 2],
) -> Vec<Letter> {
    let is_at_hand = |data: &Data| {
        let params = &recurrence.entry().function.params;
        preloads.iter().any(|each| each.data == *data)
            || matches!((&data.root, &data.fields[..]), (Root::Param(param), []) if is_slice(&params[*param].ty))
    };
    let mut letters = Vec::new();
    for (reader, (axis, of)) in
        recurrence.tabled().flat_map(|reader| repeat(reader).zip(loops.into_iter().enumerate()))
    {
        let key = &reader.keys[of.key];
        for place in reader.found.places.iter().filter(|_| is_integer(&key.param.ty)) {
            let data = recurrence.shared(reader, &place.data).filter(is_at_hand);
            let added = place
                .index
                .as_ref()
                .and_then(|index| shift(index, key.id))
                .filter(|&added| is_near(added));
            let letter = data.zip(added).map(|(data, added)| Letter { data, axis, added });
            letters.extend(letter.filter(|letter| !letters.contains(letter)));
        }
    }
    letters.truncate(MOST_PRELOADS);
    letters
}

fn is_near(added: i64) -> bool {
    usize::try_from(added.abs()).is_ok_and(|distance| distance <= LONGEST_OFFSET)
}

/// A name in capitals may be a constant, which needs none, so those come last.
fn first_few(all: impl Iterator<Item = Preload>) -> Vec<Preload> {
    let mut few = Vec::new();
    for next in all {
        if !few.contains(&next) {
            few.push(next);
        }
    }
    few.sort_by_key(|each| matches!(&each.data.root, Root::Local(name) if name.to_string().starts_with(char::is_uppercase)));
    few.truncate(MOST_PRELOADS);
    few
}
