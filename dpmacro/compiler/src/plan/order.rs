//! A loop order in which every call's cell comes before its caller's.

use super::decisions::Loop;
use super::reach::{Move, Reach};
use crate::analysis::key::{Key, can_follow, ordered};

pub(super) struct Order<'a> {
    /// Outermost first.
    pub(super) loops: Vec<Loop>,
    /// A call that the loops cannot serve, if there is one.
    pub(super) unserved: Option<&'a str>,
}

/// An argument that cannot be read is taken to go the way that the other calls show. Where they show none, a key takes
/// its `leaning`, if it has one: whether to descend.
pub(super) fn choose<'a>(
    keys: &[Key],
    calls: &[Move<'a>],
    leaning: &dyn Fn(usize) -> Option<bool>,
) -> Order<'a> {
    let mut loops: Vec<Loop> = Vec::new();
    // The calls that may still land in the caller's own iteration of every loop so far.
    let mut pending: Vec<&Move<'_>> = calls.iter().collect();
    while !pending.is_empty() {
        let placed: Vec<_> = loops.iter().map(|each| each.key).collect();
        let open = (0..keys.len()).filter(|&key| can_follow(keys, &placed, key));
        let candidates = open.filter_map(|key| {
            let reaches: Vec<_> = pending.iter().filter_map(|call| call.reaches[key]).collect();
            let is_read = reaches.len() == pending.len();
            let lean = leaning(key).filter(|_| reaches.is_empty());
            let descending = lean == Some(true) || reaches.iter().any(|reach| reach.most > 0);
            let moves = lean.is_some() || reaches.iter().any(|reach| *reach != Reach::STILL);
            let is_needed = moves || is_read && keys.iter().any(|other| other.over.contains(&key));
            // A bounded reach keeps few layers, and calls that surely move leave layers independent.
            let is_bounded = reaches.iter().all(|reach| reach.distance().is_some());
            let served = reaches.iter().filter(|reach| !reach.may_stay()).count();
            let merit = (
                is_read,
                moves,
                keys[key].range.is_some(),
                is_bounded,
                served,
                std::cmp::Reverse(key),
            );
            let agree = !(descending && reaches.iter().any(|reach| reach.least < 0));
            (is_needed && agree).then_some((merit, Loop::over(keys, key, descending)))
        });
        if let Some((_, best)) = candidates.max_by_key(|(merit, _)| *merit) {
            pending.retain(|call| call.reaches[best.key].is_none_or(Reach::may_stay));
            loops.push(best);
        } else {
            // `room - weight` may be `room`, but is taken not to be.
            let before = pending.len();
            pending
                .retain(|call| placed.iter().all(|&key| call.reaches[key] == Some(Reach::STILL)));
            if pending.len() == before {
                break;
            }
        }
    }
    // The innermost loop should be a long one, so `Finite` keys go outside those with ranges.
    let by_range =
        |ranged: bool| (0..keys.len()).filter(move |&key| keys[key].range.is_some() == ranged);
    let all = ordered(
        keys,
        loops.iter().map(|each| each.key).collect(),
        by_range(false).chain(by_range(true)),
    );
    let rest: Vec<_> = all[loops.len()..]
        .iter()
        .map(|&key| Loop::over(keys, key, leaning(key) == Some(true)))
        .collect();
    loops.extend(rest);
    // If all can be read, the one at fault goes against the first.
    let unread = pending.iter().find(|call| call.reaches.contains(&None));
    let opposed = pending.iter().find(|call| are_opposed(pending[0], call));
    Order { loops, unserved: unread.or(opposed).or(pending.first()).map(|call| call.text) }
}

/// Whether the direction of loop `at` is a guess: calls that may stay in the loops around it move its key, but none
/// in a way that can be read.
pub(super) fn is_guessed(loops: &[Loop], at: usize, calls: &[Move<'_>]) -> bool {
    let may_stay = |call: &&Move<'_>| {
        loops[..at].iter().all(|of| call.reaches[of.key].is_none_or(Reach::may_stay))
    };
    let mut moves = calls
        .iter()
        .filter(may_stay)
        .map(|call| call.reaches[loops[at].key])
        .filter(|&reach| reach != Some(Reach::STILL))
        .peekable();
    moves.peek().is_some() && moves.all(|reach| reach.is_none())
}

fn are_opposed(a: &Move<'_>, b: &Move<'_>) -> bool {
    let mut both = a.reaches.iter().zip(&b.reaches).filter_map(|(a, b)| a.zip(*b));
    both.any(|(a, b)| a.least.min(b.least) < 0 && a.most.max(b.most) > 0)
}
