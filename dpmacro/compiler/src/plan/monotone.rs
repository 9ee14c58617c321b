//! The loops and the schedule of a recurrence with `monotone!`, which follow from its shape.

use proc_macro2::TokenStream;
use syn::Result;

use super::decisions::{Guidance, Loop};
use super::order;
use super::reach::{self, Move, Reach};
use super::schedule::MOST_LAYERS;
use crate::analysis::key::Key;
use crate::analysis::recurrence::Recurrence;
use crate::tokens::refuse;
use crate::walk::findings::MarkerKind;

pub(super) struct Arrangement {
    pub(super) loops: Vec<Loop>,
    pub(super) guidance: Guidance,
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
    match shape.scanned_keys()[..] {
        [along] => shape.in_rows(along),
        _ => shape.intervals(),
    }
    .map(Some)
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
        let order = order::choose(self.keys, &calls);
        let is_planar = self.keys.iter().all(|key| key.range.is_some()) && order.unserved.is_none();
        if !(is_planar && matches!(order.loops[..], [x, y] if x.descends() != y.descends())) {
            refuse!(
                self.marker,
                "this chain's calls run along several keys, which `monotone!` can follow only for intervals; let the function's only keys be the two ends, as in `f(l, k) + f(k, r)`"
            );
        }
        Ok(Arrangement { loops: order.loops, guidance: Guidance::Knuth })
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
        let mut order = order::choose(self.keys, &across);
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
        Ok(Arrangement { loops: order.loops, guidance })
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
