//! Coupled tables: which states can be the lanes of one cell, and in what order those run.

use syn::Type;

use super::decisions::{Lanes, Loop, Turns};
use super::reach::Move;
use super::variants::names_a_variant;
use crate::analysis::recurrence::{Member, Recurrence};
use crate::input::Home;
use crate::input::types::{bare_type, has_impl_trait, inside_option, is_named};

/// The runtime has the same limit, for types that only rustc can count.
const MOST_LANES: usize = 8;

/// Each level multiplies the code by the number of calls that stay in the cell.
const MOST_COPIES: usize = 8;

/// A release build takes time for each copy of a call, even one that it then finds dead.
const MOST_CALLS_IN_A_LANE: usize = 60;
const MOST_CALLS_IN_A_CELL: usize = 160;
/// Those of the other members are found dead at once.
const MOST_CALLS_IN_AN_ORDERED_GROUP: usize = 256;

/// The lanes of `keys`, or of a group's members. `calls` must leave those keys alone.
pub(super) fn of(recurrence: &Recurrence<'_>, keys: &[usize], calls: &[Move<'_>]) -> Lanes {
    let staying: Vec<_> = calls.iter().filter(|call| call.may_stay()).collect();
    let mut order = Vec::new();
    let is_ready = |order: &[usize], member: &usize| {
        !order.contains(member)
            && staying
                .iter()
                .all(|call| call.members.0 != *member || order.contains(&call.members.1))
    };
    while let Some(next) = (0..recurrence.in_table.len()).find(|member| is_ready(&order, member)) {
        order.push(next);
    }
    let mut texts: Vec<_> = staying.iter().map(|call| call.text.to_owned()).collect();
    texts.dedup();
    let (all_sites, staying_sites) = (sites(calls).max(1), sites(staying.iter().copied()));
    let (turns, copies) = match staying_sites {
        0 => (Turns::InOrder(Vec::new()), 1),
        _ if order.len() == recurrence.in_table.len() => (Turns::InOrder(order), 1),
        _ => on_demand(all_sites, staying_sites),
    };
    let keys = keys.iter().map(|&key| Loop::over(&recurrence.entry().keys, key, false)).collect();
    let most_calls = match turns {
        Turns::InOrder(_) if recurrence.in_table.len() > 1 => MOST_CALLS_IN_AN_ORDERED_GROUP,
        _ => MOST_CALLS_IN_A_CELL,
    };
    let most_unrolled = most_calls / (copies * all_sites);
    Lanes { keys, staying: texts, turns, most_unrolled }
}

/// As many levels as can be afforded, and the copies of the body that those make.
fn on_demand(all_sites: usize, staying_sites: usize) -> (Turns, usize) {
    let copies = |levels| (0..levels).fold(0, |inner, _| 1 + staying_sites * inner);
    let wanted = if staying_sites > 1 && copies(3) <= MOST_COPIES { 3 } else { 2 };
    let fits = |&levels: &usize| copies(levels) * all_sites <= MOST_CALLS_IN_A_LANE;
    let levels = (1..=wanted).rfind(fits).unwrap_or(1);
    (Turns::OnDemand { levels }, copies(levels))
}

/// How many calls are written. One that has several cases is still one piece of code.
fn sites<'a>(calls: impl IntoIterator<Item = &'a Move<'a>>) -> usize {
    let mut texts: Vec<_> = calls.into_iter().map(|call| call.text.as_ptr()).collect();
    texts.dedup();
    texts.len()
}

/// Layers that may stray copy the whole body into each of its calls, so only a small cell's do.
pub(super) fn fit_strays(
    lanes: &mut Lanes,
    may_stray: &mut bool,
    count: usize,
    calls: &[Move<'_>],
) {
    let sites = sites(calls).max(1);
    let most_unrolled = lanes.most_unrolled.min(MOST_CALLS_IN_A_CELL / sites) / (1 + sites);
    *may_stray &= count <= most_unrolled;
    if *may_stray {
        lanes.most_unrolled = most_unrolled;
    }
}

/// The keys without a range, if they may be few enough, and their number is a constant.
pub(super) fn finite_keys(
    recurrence: &Recurrence<'_>,
    enums: Option<&[(String, usize)]>,
) -> Option<Vec<usize>> {
    let entry = recurrence.entry();
    let keys: Vec<_> =
        (0..entry.keys.len()).filter(|&key| entry.keys[key].range.is_none()).collect();
    let count = |name: &syn::Ident| match enums {
        Some(enums) => enums.iter().find(|(known, _)| name == known).map(|&(_, count)| count),
        None => is_concrete(recurrence, name).then_some(1),
    };
    let mut counts = keys.iter().map(|&key| least_values(&entry.keys[key].param.ty, &count));
    let values = counts.try_fold(1usize, |all, each| all.checked_mul(each?))?;
    let is_in_a_range =
        entry.keys.iter().any(|key| key.over.iter().any(|over| keys.contains(over)));
    let is_fit = values <= MOST_LANES && !is_in_a_range && !has_impl_trait(&entry.function.result);
    (is_fit && !keys.is_empty()).then_some(keys)
}

/// How many values `ty` has at least. `None` if it may be generic.
fn least_values(ty: &Type, count: &impl Fn(&syn::Ident) -> Option<usize>) -> Option<usize> {
    match (bare_type(ty), inside_option(ty)) {
        (_, Some(some)) => least_values(some, count)?.checked_add(1),
        (Type::Tuple(tuple), _) => tuple
            .elems
            .iter()
            .try_fold(1usize, |all, field| all.checked_mul(least_values(field, count)?)),
        _ if is_named(ty, &["bool"]) => Some(2),
        _ if is_named(ty, &["u8", "i8"]) => Some(256),
        (Type::Path(path), _) if path.qself.is_none() => {
            let segments = &path.path.segments;
            // `T::State` is as generic as `T`; modules are in lower case.
            let is_module = |name: &syn::Ident| name.to_string().starts_with(char::is_lowercase);
            let in_modules = segments.iter().rev().skip(1).all(|segment| is_module(&segment.ident));
            let is_plain = segments.iter().all(|segment| segment.arguments.is_none());
            count(&segments.last().filter(|_| in_modules && is_plain)?.ident)
        }
        _ => None,
    }
}

/// The macro cannot see the generics of an `impl` around it, so there it wants to see a variant.
fn is_concrete(recurrence: &Recurrence<'_>, name: &syn::Ident) -> bool {
    let Member { function, .. } = recurrence.entry();
    name != "Self"
        && !function.generic_names().contains(&name)
        && (recurrence.home == Home::Free || names_a_variant(&function.body, name))
}
