//! The data that all the cells of a layer or a front share.

use quote::quote;
use syn::Type;

use super::decisions::{Loop, Preload};
use super::reach::shift;
use crate::analysis::recurrence::{Member, Recurrence};
use crate::input::Home;
use crate::input::function::Param;
use crate::input::types::{as_reference, bare_type, borrows, is_integer, is_named, is_surely_copy};
use crate::limits::LONGEST_OFFSET;
use crate::tokens::renamed;
use crate::walk::findings::{Data, Root, Usage};

/// More would not stay in registers.
const MOST_PRELOADS: usize = 8;
const MOST_COPIES: usize = 16;

pub(super) fn of_layer(recurrence: &Recurrence<'_>, outer: Loop) -> Vec<Preload> {
    let is_near =
        |added: &i64| usize::try_from(added.abs()).is_ok_and(|distance| distance <= LONGEST_OFFSET);
    let all = recurrence.tabled().flat_map(|reader| {
        let key = &reader.keys[outer.key];
        let is_index = key.range.is_some() && is_integer(&key.param.ty);
        reader.found.places.iter().filter_map(move |place| {
            let added = place.index.as_ref().and_then(|index| shift(index, key.id));
            let added = added.filter(|added| is_near(added) && is_index);
            Some(Preload { data: recurrence.shared(reader, &place.data)?, added })
        })
    });
    first_few(all, MOST_PRELOADS)
}

/// What a front copies: lists and locals that lie behind a pointer.
pub(super) fn of_front(recurrence: &Recurrence<'_>) -> Vec<(Data, Usage)> {
    let result = &recurrence.entry().function.result;
    // A result must not borrow from a copy. Code with the attribute may hide a lifetime, and compiles.
    if borrows(result) || !(recurrence.home == Home::Block || is_surely_copy(result)) {
        return Vec::new();
    }
    let all = recurrence.tabled().flat_map(|reader| {
        let places = reader.found.places.iter().filter(|place| place.usage != Usage::Other);
        places.filter_map(|place| Some((recurrence.shared(reader, &place.data)?, place.usage)))
    });
    first_few(all.filter(|(data, _)| is_worth_copying(recurrence.entry(), data)), MOST_COPIES)
}

fn is_worth_copying(entry: &Member<'_>, data: &Data) -> bool {
    let Root::Param(param) = data.root else { return true };
    let Param { pat, ty, .. } = &entry.function.params[param];
    let fields = &data.fields;
    if fields.is_empty() {
        let target = as_reference(ty).map(|ty| bare_type(&ty.elem));
        return target.is_some_and(|ty| matches!(ty, Type::Path(_)) && !is_named(ty, &["str"]));
    }
    // The field of a packed struct cannot be borrowed, so the function must show that it can.
    let ends = entry.function.options.ranges.iter().map(|range| &range.end);
    let (body, length) = (&entry.function.body, quote!(#pat #(.#fields)* .len()));
    let text = |tokens| renamed(tokens, &|_| None);
    text(quote!(#(#ends)* #body)).contains(&text(length))
}

fn first_few<T: PartialEq>(all: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    let mut few = Vec::new();
    for next in all {
        if !few.contains(&next) && few.len() < most {
            few.push(next);
        }
    }
    few
}
