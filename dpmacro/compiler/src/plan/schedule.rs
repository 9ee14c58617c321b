//! The best schedule for an order of loops.

use super::decisions::{Retention, Schedule, Sweep};
use super::order::Order;
use super::reach::{Reach, Reaches};
use super::stencil;
use crate::analysis::recurrence::Member;
use crate::limits::MOST_OFFSETS;

/// Beyond these, the held cells would not fit on the stack, or cost more to turn than to keep.
const LONGEST_WINDOW: usize = 1024;
const MOST_LAYERS: usize = 64;

pub(super) struct Request<'a> {
    pub(super) entry: &'a Member<'a>,
    pub(super) calls: &'a [Reaches],
    pub(super) order: &'a Order,
    pub(super) retention: Retention,
    pub(super) wants_threads: bool,
}

struct Picker<'a> {
    request: &'a Request<'a>,
    is_threaded: bool,
    obstacles: Vec<String>,
}

pub(super) fn pick(request: &Request<'_>) -> Sweep {
    let mut picker = Picker { request, is_threaded: request.wants_threads, obstacles: Vec::new() };
    let schedule = if request.order.serves_every_call {
        picker.stencil().unwrap_or_else(|| picker.by_outermost_key())
    } else {
        picker.obstacles.push("the calls' arguments show no order that serves them all".into());
        picker.give_up_threads();
        Schedule::InPlace
    };
    let Picker { is_threaded, obstacles, .. } = picker;
    Sweep { schedule, retention: request.retention, is_threaded, obstacles }
}

impl Picker<'_> {
    fn give_up_threads(&mut self) {
        if std::mem::take(&mut self.is_threaded) {
            self.obstacles
                .push("no cells are known to be independent, so it runs on one thread".into());
        }
    }

    fn stencil(&mut self) -> Option<Schedule> {
        let Request { entry, calls, order, retention, .. } = *self.request;
        let found = stencil::of(entry, calls, &order.loops)?;
        let keeps_all = retention == Retention::Everything;
        let is_small = found.offsets.len() <= MOST_OFFSETS;
        if !found.is_diagonal {
            let is_shifted = found.offsets.iter().any(|offset| offset.y != 0);
            let suits = is_shifted && is_small && !keeps_all && !self.is_threaded;
            return suits.then_some(Schedule::Stencil(found));
        }
        let obstacle = if found.margins.y_ahead > 0 || !is_small {
            "the calls' offsets do not suit anti-diagonals"
        } else if keeps_all {
            "the table is kept, and anti-diagonals would write it out of order"
        } else if !self.is_threaded && stencil::reads_a_grid(entry) {
            "the body indexes data by both keys, which anti-diagonals would read out of order"
        } else {
            return Some(Schedule::Stencil(found));
        };
        self.obstacles.push(obstacle.into());
        None
    }

    fn by_outermost_key(&mut self) -> Schedule {
        let Request { entry, calls, order, retention, .. } = *self.request;
        let outer = order.loops[0].key;
        let reaches: Vec<_> = calls.iter().filter_map(|call| call[outer]).collect();
        let back =
            reaches.iter().try_fold(1, |back: usize, reach| Some(back.max(reach.distance()?)));
        let reads_own_layer = reaches.iter().any(|reach| reach.may_stay());
        let (name, is_line) = (entry.keys[outer].param.label(), order.loops.len() == 1);

        let rolling = match back {
            Some(back) if is_line && back <= LONGEST_WINDOW => Some(Schedule::Window { back }),
            Some(back) if back <= MOST_LAYERS => Some(Schedule::Layers { back, reads_own_layer }),
            _ => {
                self.obstacles.push(format!(
                    "calls reach along `{name}` by a distance with no small literal bound"
                ));
                None
            }
        };
        if reads_own_layer && !is_line {
            self.obstacles.push(format!(
                "cells with the same `{name}` read each other, so they are filled one by one"
            ));
        }
        if reads_own_layer || is_line {
            self.give_up_threads();
        }
        let is_cross = entry.keys.len() == 2
            && entry.keys.iter().all(|key| key.range.is_some())
            && calls.iter().all(|call| call.contains(&Some(Reach::STILL)));
        match rolling {
            Some(schedule) => schedule,
            None if self.is_threaded => Schedule::NestedLoops,
            // Such a table has room for every cell already.
            None if retention == Retention::Everything => Schedule::InPlace,
            None if is_cross => Schedule::Cross,
            None => Schedule::NestedLoops,
        }
    }
}
