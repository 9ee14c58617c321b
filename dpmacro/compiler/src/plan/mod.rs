//! Stage 3: how a table is laid out and filled, as a [`Plan`] of plain data.
//!
//! A plan decides speed alone. The runtime checks every read, whatever the plan says.

mod order;
mod reach;
#[cfg(test)]
mod tests;

use self::reach::{Reach, mentions};
use crate::analysis::keys::{Key, ordered};
use crate::analysis::{Member, Role, Solver};
use crate::input::types::{is_named, is_slice};
use crate::walk::Lookup;

/// Beyond these, the kept cells would not fit on the stack, or cost more to turn than to keep.
const LONGEST_WINDOW: usize = 1024;
const MOST_LAYERS: usize = 64;
/// A stencil compares each call with each offset, and relies on that being unrolled.
const MOST_OFFSETS: usize = 12;
const LONGEST_OFFSET: usize = 4;

#[derive(Debug, PartialEq)]
pub(crate) struct Plan {
    /// Outermost first. It is also the order in which keys are packed and cells are numbered.
    pub(crate) loops: Vec<Loop>,
    /// `None` for top-down.
    pub(crate) schedule: Option<Schedule>,
    pub(crate) parallel: bool,
    /// What stood in the way of a better schedule.
    pub(crate) obstacles: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Loop {
    /// Its place among the keys.
    pub(crate) key: usize,
    pub(crate) descending: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Schedule {
    /// One key; the last `back` results are kept.
    Window { back: usize },
    /// The last `back` layers of the outermost key are kept.
    Layers { back: usize, reads_own_layer: bool },
    /// Two keys. Each offset is how many iterations back a call lands, in each loop.
    Stencil { offsets: Vec<(i64, i64)>, diagonal: bool },
    /// Two keys, of which each call changes one. Every cell is kept, by column.
    Cross,
    /// Every cell is kept.
    Whole,
    /// Each key in turn is solved top-down.
    InPlace,
}

/// How many fronts back a stencil's calls reach.
pub(crate) fn stencil_depth(offsets: &[(i64, i64)], diagonal: bool) -> i64 {
    offsets.iter().fold(0, |depth, (dx, dy)| depth.max(dx + i64::from(diagonal) * dy))
}

impl Plan {
    pub(crate) fn top_down(member: &Member<'_>) -> Self {
        let order = ordered(&member.keys, Vec::new(), 0..member.keys.len());
        let loops = order.into_iter().map(|key| Loop { key, descending: false }).collect();
        Plan { loops, schedule: None, parallel: false, obstacles: Vec::new() }
    }

    /// The entry's plan. A `lasting` table, a handle's or a kept one, holds every result.
    pub(crate) fn of(solver: &Solver<'_>, lasting: bool) -> Self {
        let entry = solver.entry();
        if entry.function.options.bottom_up.is_none() {
            return Plan::top_down(entry);
        }
        let calls = reach::of_calls(solver);
        let (loops, is_complete) = order::choose(&entry.keys, &calls);
        let parallel = entry.function.options.parallel.is_some();
        let mut plan = Plan { loops, schedule: None, parallel, obstacles: Vec::new() };
        let schedule = if is_complete {
            plan.pick(entry, &calls, lasting)
        } else {
            plan.obstacles.push("the calls' arguments show no order that serves them all".into());
            plan.serial(Schedule::InPlace)
        };
        Plan { schedule: Some(schedule), ..plan }
    }

    fn pick(
        &mut self,
        entry: &Member<'_>,
        calls: &[Vec<Option<Reach>>],
        lasting: bool,
    ) -> Schedule {
        let outer = self.loops[0].key;
        let reaches: Vec<_> = calls.iter().filter_map(|call| call[outer]).collect();
        let back =
            reaches.iter().try_fold(1, |back: usize, reach| Some(back.max(reach.distance()?)));
        let reads_own_layer = reaches.iter().any(|reach| reach.may_stay());
        let name = entry.keys[outer].param.label();
        let is_line = self.loops.len() == 1;

        if let Some(stencil) = self.stencil(entry, calls, lasting) {
            return stencil;
        }
        let schedule = match back {
            Some(back) if is_line && back <= LONGEST_WINDOW => Schedule::Window { back },
            Some(back) if back <= MOST_LAYERS => Schedule::Layers { back, reads_own_layer },
            _ => {
                self.obstacles.push(format!(
                    "calls reach along `{name}` by a distance with no small literal bound"
                ));
                Schedule::Whole
            }
        };
        if reads_own_layer && !is_line {
            self.obstacles.push(format!(
                "cells with the same `{name}` read each other, so they are filled one by one"
            ));
        }
        let schedule = if reads_own_layer || is_line { self.serial(schedule) } else { schedule };
        let is_cross = entry.keys.len() == 2
            && entry.keys.iter().all(|key| key.range.is_some())
            && calls.iter().all(|call| call.contains(&Some(Reach::STILL)));
        match schedule {
            Schedule::Whole if self.parallel => Schedule::Whole,
            // A lasting table has room for every cell already.
            Schedule::Whole if lasting => Schedule::InPlace,
            Schedule::Whole if is_cross => Schedule::Cross,
            other => other,
        }
    }

    fn serial(&mut self, schedule: Schedule) -> Schedule {
        if std::mem::take(&mut self.parallel) {
            self.obstacles
                .push("no cells are known to be independent, so it runs on one thread".into());
        }
        schedule
    }

    fn stencil(
        &mut self,
        entry: &Member<'_>,
        calls: &[Vec<Option<Reach>>],
        lasting: bool,
    ) -> Option<Schedule> {
        let [x, y] = self.loops[..] else { return None };
        let keys = [&entry.keys[x.key], &entry.keys[y.key]];
        if !keys.iter().all(|key| key.range.is_some() && key.over.is_empty()) {
            return None;
        }
        let back = |call: &[Option<Reach>], each: Loop| {
            let reach = call[each.key].filter(|reach| reach.distance() <= Some(LONGEST_OFFSET))?;
            Some(if each.descending { reach.constant()? } else { -reach.constant()? })
        };
        let mut offsets: Vec<_> =
            calls.iter().map(|call| back(call, x).zip(back(call, y))).collect::<Option<_>>()?;
        offsets.sort_unstable();
        offsets.dedup();
        let diagonal = offsets.iter().any(|&(dx, _)| dx == 0);
        if !diagonal {
            let is_shifted = offsets.iter().any(|&(_, dy)| dy != 0);
            let suits = is_shifted && !lasting && !self.parallel && offsets.len() <= MOST_OFFSETS;
            return suits.then_some(Schedule::Stencil { offsets, diagonal });
        }
        let obstacle = if offsets.iter().any(|&(_, dy)| dy < 0) || offsets.len() > MOST_OFFSETS {
            "the calls' offsets do not suit anti-diagonals"
        } else if lasting {
            "the table is kept, and anti-diagonals would write it out of order"
        } else if !self.parallel && reads_a_grid(entry, keys) {
            "the body indexes data by both keys, which anti-diagonals would read out of order"
        } else {
            return Some(Schedule::Stencil { offsets, diagonal });
        };
        self.obstacles.push(obstacle.into());
        None
    }
}

fn reads_a_grid(entry: &Member<'_>, keys: [&Key; 2]) -> bool {
    let uses =
        |lookup: &Lookup, key: &Key| lookup.indices.iter().any(|index| mentions(index, key.id));
    entry.found.lookups.iter().any(|lookup| keys.iter().all(|key| uses(lookup, key)))
}

/// A slice in the context that the body indexes by `key` plus a constant, and the largest such constant.
pub(crate) fn indexed_slice(entry: &Member<'_>, key: &Key) -> Option<(usize, i64)> {
    let indexed = entry.found.lookups.iter().filter_map(|lookup| {
        let data = lookup.data.filter(|&data| matches!(entry.roles[data], Role::Context(_)))?;
        let shift = reach::shift(lookup.indices.last()?, key.id)?;
        (is_slice(&entry.function.params[data].ty) && is_named(&key.param.ty, &["usize"]))
            .then_some((data, shift))
    });
    indexed.max_by_key(|&(_, shift)| shift)
}
