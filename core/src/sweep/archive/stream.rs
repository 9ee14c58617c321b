//! Every key and its result, in batches, as a sweep passes them. The visitor is called between stints.

use std::ops::Range;

use super::record::Record;
use super::source::Archived;
use crate::pace::Pace;
use crate::query::{Motive, Visitor};
use crate::shape::Shape;
use crate::sweep::heading::Heading;
use crate::sweep::sink::Sink;
use crate::sweep::sparse::Sparse;
use crate::sweep::stint::Outcome;

/// A batch is worth a call through `dyn`, and stays in the nearest cache.
const BATCH: usize = 512;

/// The results of a stint take about this much.
const STINT_BYTES: usize = 16 << 10;

impl<S: Shape, V: Clone> Archived<'_, S, V> {
    /// Gives each key in the ranges once to `visit`, or else to `miss`.
    pub(super) fn stream_all(&self, visit: Visitor<'_, S::Key, V>, miss: &dyn Fn(S::Key)) {
        let table = self.program.table;
        let by_itself = |key| match self.recall_for(&key, Motive::Lookup) {
            Some(value) => visit(&[key], &[value]),
            None => miss(key),
        };
        let is_chunked = self.archive.checkpoints_for(table.shape.cells()).is_some();
        if is_chunked && self.outcome().is_none_or(|outcome| outcome == Outcome::Done) {
            return table.with_room_to_sweep(|| self.stream_anew(visit, &by_itself));
        }
        if self.outcome().is_none() {
            let _ = self.finish(None);
        }
        if let Ok(Some(record)) = self.archive.record.try_borrow_mut().as_deref_mut() {
            record.move_to_array(table);
        }
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        for start in (0..table.shape.cells()).step_by(BATCH) {
            let mut cells = start..table.shape.cells().min(start + BATCH);
            table.shape.each_key(&mut cells, |cell, key| {
                match table.read_cell(cell) {
                    Some(value) => (keys.push(key), values.push(value)).0,
                    None => by_itself(key),
                }
                true
            });
            visit(&keys, &values);
            keys.clear();
            values.clear();
        }
    }

    /// By a sweep of its own, as the visitor may ask the handle. If that has had none, it keeps this one.
    fn stream_anew(&self, visit: Visitor<'_, S::Key, V>, unseen: &dyn Fn(S::Key)) {
        let (table, pace) = (self.program.table, &Pace::polling(None));
        let found = self.archive.record.borrow().as_ref().map(|record| record.heading.clone());
        let mut record =
            self.new_record(found.unwrap_or_else(|| Heading::towards(&table.shape, None)), None);
        record.progress.sink = Sink::All(Sparse::default());
        record.chunks.take_if(|_| self.outcome().is_some());
        let (mut keys, mut gaps, mut next) = (Vec::new(), Vec::<Range<usize>>::new(), 0);
        while record.outcome.is_none() {
            record.go_on(self.program, STINT_BYTES.div_ceil(size_of::<V>().max(1)), pace);
            let Record { heading, progress, .. } = &mut *record;
            let (shape, Sink::All(results)) = (heading.shape(&table.shape), &mut progress.sink)
            else {
                break;
            };
            let mut delivered = 0;
            for (start, values) in results.spans() {
                for at in (0..values.len()).step_by(BATCH) {
                    let mut places = start + at..start + values.len().min(at + BATCH);
                    if let Some(wavefront) = &progress.cursor.wavefront {
                        let (t, y) = wavefront.tiling.front_at(places.start);
                        (wavefront.tiling.list_keys)(shape, t, y..y + places.len(), &mut keys);
                    } else {
                        gaps.extend(Some(next..places.start).filter(|gap| !gap.is_empty()));
                        next = places.end;
                        shape.each_key(&mut places, |_, key| (keys.push(key), true).1);
                    }
                    if keys.len() >= BATCH / 2 || delivered + keys.len() == results.values.len() {
                        visit(&keys, &results.values[delivered..][..keys.len()]);
                        delivered += keys.drain(..).len();
                    }
                }
            }
            results.clear();
        }
        let (shape, cursor) = (record.heading.shape(&table.shape).clone(), &record.progress.cursor);
        if cursor.wavefront.is_none() {
            gaps.push(next..shape.cells());
        } else if !cursor.is_finished() {
            let is_unseen =
                |&cell: &usize| cursor.passed_place(&shape, &shape.key_at(cell), cell).is_none();
            for cell in (0..shape.cells()).filter(is_unseen) {
                match gaps.last_mut() {
                    Some(gap) if gap.end == cell => gap.end += 1,
                    _ => gaps.push(cell..cell + 1),
                }
            }
        }
        if record.chunks.is_some() && self.outcome().is_none() {
            record.progress.sink = Sink::Nothing;
            self.archive.record.replace(Some(record));
            self.conclude(None);
        }
        gaps.into_iter().flatten().for_each(|cell| unseen(shape.key_at(cell)));
    }
}
