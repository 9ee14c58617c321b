//! The loops and the schedule of a recurrence with `monotone!`, which follow from its shape.

use proc_macro2::TokenStream;
use syn::Result;

use super::decisions::{Guidance, Loop, RowReach};
use super::order;
use super::reach::{self, Move, Reach};
use super::schedule::MOST_LAYERS;
use crate::analysis::key::Key;
use crate::analysis::recurrence::{Member, Recurrence, Role};
use crate::tokens::refuse;
use crate::walk::findings::MarkerKind;
use crate::walk::term::{DEPTH, KeyId, Op, Term};

pub(super) struct Arrangement {
    pub(super) loops: Vec<Loop>,
    pub(super) guidance: Guidance,
    pub(super) row_reach: RowReach,
}

/// `None` if there is no such marker.
pub(super) fn arrange(recurrence: &Recurrence<'_>) -> Result<Option<Arrangement>> {
    let Some((_, marker)) = recurrence.markers_of(MarkerKind::Monotone).next() else {
        return Ok(None);
    };
    let shape = Shape {
        keys: &recurrence.entry().keys,
        calls: reach::of_calls(recurrence),
        marker: &marker.name,
    };
    let candidates = shape.check_candidates(recurrence);
    // Intervals by their length have advice of their own.
    match shape.scanned_keys()[..] {
        [along] => candidates.and_then(|()| shape.in_rows(along)),
        _ => shape.intervals().and_then(|found| candidates.map(|()| found)),
    }
    .map(Some)
}

/// Whether `term` is the same for every state.
fn is_fixed(term: &Term, entry: &Member<'_>, depth: u32) -> bool {
    match term {
        Term::Int(_) | Term::Fixed => true,
        Term::Key(KeyId { param, .. }) | Term::Within(param) => {
            matches!(entry.roles.get(*param), Some(Role::Context(_)))
        }
        Term::Pair(Op::Between | Op::Candidate, _) => false,
        Term::Pair(_, pair) => {
            depth > 0 && is_fixed(&pair.0, entry, depth - 1) && is_fixed(&pair.1, entry, depth - 1)
        }
        _ => false,
    }
}

/// Whether `term` is a chain's variable, give or take a constant, and perhaps clamped.
fn is_candidate(term: &Term, entry: &Member<'_>, depth: u32) -> bool {
    let (Term::Pair(op, pair), Some(depth)) = (term, depth.checked_sub(1)) else { return false };
    let [a, b] = [&pair.0, &pair.1].map(|side| is_candidate(side, entry, depth));
    match op {
        Op::Candidate => true,
        Op::Add => a && is_fixed(&pair.1, entry, depth) || b && is_fixed(&pair.0, entry, depth),
        Op::Sub => a && is_fixed(&pair.1, entry, depth),
        Op::Min => a && (is_fixed(&pair.1, entry, depth) || matches!(pair.1, Term::Unknown)),
        Op::Either => a && b,
        _ => false,
    }
}

struct Shape<'a> {
    keys: &'a [Key],
    calls: Vec<Move<'a>>,
    /// For errors to point at.
    marker: &'a TokenStream,
}

impl Shape<'_> {
    /// The keys that the chains' calls run along. If those cannot be read, the last with a range.
    fn scanned_keys(&self) -> Vec<usize> {
        let chained = || self.calls.iter().filter(|call| call.in_monotone);
        let all = 0..self.keys.len();
        let scans = |key: usize, call: &Move<'_>| {
            call.scans[key]
                && call.reaches[key].and_then(Reach::distance).is_none_or(|distance| distance > 1)
        };
        let scanned: Vec<_> =
            all.clone().filter(|&key| chained().any(|call| scans(key, call))).collect();
        let ranged = all.filter(|&key| self.keys[key].range.is_some());
        let varies = |&key: &usize| {
            chained().any(|call| call.reaches[key].and_then(Reach::constant).is_none())
        };
        let likely = ranged.clone().rfind(varies).or(ranged.clone().next_back());
        if scanned.is_empty() { likely.into_iter().collect() } else { scanned }
    }

    /// The calls that leave their cell, as if they left `ignored` keys alone.
    fn moving(&self, ignored: &[usize]) -> Vec<Move<'_>> {
        let calls = self.calls.iter().map(|call| call.clone().without(ignored));
        calls.filter(|call| !call.is_still()).collect()
    }

    fn intervals(&self) -> Result<Arrangement> {
        let calls = self.moving(&[]);
        let order = order::choose(self.keys, &calls, &|_| None);
        let is_planar = self.keys.iter().all(|key| key.range.is_some()) && order.unserved.is_none();
        if !(is_planar && matches!(order.loops[..], [x, y] if x.descends() != y.descends())) {
            refuse!(
                self.marker,
                "this chain's calls run along several keys, which `monotone!` can follow only for intervals; let the function's only keys be the two ends, as in `f(l, k) + f(k, r)`"
            );
        }
        Ok(Arrangement { loops: order.loops, guidance: Guidance::Knuth, row_reach: RowReach::Back })
    }

    /// With `along` as the innermost key.
    fn in_rows(&self, along: usize) -> Result<Arrangement> {
        let name = self.keys[along].param.label();
        if let Some(inner) = self.keys.iter().find(|key| key.over.contains(&along)) {
            refuse!(
                self.marker,
                "`monotone!` runs along `{name}`, so the range of `{}` cannot depend on that; give it a range of its own",
                inner.param.label()
            );
        }
        let across = self.moving(&[along]);
        let mut order = order::choose(self.keys, &across, &|_| None);
        if let Some(call) = order.unserved {
            refuse!(
                self.marker,
                "`monotone!` fills each row of `{name}` before the next, and no order of the other keys is known to serve `{call}`; move each of those one way, or write a function of a group for each of its values"
            );
        }
        order.loops.retain(|of| of.key != along);
        let moving = self.moving(&[]);
        let back = order.loops.first().and_then(|outer| {
            let distance = |call: &Move<'_>| {
                call.reaches[outer.key].filter(|reach| !reach.may_stay())?.distance()
            };
            moving.iter().try_fold(1, |most, call| Some(distance(call)?.max(most)))
        });
        let guidance = match back.filter(|&back| back <= MOST_LAYERS) {
            Some(back) => Guidance::Halving { back },
            None => Guidance::Trials { descends: self.row_descends(along)? },
        };
        order.loops.push(Loop::over(
            self.keys,
            along,
            guidance == Guidance::Trials { descends: true },
        ));
        let row_reach = self.row_reach(along, guidance == Guidance::Trials { descends: true });
        Ok(Arrangement { loops: order.loops, guidance, row_reach })
    }

    /// A call that cannot be read is taken to go the way of the others, or else back.
    fn row_reach(&self, along: usize, descends: bool) -> RowReach {
        let mut reaches = self.calls.iter().filter_map(|call| call.reaches[along]);
        let rises = reaches.clone().any(|reach| reach.most > 0);
        match (rises, reaches.any(|reach| reach.least < 0)) {
            (true, true) => RowReach::BothWays,
            (true, false) if !descends => RowReach::Ahead,
            (false, true) if descends => RowReach::Ahead,
            _ => RowReach::Back,
        }
    }

    /// The user vouches for the order of the keys. A variable that is a length, say, runs the other way, and
    /// means another key in each state.
    fn check_candidates(&self, recurrence: &Recurrence<'_>) -> Result<()> {
        let has = |term: &Term, wanted: fn(&Term) -> bool| {
            term.find(DEPTH, &|part| wanted(part).then_some(())).is_some()
        };
        for call in &self.calls {
            let caller = &recurrence.members[recurrence.in_table[call.members.0]];
            let is_variable = |part: &Term| matches!(part, Term::Pair(Op::Candidate, _));
            let (varying, others): (Vec<_>, Vec<_>) =
                call.terms.iter().partition(|term| has(term, is_variable));
            let may_hide_it = call.in_monotone
                && varying.is_empty()
                && others.iter().any(|term| has(term, |part| matches!(part, Term::Unknown)));
            if may_hide_it || !varying.iter().all(|term| is_candidate(term, caller, DEPTH)) {
                refuse!(
                    self.marker,
                    "`monotone!` needs the variable of its chain to be the new key itself, give or take a constant, and in `{}` it is not; turn a length into a key, as in `(to - most..to).map(|k| f(k) + cost(to - k))` for `(1..=most).map(|d| f(to - d) + cost(d))`",
                    call.text
                );
            }
        }
        Ok(())
    }

    fn row_descends(&self, along: usize) -> Result<bool> {
        let name = self.keys[along].param.label();
        let (mut rises, mut falls) = (false, false);
        for call in &self.calls {
            let (Move { text, .. }, across) = (call, call.clone().without(&[along]));
            if across.is_still() && !call.in_monotone {
                refuse!(
                    self.marker,
                    "`monotone!` visits the values of `{name}` out of order, so `{text}` cannot read the same layer from outside its chain; make that one of the chain's candidates, or remove the marker"
                );
            }
            let reach = call.reaches[along].filter(|_| across.may_stay());
            rises |= reach.is_some_and(|reach| reach.most > 0);
            falls |= reach.is_some_and(|reach| reach.least < 0);
            if across.is_still() && (reach.is_none() || rises && falls) {
                refuse!(
                    self.marker,
                    "`monotone!` must know which way `{text}` moves `{name}`; let an end of the range show it, as in `(first..{name})`, `(first..last.min({name}))` or `({name} + 1..=last)`"
                );
            }
        }
        Ok(rises)
    }
}
