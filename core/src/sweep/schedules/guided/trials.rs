//! A row that reads itself, as with the convex hull trick. A cell's candidates exist only once the
//! cells before it are finished, so no cell can be filled early. But it can be given a *trial*: its body
//! runs as far as the marker, which finds the best of the candidates that exist. That is a high bound,
//! among those candidates, for every cell before it. The latest winner is a low bound.
//!
//! The cells on trial are *scouts*, placed as divide and conquer places its middles. Let `s` be the
//! lowest set bit of `n`. Before cell `n` is filled, the scout at `n + s` tries the candidates that are new
//! since its last trial. Then scouts at `n + s/2`, `n + s/4` and so on have their first, each up to the best
//! of the one before. Each level looks at every candidate about twice, so `n` cells take `n log n` terms.
//!
//! A cell that does not reach the marker hands its post to the next. A scout whose range begins past
//! the candidates that exist has no best, and bounds nothing.

use super::filled::FilledCells;
use super::{GuidedReader, first_row, key_in_row, new_guides};
use crate::facts::rarely;
use crate::frames::Caller;
use crate::markers::monotone::{Bounds, Guide, NO_CANDIDATES, UNBOUNDED};
use crate::notes::{Topic, note};
use crate::shape::Shape;
use crate::sweep::buffer::Buffer;
use crate::sweep::calls::{Calls, Worker};
use crate::sweep::machine::instructions::with_baseline;
use crate::sweep::schedules::plan::MonotonePlan;
use crate::sweep::stint::{Outcome, Sweep};
use crate::table::Table;
use crate::table::recur::inlined;

/// The cells between two scouts. A trial costs more than the few terms that a nearer one would save.
const SCOUTED_CELLS: usize = 8;

#[derive(Clone, Copy)]
struct Scout {
    /// Its place in the row.
    at: usize,
    /// The last candidate that it has tried.
    tried: isize,
    best: Option<isize>,
}

/// What is known of one marker in a row. Positions here rise along the row: if its key falls, they are
/// the marker's own, negated.
struct Scouts<const DOWN: bool> {
    /// By the lowest set bit of their posts.
    ahead: [Option<Scout>; usize::BITS as usize],
    /// The latest winner, and the last candidate that exists.
    low: isize,
    last: isize,
    /// For the cells up to the next scout: its best, and the last candidate that it has tried.
    high: Bounds,
}

impl<const DOWN: bool> Scouts<DOWN> {
    const NONE: Self = Scouts {
        ahead: [None; usize::BITS as usize],
        low: UNBOUNDED.0,
        last: UNBOUNDED.0,
        high: (UNBOUNDED.0, UNBOUNDED.0),
    };

    #[inline(always)]
    fn oriented([a, b]: [Bounds; 2]) -> [Bounds; 2] {
        if DOWN { [(-b.1, -b.0), (-a.1, -a.0)] } else { [a, b] }
    }

    #[inline(always)]
    fn own_winner(guide: &Guide) -> Option<isize> {
        guide.winner.get().map(|winner| if DOWN { -winner } else { winner })
    }

    /// Holds the trials that are due before cell `n` of `len`. `None` if the sweep may not go on.
    #[inline(always)]
    fn scout_from(
        &mut self,
        n: usize,
        len: usize,
        guide: &Guide,
        run: impl Fn(usize) -> Option<()>,
    ) -> Option<()> {
        let (low, last) = (self.low, self.last);
        let trial = inlined(
            #[inline(always)]
            |at, windows| {
                guide.direct(Self::oriented(windows), true);
                run(at)?;
                Some(guide.ends.get().map(|_| Scout {
                    at,
                    tried: last,
                    best: Self::own_winner(guide),
                }))
            },
        );
        let mut stride = 1 << (n | len.next_power_of_two()).trailing_zeros();
        let mut scout =
            self.ahead[(n + stride).trailing_zeros() as usize].filter(|_| n + stride < len);
        if let Some(Scout { at, tried, best }) = scout {
            let held = best.map_or(NO_CANDIDATES, |best| (best, best));
            scout = trial(at, [held, (low.max(tried + 1), last)])?;
        }
        loop {
            self.ahead[(n + stride).trailing_zeros() as usize] = scout;
            self.high = (scout.and_then(|scout| scout.best).unwrap_or(last), last);
            if stride <= SCOUTED_CELLS {
                guide.direct([NO_CANDIDATES; 2], true);
                return Some(());
            }
            stride /= 2;
            for at in n + stride..len.min(n + 2 * stride) {
                if let found @ Some(_) = trial(at, [(low, self.high.0), NO_CANDIDATES])? {
                    scout = found;
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn direct_next(&self, guide: &Guide) {
        let (low, (high, tried)) = (self.low, self.high);
        guide.direct(Self::oriented([(low, high), (low.max(tried + 1), UNBOUNDED.1)]), false);
    }

    #[inline(always)]
    fn learn_from(&mut self, guide: &Guide) {
        if let (Some(winner), Some(ends)) = (Self::own_winner(guide), guide.ends.get()) {
            (self.low, self.last) = (winner, self.last.max(if DOWN { -ends.0 } else { ends.1 }));
        }
    }
}

impl<S: Shape, V: Clone> Sweep<'_, S, V> {
    pub fn by_trials<const DOWN: bool, const MARKERS: usize>(
        &mut self,
        MonotonePlan { winners: kept, .. }: MonotonePlan<'_, DOWN, MARKERS>,
        body: impl Fn(
            &Calls<'_, S, V, GuidedReader<'_, FilledCells<'_, S, V>>>,
            Caller<'_>,
            S::Key,
        ) -> V,
    ) -> Outcome {
        let Some(mut cells) = self.begin_holding_all() else { return Outcome::Done };
        let (worker, guides, end) = (self.worker, &new_guides::<MARKERS>(), self.cursor.end);
        // The first cell of the row, and its scouts.
        let (mut start, mut all) =
            self.cursor.take_scratch().unwrap_or((0, [Scouts::<DOWN>::NONE; MARKERS]));
        let filled = &mut self.cursor.ring.single;
        while !cells.is_empty() {
            let (key, whole) = first_row(worker.shape, start..end);
            let within = worker.state.frontier.part_of_row::<S>(&key, whole);
            let (key, first, len) =
                (key_in_row::<S>(&key, within.start), start + within.start, within.len());
            // About what a state takes, with its share of the trials.
            let (terms, until) = ((len + 1).ilog2() as usize, cells.end.min(start + whole));
            filled.poison(cells.start..first.min(until));
            for at in cells.start.saturating_sub(first)..len.min(until.saturating_sub(first)) {
                let run = inlined(
                    #[inline(always)]
                    |cell, is_checked| {
                        let key = &key_in_row::<S>(&key, cell);
                        worker.run_guided(&body, guides, (filled, first + at), (key, is_checked))
                    },
                );
                if at % SCOUTED_CELLS == 0 {
                    // A marker that is not on trial leaves the body at once.
                    for guide in guides {
                        guide.direct([NO_CANDIDATES; 2], true);
                    }
                    for (scouts, guide) in all.iter_mut().zip(guides) {
                        let Some(()) = scouts.scout_from(
                            at,
                            len,
                            guide,
                            #[inline(always)]
                            |cell| (run(cell, false).is_some() || worker.may_go_on()).then_some(()),
                        ) else {
                            return self.end_holding_all(first + at, false);
                        };
                    }
                }
                all.iter().zip(guides).for_each(|(scouts, guide)| scouts.direct_next(guide));
                worker.state.sampler.count(terms);
                match run(at, worker.state.sampler.is_due()) {
                    Some(value) => filled.values[first + at] = value,
                    None if worker.may_go_on() => filled.poison(first + at..first + at + 1),
                    None => return self.end_holding_all(first + at, false),
                }
                all.iter_mut().zip(guides).for_each(|(scouts, guide)| scouts.learn_from(guide));
                if let Some(kept) = kept {
                    kept.keep_winners(first + at, guides);
                }
            }
            filled.poison(cells.start.max(first + len)..until);
            cells.start = until;
            if until == start + whole {
                (start, all) = (until, [Scouts::NONE; MARKERS]);
            }
        }
        let outcome = self.end_holding_all(cells.end, true);
        self.cursor.leave_scratch((start, all));
        outcome
    }

    /// For a body in which one marker runs after another. A trial never comes to the second.
    pub fn with_second_marker(&mut self) -> &mut Self {
        let origin = self.worker.table.site().origin;
        note(origin, Topic::SecondMarker, &|| {
            format!(
                "in {}, a `monotone!` that runs after another on one key can take quadratic time; give each a function of a group that calls the others only inside its chain",
                origin.name
            )
        });
        self
    }
}

impl<S: Shape, V: Clone> Worker<'_, S, V> {
    /// One run of the body, with the cells before `end` to read. `None` if it is poisoned.
    #[inline(always)]
    fn run_guided<const MARKERS: usize>(
        &self,
        body: &impl Fn(
            &Calls<'_, S, V, GuidedReader<'_, FilledCells<'_, S, V>>>,
            Caller<'_>,
            S::Key,
        ) -> V,
        guides: &[Guide; MARKERS],
        (filled, end): (&Buffer<V>, usize),
        (key, is_checked): (&S::Key, bool),
    ) -> Option<V> {
        let (shape, placeholder, mut value) = (self.shape, self.placeholder(), None);
        if self.state.policy.allows_fast() && !is_checked {
            self.until_poisoned(
                #[inline(always)]
                || {
                    value = with_baseline(
                        shape,
                        body,
                        &mut [(); 0],
                        S::copy(key),
                        #[inline(always)]
                        move |shape, body, _, key| {
                            let reader = GuidedReader {
                                reader: filled.before::<S, true>(shape, end),
                                guides,
                            };
                            self.fast(placeholder).result_of(body, reader, key)
                        },
                    );
                },
            );
            if value.is_some() {
                return value;
            }
            self.note_giving_up();
        }
        rarely();
        self.with_checks(guides, || {
            with_baseline(shape, body, &mut [(); 0], S::copy(key), |shape, body, _, key| {
                let reader = GuidedReader { reader: filled.before::<S, true>(shape, end), guides };
                self.slow().result_of(body, reader, key)
            })
        })
    }
}
