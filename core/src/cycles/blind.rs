//! *Blind* rounds record no reads, and take values from an array by key, as a loop by hand would. They are several
//! times as fast as the usual ones. Any call that the array and the table cannot answer ends them.

use std::cell::Cell;
use std::collections::BinaryHeap;
use std::mem::needs_drop;

use super::best_first::News;
use super::graph::{Blind, Graph, Nodes};
use super::open::OpenStates;
use super::rule::Rule;
use crate::frames::{Caller, Frame};
use crate::table::claims::{Claims, Seating};
use crate::table::recur::{Bases, NoBases, Recur};

/// The array may have so many seats for each state.
const SPARSEST: usize = 8;
/// In a *small world*, so many levels of reads lead from a state to so many others, and few rounds settle it.
const LEVELS: usize = 8;
const BALL: usize = 2000;
/// A search, which runs each state about twice, is better all the same if more states must come from memory.
const FITS_IN_CACHE: usize = 30_000;
/// In a small world the states run in the order of their keys, which their data is likely to have too. But one round in so many
/// has the order of the first runs, in which news goes along any chain at once.
const ROUNDS_BY_KEY: usize = 128;
/// States with so many reads each are worth sorting, the best first.
const MANY_READS: usize = 64;
/// A round is *quiet* if less than this share of the states would be stale. After so many, it pays to find out which.
const QUIET: usize = 16;
/// While most states go on changing under `until`, a search would not help. So many such rounds count as one.
const BUSY: usize = 16;
/// A watcher hears of so many runs at once.
const STINT: usize = 256;

/// Gives the values back to their entries.
type End<'a, V> = &'a dyn Fn(&[Option<V>]);

/// What a body makes its recursive calls through.
pub struct BlindCalls<'a, T: Claims, B = NoBases> {
    seating: &'a T::Seating,
    values: &'a [Option<T::Value>],
    recur: Recur<'a, T, B>,
    end: End<'a, T::Value>,
}

impl<T: Claims, B: Copy> Clone for BlindCalls<'_, T, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Claims, B: Copy> Copy for BlindCalls<'_, T, B> {}

impl<'a, T: Claims, B: Bases<T::Key, T::Value>> BlindCalls<'a, T, B> {
    #[inline(always)]
    pub fn call(self, caller: Caller<'_>, key: T::Key) -> T::Value {
        match self.seating.seat(&key).and_then(|seat| self.values.get(seat)) {
            Some(Some(value)) => value.clone(),
            _ => self.call_elsewhere(caller, key),
        }
    }

    #[cold]
    #[inline(never)]
    fn call_elsewhere(self, caller: Caller<'_>, key: T::Key) -> T::Value {
        self.recur.find(&key).unwrap_or_else(|_| {
            (self.end)(self.values);
            self.recur.call(caller, key)
        })
    }

    #[inline(always)]
    pub fn with_bases<F: Fn(&T::Key) -> Option<T::Value>>(self, bases: F) -> BlindCalls<'a, T, F> {
        let BlindCalls { seating, values, recur, end } = self;
        BlindCalls { seating, values, recur: recur.with_bases(bases), end }
    }
}

/// A state, where its value lies, and its entry, which is its node too.
struct Turn<K> {
    key: K,
    seat: u32,
    entry: u32,
}

/// The rounds of one component of a function that is alone.
pub(super) struct BlindRounds<'a, 't, T: Claims, P> {
    pub(super) graph: &'a Graph,
    pub(super) open: &'a OpenStates<'t, T>,
    pub(super) rule: &'a P,
    pub(super) recur: Recur<'a, T>,
    pub(super) spend: &'a dyn Fn(usize),
}

impl<T: Claims, P: Rule<T::Key, T::Value>> BlindRounds<'_, '_, T, P> {
    /// Returns the whole rounds that it has made, and whether the last changed nothing.
    pub(super) fn run(
        &self,
        Blind { first, most, patience, is_guess, degree, rises }: Blind,
        body: &impl Fn(BlindCalls<'_, T>, Caller<'_>, T::Key) -> T::Value,
    ) -> Option<(usize, bool)> {
        // Whatever owns memory takes longer to clone than to look up.
        if needs_drop::<T::Value>() {
            return None;
        }
        let size = self.graph.nodes.borrow().all.len() - first as usize;
        if is_guess && patience < most && size > FITS_IN_CACHE && !P::IS_APPROXIMATE {
            return None;
        }
        let is_small_world = is_small_world(&self.graph.nodes.borrow(), first);
        let (seating, mut values, finished) =
            (is_small_world || !is_guess).then(|| self.seated(first))??;
        let mut sorted = is_small_world.then(|| self.by_key(&finished, first, values.len()));
        let has_ended = Cell::new(false);
        let end = |values: &[Option<T::Value>]| {
            if !has_ended.replace(true) {
                for turn in &finished {
                    let value = values[turn.seat as usize].clone().expect("it has a seat");
                    self.open.entries.borrow_mut()[turn.entry as usize].1 = value;
                }
            }
        };
        let (mut rounds, mut spent, mut quiet, mut changes) = (0, 0, 0, 1);
        while rounds < most && spent / BUSY < patience && quiet < QUIET && changes > 0 {
            let turns = match &mut sorted {
                Some(sorted) if degree >= MANY_READS => self.by_rank(sorted, &values, rises),
                Some(sorted) if (rounds + 1) % ROUNDS_BY_KEY != 0 => {
                    // Exact values may have a long way to go in either direction.
                    if !P::IS_APPROXIMATE && rounds > 0 {
                        sorted.reverse();
                    }
                    sorted
                }
                _ => &finished,
            };
            changes = 0;
            for turns in turns.chunks(STINT.div_ceil(degree.div_ceil(MANY_READS))) {
                let Some(more) =
                    self.run_each(turns, (&seating, &mut values), (&end, &has_ended), body)
                else {
                    return Some((rounds, false));
                };
                changes += more;
                (self.spend)(turns.len() * (1 + degree));
            }
            rounds += 1;
            spent += if P::IS_APPROXIMATE && 2 * changes > finished.len() { 1 } else { BUSY };
            quiet += usize::from(changes * degree * QUIET < finished.len());
        }
        end(&values);
        Some((rounds, changes == 0))
    }

    /// Returns how many have changed, unless a call has ended the rounds.
    #[inline(never)]
    fn run_each(
        &self,
        turns: &[Turn<T::Key>],
        (seating, values): (&T::Seating, &mut [Option<T::Value>]),
        (end, has_ended): (End<'_, T::Value>, &Cell<bool>),
        body: &impl Fn(BlindCalls<'_, T>, Caller<'_>, T::Key) -> T::Value,
    ) -> Option<usize> {
        let (mut changes, mark, seating) = (0, self.graph.mark(), &seating.clone());
        for Turn { key, seat, entry } in turns {
            let frame = Frame { caller: None, table: self.open, cell: *entry as usize };
            let calls = BlindCalls { seating, values, recur: self.recur, end };
            let new = body(calls, Some(&frame), T::copy_key(key));
            if has_ended.get() {
                self.graph.note_reads(*entry, 0, mark);
                return None;
            }
            if let Some(old) = &mut values[*seat as usize]
                && !self.rule.is_same(old, &new)
            {
                (*old, changes) = (new, changes + 1);
            }
        }
        Some(changes)
    }

    /// Seats for the states, their values there, and the states in the order in which their first runs ended.
    #[allow(clippy::type_complexity)]
    fn seated(&self, first: u32) -> Option<(T::Seating, Vec<Option<T::Value>>, Vec<Turn<T::Key>>)> {
        let (nodes, entries) = (self.graph.nodes.borrow(), self.open.entries.borrow());
        let own = &entries[first as usize..];
        let (seating, seats) = self.open.table().seating(own.iter().map(|entry| &entry.0))?;
        let mut values = vec![
            None;
            Some(seats).filter(
                |&seats| seats / SPARSEST <= own.len() && u32::try_from(seats).is_ok()
            )?
        ];
        let turn = |&entry: &u32| {
            let (key, value) = &entries[entry as usize];
            let seat = seating.seat(key)?;
            *values.get_mut(seat)? = Some(value.clone());
            Some(Turn { key: T::copy_key(key), seat: seat as u32, entry })
        };
        let finished = &nodes.finished[nodes.finished.len() - own.len()..];
        let turns = finished.iter().map(turn).collect::<Option<_>>()?;
        Some((seating, values, turns))
    }

    /// Up or down, as most reads have it.
    fn by_key(&self, turns: &[Turn<T::Key>], first: u32, seats: usize) -> Vec<Turn<T::Key>> {
        let (mut places, mut seat_of) = (vec![u32::MAX; seats], vec![0; turns.len()]);
        for (place, turn) in (0..).zip(turns) {
            (places[turn.seat as usize], seat_of[(turn.entry - first) as usize]) =
                (place, turn.seat);
        }
        let nodes = self.graph.nodes.borrow();
        let lean = |turn: &Turn<T::Key>| {
            let reads =
                nodes.lists.items(nodes.all[turn.entry as usize].reads).iter().take(MANY_READS);
            reads.map(|&read| seat_of[(read - first) as usize].cmp(&turn.seat) as i64).sum::<i64>()
        };
        if turns.iter().step_by(1 + turns.len() / BALL).map(lean).sum::<i64>() > 0 {
            places.reverse();
        }
        places.into_iter().filter_map(|place| turns.get(place as usize)).map(Self::copy).collect()
    }

    fn by_rank<'v>(
        &self,
        turns: &'v mut Vec<Turn<T::Key>>,
        values: &[Option<T::Value>],
        rises: bool,
    ) -> &'v Vec<Turn<T::Key>> {
        let news = (0..).zip(&*turns).map(|(node, turn)| {
            Some(News { rank: self.rule.rank(values[turn.seat as usize].as_ref()?)?, node, rises })
        });
        // Unlike `sort`, a heap puts up with any order.
        if let Some(heap) = news.collect::<Option<BinaryHeap<_>>>() {
            let best_first = heap.into_sorted_vec().into_iter().rev();
            *turns = best_first.map(|news| Self::copy(&turns[news.node as usize])).collect();
        }
        turns
    }

    fn copy(turn: &Turn<T::Key>) -> Turn<T::Key> {
        Turn { key: T::copy_key(&turn.key), ..*turn }
    }
}

fn is_small_world(nodes: &Nodes, first: u32) -> bool {
    let size = nodes.all.len() - first as usize;
    let (mut is_seen, mut ball, mut done) = (vec![false; size], vec![first + size as u32 / 2], 0);
    for _ in 0..LEVELS {
        for at in std::mem::replace(&mut done, ball.len())..ball.len() {
            let reads = nodes.lists.items(nodes.all[ball[at] as usize].reads).iter();
            ball.extend(
                reads.filter(|&&read| {
                    !std::mem::replace(&mut is_seen[(read - first) as usize], true)
                }),
            );
            if ball.len() >= BALL.min(size / 2) {
                return true;
            }
        }
    }
    false
}
