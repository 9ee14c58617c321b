//! The keys in the ranges that the recursion is not expected to reach, and that a sweep leaves out. The
//! fallback catches a panic on such a key, but not a hang. A key that is left out is still solved if it is read.

use quote::ToTokens;

use super::decisions::{Interval, Narrowing, Start};
use super::reach::{Move, Reach};
use crate::analysis::recurrence::{Member, Recurrence, Role};
use crate::walk::findings::{Evidence, Opening};

pub(super) fn of(
    recurrence: &Recurrence<'_>,
    calls: &[Move<'_>],
    wants_threads: bool,
) -> Narrowing {
    let keys = &recurrence.entry().keys;
    let ranged = || (0..keys.len()).filter(|&key| keys[key].range.is_some());
    let mut pairs = ranged().flat_map(|left| ranged().map(move |right| [left, right]));
    Narrowing {
        starts: ranged().filter_map(|key| start(recurrence, calls, key)).collect(),
        interval: pairs.find_map(|ends| interval(recurrence, calls, ends, wants_threads)),
    }
}

/// Whether some call moves `key` up, and whether some moves it down, as far as can be read.
fn ways(calls: &[Move<'_>], key: usize) -> (bool, bool) {
    let mut reaches = calls.iter().filter_map(|call| call.reaches[key]);
    (reaches.clone().any(|reach| reach.most > 0), reaches.any(|reach| reach.least < 0))
}

fn interval(
    recurrence: &Recurrence<'_>,
    calls: &[Move<'_>],
    [left, right]: [usize; 2],
    wants_threads: bool,
) -> Option<Interval> {
    let [first, last] = [left, right].map(|key| &recurrence.entry().keys[key]);
    let types = [first, last].map(|key| key.param.ty.to_token_stream().to_string());
    let is_square = types[0] == types[1] && first.over.is_empty() && last.over.is_empty();
    (is_square && ways(calls, left) == (true, false) && ways(calls, right) == (false, true))
        .then_some(())?;
    // A path over a grid may move its keys in the same ways, and pass the diagonal.
    let found = recurrence.tabled().flat_map(|member| {
        let ends = [left, right].map(|key| member.keys[key].id);
        member.found.spans.iter().filter_map(move |span| match span.evidence {
            Evidence::Equality(added) if span.ends == [ends[1], ends[0]] => {
                Some(Evidence::Equality(-added))
            }
            evidence => (span.ends == ends || span.ends == [ends[1], ends[0]]).then_some(evidence),
        })
    });
    let found: Vec<_> = found.collect();
    let lengths = found
        .iter()
        .filter_map(|each| if let Evidence::Equality(len) = each { Some(*len) } else { None });
    let is_guarded = found.contains(&Evidence::Inequality);
    let shortest = lengths.min().filter(|_| !is_guarded).and_then(|len| usize::try_from(len).ok());
    // Threads share out only a rectangle's diagonals.
    let stays_whole = found.is_empty() || is_guarded && wants_threads;
    (!stays_whole).then(|| Interval { left, right, shortest: shortest.unwrap_or(0) })
}

fn start(recurrence: &Recurrence<'_>, calls: &[Move<'_>], key: usize) -> Option<Start> {
    let (calls_go_up, calls_go_down) = ways(calls, key);
    let step = calls
        .iter()
        .try_fold(0, |most, call| Some(call.reaches[key].and_then(Reach::distance)?.max(most)));
    (calls_go_up != calls_go_down || !calls_go_up && step.is_none()).then_some(())?;
    let bases: Vec<_> = recurrence
        .tabled()
        .map(|member| farthest(member, key, step.unwrap_or(1), calls_go_up))
        .collect::<Option<_>>()?;
    let text = |base: &Opening| (base.value.to_token_stream().to_string(), base.added);
    let (entry, (opening, base)) = (recurrence.entry(), bases[0]);
    let range = entry.keys[key].range.as_ref()?;
    // A call of any length may pass the base case. Then only a key or two are left out, which are cheap to read.
    let is_few = range.start.to_token_stream().to_string() == "0"
        && base.value.is_none()
        && (1..=2).contains(&base.added);
    (step.is_some() || is_few && entry.keys.len() == 1 && !calls_go_up).then_some(())?;
    let is_written = match (&base.value, calls_go_up) {
        (None, false) => range.start.to_token_stream().to_string() == base.added.to_string(),
        (_, true) => range.closed && text(base) == (range.end.to_token_stream().to_string(), 0),
        _ => false,
    };
    (bases.iter().all(|other| text(other.1) == text(base)) && !is_written).then_some(Start {
        key,
        opening,
        calls_go_up,
    })
}

/// The last of `member`'s openings that calls of up to `step` come to, if they cannot pass it; with its place.
fn farthest<'a>(
    member: &'a Member<'_>,
    key: usize,
    step: usize,
    calls_go_up: bool,
) -> Option<(usize, &'a Opening)> {
    let is_fixed = |each: &Opening| {
        each.param.is_none_or(|param| matches!(member.roles[param], Role::Context(_)))
    };
    let all = member.found.openings.iter().enumerate();
    let mut own: Vec<_> =
        all.filter(|(_, each)| each.key == member.keys[key].id && is_fixed(each)).collect();
    if own.iter().any(|(_, each)| each.value.is_none()) {
        own.retain(|(_, each)| each.value.is_none());
    }
    own.sort_by_key(|(_, each)| if calls_go_up { -each.added } else { each.added });
    let (first, value) =
        (own.first()?.1, |each: &Opening| each.value.to_token_stream().to_string());
    let is_in_run =
        |(at, (_, each)): (u64, &(usize, &Opening))| each.added.abs_diff(first.added) == at;
    let is_wall = own.iter().all(|(_, each)| value(each) == value(first))
        && (0..).zip(own.get(..step)?).all(is_in_run);
    is_wall.then(|| own[0])
}
