//! One sweep of all the ranges, and the results that can be had from it.

use std::mem::replace;

use super::chunks::{ChunkId, Chunks, RESULTS_PER_LOOKUP, RESULTS_PER_TRACED, Refill, Spot};
use crate::markers::sampler::Rigour;
use crate::pace::Pace;
use crate::query::Motive;
use crate::shape::Shape;
use crate::sweep::buffer::Ring;
use crate::sweep::heading::Heading;
use crate::sweep::program::{Program, Progress};
use crate::sweep::sink::Sink;
use crate::sweep::sparse::Sparse;
use crate::sweep::stint::Outcome;
use crate::table::Table;
use crate::table::array::ArrayTable;

pub(super) struct Record<S: Shape, V> {
    pub(super) heading: Heading<S>,
    /// Its sink has all of a table that is kept whole, until that moves to the array; or else the first question's result.
    pub(super) progress: Progress<S, V>,
    /// `None` until the sweep has ended.
    pub(super) outcome: Option<Outcome>,
    pub(super) chunks: Option<Chunks<S, V>>,
    /// How many results users have read of a whole wavefront, and how many tracing has.
    pub(super) lookups: usize,
    pub(super) traced: usize,
}

impl<S: Shape, V: Clone> Record<S, V> {
    /// One stint. Returns how many cells it passed.
    pub(super) fn go_on(
        &mut self,
        program: &Program<'_, S, V>,
        mut quota: usize,
        pace: &Pace<'_>,
    ) -> usize {
        let (shape, progress) = (self.heading.shape(&program.table.shape), &mut self.progress);
        if let Some(chunks) = &mut self.chunks {
            chunks.forget_unfinished();
            quota = quota.min(chunks.begin_at(shape, &progress.cursor));
        }
        let (before, outcome) = (progress.cursor.next, program.stint(shape, progress, quota, pace));
        if outcome != Outcome::Done || progress.cursor.is_finished() {
            self.outcome = Some(outcome);
        }
        progress.cursor.next - before
    }

    /// Moves the results of a table that is kept whole to where lookups find them first.
    pub(super) fn move_to_array(&mut self, table: &ArrayTable<S, V>) {
        let (shape, Progress { cursor, sink, .. }) =
            (self.heading.shape(&table.shape), &mut self.progress);
        if self.chunks.is_some() {
            return;
        }
        let Sink::All(mut results) = replace(sink, Sink::Nothing) else { return };
        if let Some(wavefront) = &cursor.wavefront {
            results = wavefront.tiling.by_cell(shape, &results);
        }
        cursor.ring = Ring::default();
        self.store_in(table, results);
    }

    /// The `results` are numbered by cell.
    fn store_in(&self, table: &ArrayTable<S, V>, results: Sparse<V>) {
        let shape = self.heading.shape(&table.shape);
        if self.heading.reversed.is_some() {
            table.allocate_cells();
            for (start, values) in results.spans() {
                let mut cells = start..start + values.len();
                shape.each_key(&mut cells, |cell, key| {
                    (table.store(key, &values[cell - start]), true).1
                });
            }
        } else if results.values.len() == shape.cells() && table.cells.get().is_none() {
            table.take_over(results.values);
        } else if !results.values.is_empty() && table.allocate_cells() {
            results.spans().for_each(|(start, values)| table.store_from(start, values));
        }
    }

    /// The result for `key`, if the sweep has found it and it is not in the array. It may have to fill a chunk again.
    #[inline]
    pub(super) fn recall(
        &mut self,
        program: &Program<'_, S, V>,
        key: &S::Key,
        motive: Motive,
    ) -> Option<V> {
        let (shape, Progress { cursor, sink, .. }) =
            (self.heading.shape(&program.table.shape), &self.progress);
        let cell = shape.locate(key)?;
        if (motive != Motive::Replay || self.chunks.is_none())
            && cursor.next > 0
            && let Some(value) = cursor.ring.result_at(cell)
        {
            return Some(value.clone());
        }
        let Some(chunks) = &mut self.chunks else {
            let Sink::All(results) = sink else { return None };
            let value = results.at(cursor.passed_place(shape, key, cell)?).cloned();
            let (lookups, per_lookup) = match motive {
                Motive::Lookup => (&mut self.lookups, RESULTS_PER_LOOKUP),
                _ => (&mut self.traced, RESULTS_PER_TRACED),
            };
            *lookups += usize::from(self.outcome.is_some());
            if *lookups > results.values.len() / per_lookup {
                self.move_to_array(program.table);
            }
            return value;
        };
        let spot = chunks.spot_of(shape, cursor, key, cell)?;
        match sink {
            Sink::One(place, answer) if *place == spot.place && motive != Motive::Replay => {
                answer.clone()
            }
            _ => match chunks.result_at((shape, cursor), (key, spot), motive) {
                Ok(value) => {
                    let value = value.cloned();
                    if chunks.is_worn(spot.chunk) && self.outcome == Some(Outcome::Done) {
                        self.move_chunk(program.table, spot.chunk);
                    }
                    value
                }
                Err(()) => self.recall_by_refill(program, (key, spot), motive),
            },
        }
    }

    /// Many solutions are being traced through a chunk that is kept, so its results go where lookups find them first.
    #[cold]
    fn move_chunk(&mut self, table: &ArrayTable<S, V>, chunk: ChunkId) {
        let whole = (self.heading.shape(&table.shape), &self.progress.cursor);
        let taken = self
            .chunks
            .as_mut()
            .and_then(|all| all.take_by_cell(whole, chunk, table.try_for_cells()));
        if let Some(results) = taken {
            self.store_in(table, results);
        }
    }

    /// What a failure leaves out of a chunk is solved top-down, which meets that failure if it is real.
    #[inline(never)]
    fn recall_by_refill(
        &mut self,
        program: &Program<'_, S, V>,
        (key, spot): (&S::Key, Spot),
        motive: Motive,
    ) -> Option<V> {
        let (table, chunks, main) = (program.table, self.chunks.as_mut()?, &self.progress);
        let whole = (self.heading.shape(&table.shape), &main.cursor);
        table.with_room_to_sweep(|| {
            // If the part that tracing needs lacks the key, all of the chunk may have it.
            [motive != Motive::Lookup, false].into_iter().find_map(|is_traced| {
                let Refill { cursor, narrowed, results } =
                    chunks.refill(whole, (key, spot), is_traced);
                let mut sink = Sink::All(results);
                if cursor.has_goal {
                    cursor.offer_held(&mut sink);
                }
                let state = program.new_state(
                    main.state.budget.is_limited,
                    main.state.frontier,
                    Rigour::None,
                );
                let mut progress =
                    Progress { state, placeholder: main.placeholder.clone(), cursor, sink };
                let _ = program.finish(narrowed.as_ref().unwrap_or(whole.0), &mut progress);
                if let Some(error) = progress.state.clues.failed_check() {
                    table.site().fail_with(error);
                }
                let Progress { cursor, sink, .. } = progress;
                let results =
                    if let Sink::All(results) = sink { results } else { Sparse::default() };
                chunks.put_back(spot.chunk, Refill { cursor, narrowed, results });
                chunks.result_at(whole, (key, spot), motive).ok().map(Option::<&V>::cloned)
            })?
        })
    }

    /// The states and the bytes that it has, and the table has not.
    pub(super) fn usage(&self, table: &ArrayTable<S, V>) -> (usize, usize) {
        let Progress { cursor, sink, .. } = &self.progress;
        let (is_whole, in_sink) =
            (self.chunks.is_none(), if let Sink::All(all) = sink { Some(all) } else { None });
        let states =
            if is_whole && (in_sink.is_none() || table.filled() > 0) { 0 } else { cursor.passed() };
        let bytes =
            in_sink.map_or(0, Sparse::bytes) + self.chunks.as_ref().map_or(0, Chunks::bytes);
        (states, bytes + cursor.bytes())
    }
}
