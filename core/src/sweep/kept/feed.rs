//! Every key and its result, in batches, as a sweep passes them.

use std::cell::RefCell;
use std::ops::Range;

use crate::query::{Motive, Source, Swept, Visitor};
use crate::shape::Shape;
use crate::sweep::archive::stretches::Stretches;
use crate::sweep::archive::{Archive, Feed};
use crate::table::array::ArrayTable;

/// A batch is worth a call through `dyn`, and stays in the nearest cache.
const BATCH: usize = 512;

/// Gives each key in the ranges once to `visit`, or else to `miss`. `finish` runs the sweep.
pub(super) fn stream_all<S: Shape, V: Clone>(
    (table, archive): (&ArrayTable<S, V>, &Archive<S::Key, V>),
    source: &dyn Source<S::Key, V>,
    finish: &dyn Fn(Option<Feed<'_, V>>),
    visit: Visitor<'_, S::Key, V>,
    miss: &dyn Fn(S::Key),
) {
    let batch = Batch {
        table,
        archive,
        visit,
        keys: Vec::new(),
        values: Vec::new(),
        seen: Seen::default(),
    };
    let batch = RefCell::new(batch);
    let is_whole = archive.keeps_whole(table.shape.cells());
    match archive.swept.get() {
        Swept::NotYet if is_whole => finish(None),
        Swept::NotYet | Swept::Through if !is_whole => {
            finish(Some(&|place, values| batch.borrow_mut().add(place, values)));
        }
        _ => {}
    }
    let mut batch = batch.into_inner();
    if is_whole {
        batch.add_stored();
    }
    batch.deliver();
    batch.each_unseen(|key| match source.recall(&key, Motive::Lookup) {
        Some(value) => visit(&[key], &[value]),
        None => miss(key),
    });
}

struct Batch<'a, S: Shape, V> {
    table: &'a ArrayTable<S, V>,
    archive: &'a Archive<S::Key, V>,
    visit: Visitor<'a, S::Key, V>,
    keys: Vec<S::Key>,
    values: Vec<V>,
    seen: Seen,
}

/// How far the feed has come.
#[derive(Default)]
struct Seen {
    /// The cell after the latest, and its layer.
    next: usize,
    layer: usize,
    /// The cells before that which were lost.
    gaps: Vec<Range<usize>>,
    /// For tiles: the latest strip and front.
    front: Option<(usize, usize)>,
    count: usize,
}

impl<S: Shape, V: Clone> Batch<'_, S, V> {
    fn add(&mut self, start: usize, values: &[V]) {
        for (number, values) in values.chunks(BATCH).enumerate() {
            self.add_keys(start + number * BATCH, values.len());
            self.values.extend_from_slice(values);
            if self.values.len() >= BATCH {
                self.deliver();
            }
        }
    }

    fn add_keys(&mut self, start: usize, count: usize) {
        let (shape, seen, keys) = (&self.table.shape, &mut self.seen, &mut self.keys);
        seen.count += count;
        if let Some(tiling) = &self.archive.shelves.borrow().tiling {
            let (t, y) = tiling.grid.front_at(start);
            seen.front = Some((y / tiling.grid.strip_width, t));
            return (tiling.list_keys)(&tiling.corner, t, y..y + count, keys);
        }
        seen.gaps.extend(Some(seen.next..start).filter(|gap| !gap.is_empty()));
        seen.next = start + count;
        loop {
            let first = shape.layer_start(seen.layer);
            shape.visit(seen.layer, start.saturating_sub(first)..seen.next - first, |_, key| {
                keys.push(key);
                true
            });
            if shape.layer_start(seen.layer + 1) >= seen.next {
                return;
            }
            seen.layer += 1;
        }
    }

    /// Adds what is stored of a table that is kept whole.
    fn add_stored(&mut self) {
        let table = self.table;
        if self.archive.shelves.borrow().tiling.is_some() {
            // Copied, as the visitor may ask the handle.
            let tiles: Vec<_> = (self.archive.shelves.borrow().blocks.iter())
                .filter_map(|tile| tile.results.clone())
                .collect();
            return tiles
                .iter()
                .flat_map(Stretches::parts)
                .for_each(|(place, values)| self.add(place, values));
        }
        let (mut values, mut cell) = (Vec::new(), 0);
        while cell < table.shape.cells() && table.filled() > 0 {
            values.extend((cell..cell + BATCH).map_while(|cell| table.read_cell(cell)));
            self.add(cell, &values);
            cell += values.drain(..).len().max(1);
        }
    }

    fn deliver(&mut self) {
        (self.visit)(&self.keys, &self.values);
        self.keys.clear();
        self.values.clear();
    }

    fn each_unseen(self, each: impl FnMut(S::Key)) {
        let (shape, seen) = (&self.table.shape, self.seen);
        let keys = seen
            .gaps
            .into_iter()
            .flatten()
            .chain(seen.next..shape.cells())
            .map(|cell| shape.key_at(cell));
        if let Some(front) = seen.front {
            let shelves = self.archive.shelves.borrow();
            let Some(tiling) = shelves.tiling.as_ref() else { return };
            let (corner, ranks, width) =
                (S::copy(&tiling.corner), tiling.ranks, tiling.grid.strip_width);
            drop(shelves);
            let is_unseen = |key: &S::Key| {
                let (x, y) = ranks(&corner, key);
                (y / width, x + y) > front
            };
            if seen.count < shape.cells() {
                keys.filter(is_unseen).for_each(each);
            }
            return;
        }
        keys.for_each(each);
    }
}
