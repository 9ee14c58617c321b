//! Two keys that every call moves by constants: the offsets, and what to tell the optimiser.

use quote::ToTokens;
use syn::{BinOp, Expr};

use super::decisions::{Fronts, Hint, IndexedSlice, Loop, Margins, Offset, Preload, Stencil};
use super::preloads;
use super::reach::{Move, mentions, shift};
use crate::analysis::key::Key;
use crate::analysis::recurrence::{Member, Recurrence};
use crate::input::Home;
use crate::input::types::{SIGNED, UNSIGNED, is_named, is_slice, like_field};
use crate::limits::LONGEST_OFFSET;
use crate::tokens::{bare, variables};
use crate::walk::findings::Root;
use crate::walk::term::{Term, cases};

/// Where `call` lands in a plane, if that is a constant and near.
pub(super) fn offset(call: &Move<'_>, loops: &[Loop]) -> Option<Offset> {
    let back = |each: &Loop| {
        let reach =
            call.reaches[each.key].filter(|reach| reach.distance() <= Some(LONGEST_OFFSET))?;
        Some(if each.descends() { reach.constant()? } else { -reach.constant()? })
    };
    Some(Offset { x: back(loops.first()?)?, y: back(loops.get(1)?)? })
}

pub(super) fn of(
    recurrence: &Recurrence<'_>,
    calls: &[Move<'_>],
    loops: &[Loop],
) -> Option<Stencil> {
    let [x, y] = *loops else { return None };
    if calls.is_empty() || !loops.iter().all(|of| recurrence.entry().keys[of.key].range.is_some()) {
        return None;
    }
    let mut offsets: Vec<_> =
        calls.iter().map(|call| offset(call, loops)).collect::<Option<_>>()?;
    offsets.sort_unstable();
    offsets.dedup();

    let most = |reach: &dyn Fn(&Offset) -> i64| offsets.iter().map(reach).fold(0, i64::max);
    let is_diagonal = offsets.iter().any(|offset| offset.x == 0);
    let depth = most(&|offset| offset.x + i64::from(is_diagonal) * offset.y);
    let margins = Margins {
        x_back: most(&|offset| offset.x),
        y_back: most(&|offset| offset.y),
        y_ahead: most(&|offset| -offset.y),
    };
    let preloads = preloads::of_front(recurrence);
    let hints = [
        hint(recurrence, &preloads, x, if x.descends() { margins.x_back } else { 0 }),
        hint(recurrence, &preloads, y, if y.descends() { margins.y_back } else { margins.y_ahead }),
    ];
    let letters = preloads::of_cell(recurrence, &preloads, [x, y]);
    let fronts = if is_diagonal { Fronts::Diagonals } else { Fronts::Rows };
    Some(Stencil { offsets, fronts, depth, margins, hints, preloads, letters, is_split: false })
}

/// Whether the result is several values of one type that is sure to be `Clone`. A `where` clause,
/// here or on an `impl` that the macro cannot see, may promise that of the whole result alone.
pub(super) fn has_like_fields(recurrence: &Recurrence<'_>) -> bool {
    let function = recurrence.entry().function;
    let has_no_clause = recurrence.home == Home::Free && function.generics.where_clause.is_none();
    let primitives = [&SIGNED[..], &UNSIGNED, &["f32", "f64", "char"]].concat();
    // A few bytes are often handled as one word, which splitting would take apart.
    let field =
        like_field(&function.result).filter(|field| !is_named(field, &["u8", "i8", "bool"]));
    field.is_some_and(|field| has_no_clause || is_named(field, &primitives))
}

/// Whether the body indexes one piece of data by every key with a range.
pub(super) fn reads_a_grid(entry: &Member<'_>) -> bool {
    let uses = |indices: &[Term], key: &Key| indices.iter().any(|index| mentions(index, key.id));
    let mut lookups = entry.found.lookups.iter().flat_map(|lookup| cases(&lookup.indices));
    lookups.any(|indices| entry.keys.iter().all(|key| key.range.is_none() || uses(&indices, key)))
}

/// `above` is the most that a call adds to the loop's key.
fn hint(recurrence: &Recurrence<'_>, preloads: &[Preload], of: Loop, above: i64) -> Hint {
    let entry = recurrence.entry();
    let key = &entry.keys[of.key];
    let repeats_range = key.range.as_ref().is_some_and(|range| {
        let is_repeatable = |end| is_a_reading(end) && borrows_nothing_more(recurrence, end);
        key.over.is_empty() && is_repeatable(&range.start) && is_repeatable(&range.end)
    });
    let lookups = recurrence
        .tabled()
        .flat_map(|member| member.found.lookups.iter().map(move |lookup| (member, lookup)));
    let indexed = lookups.filter_map(|(member, lookup)| {
        let data = recurrence.shared(member, lookup.data.as_ref()?)?;
        let added = cases(&lookup.indices)
            .iter()
            .filter_map(|indices| shift(indices.last()?, member.keys[of.key].id))
            .max()?;
        is_named(&key.param.ty, &["usize"]).then_some((data, added))
    });
    let slices = indexed.filter_map(|(data, added)| {
        let is_sure = data.fields.is_empty()
            && matches!(data.root, Root::Param(param) if is_slice(&entry.function.params[param].ty));
        let is_loaded = preloads.iter().any(|each| each.data == data);
        (is_sure || is_loaded).then_some((IndexedSlice { data, is_sure, closed: added < above }, added))
    });
    let farthest = slices.max_by_key(|(slice, added)| (*added, slice.is_sure));
    let slice = farthest.filter(|&(_, added)| added <= above).map(|(slice, _)| slice);
    Hint { repeats_range, slice }
}

/// In `capture!`, a local that only a range reads must stay free.
fn borrows_nothing_more(recurrence: &Recurrence<'_>, end: &Expr) -> bool {
    let is_read = |name: &syn::Ident| {
        name.to_string().starts_with(char::is_uppercase)
            || ["as", "usize"].iter().any(|word| name == word)
            || recurrence.tabled().any(|member| member.found.free_names.contains(name))
    };
    recurrence.home != Home::Block || variables(end.to_token_stream()).iter().all(is_read)
}

/// Whether `expr` only reads variables and lengths, so that writing it again costs and changes nothing.
fn is_a_reading(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Lit(_) | Expr::Path(_) => true,
        Expr::Field(field) => is_a_reading(&field.base),
        Expr::Cast(cast) => is_a_reading(&cast.expr),
        Expr::Unary(unary) => is_a_reading(&unary.expr),
        Expr::Index(index) => is_a_reading(&index.expr) && is_a_reading(&index.index),
        Expr::MethodCall(call) => {
            call.method == "len" && call.args.is_empty() && is_a_reading(&call.receiver)
        }
        Expr::Binary(binary) => {
            matches!(binary.op, BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_))
                && is_a_reading(&binary.left)
                && is_a_reading(&binary.right)
        }
        _ => false,
    }
}
