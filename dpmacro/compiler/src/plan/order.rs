//! A loop order in which every call's cell comes before its caller's.

use super::decisions::Loop;
use super::reach::{Reach, Reaches};
use crate::analysis::key::{Key, can_follow, ordered};

pub(super) struct Order {
    /// Outermost first.
    pub(super) loops: Vec<Loop>,
    pub(super) serves_every_call: bool,
}

pub(super) fn choose(keys: &[Key], calls: &[Reaches]) -> Order {
    let mut loops: Vec<Loop> = Vec::new();
    // The calls that may still land in the caller's own iteration of every loop so far.
    let mut pending: Vec<&Reaches> = calls.iter().collect();
    while !pending.is_empty() {
        let placed: Vec<_> = loops.iter().map(|each| each.key).collect();
        let open = (0..keys.len()).filter(|&key| can_follow(keys, &placed, key));
        let candidates = open.filter_map(|key| {
            let reaches: Vec<_> = pending.iter().map(|call| call[key]).collect::<Option<_>>()?;
            let descending = reaches.iter().any(|reach| reach.most > 0);
            let moves = reaches.iter().any(|reach| *reach != Reach::STILL);
            let is_needed = moves || keys.iter().any(|other| other.over.contains(&key));
            // A bounded reach keeps few layers, and calls that surely move leave layers independent.
            let is_bounded = reaches.iter().all(|reach| reach.distance().is_some());
            let served = reaches.iter().filter(|reach| !reach.may_stay()).count();
            let merit =
                (moves, keys[key].range.is_some(), is_bounded, served, std::cmp::Reverse(key));
            let agree = !(descending && reaches.iter().any(|reach| reach.least < 0));
            (is_needed && agree).then_some((merit, Loop::over(keys, key, descending)))
        });
        if let Some((_, best)) = candidates.max_by_key(|(merit, _)| *merit) {
            pending.retain(|call| call[best.key].is_some_and(Reach::may_stay));
            loops.push(best);
        } else {
            // `room - weight` may be `room`, but is taken not to be.
            let before = pending.len();
            pending.retain(|call| placed.iter().all(|&key| call[key] == Some(Reach::STILL)));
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
    let rest: Vec<_> = all[loops.len()..].iter().map(|&key| Loop::over(keys, key, false)).collect();
    loops.extend(rest);
    Order { loops, serves_every_call: pending.is_empty() }
}
