//! Blocks of layers: what an errand asks of a schedule that fills its cells in order.

use std::cell::RefCell;
use std::mem::{replace, take};
use std::ops::Range;

use crate::pages::will_fill;
use crate::shape::Shape;
use crate::store::cells::Cells;
use crate::sweep::archive::stretches::Stretches;
use crate::sweep::archive::{Chore, Errand, Feed, Stored, block_length};
use crate::sweep::retention::{Keeper, Leg, Retainer, clip};

impl<S: Shape, V: Clone> Keeper<S, V> for Errand<'_, S, V> {
    fn by_layers(&self, back: usize, fill: Leg<'_, V>) {
        let (Errand { archive, table, chore, .. }, shape) = (self, &self.table.shape);
        let (count, shelves) = (archive.frontier().layers_of(shape), &archive.shelves);
        let is_whole = matches!(chore, Chore::Finish(_)) && archive.keeps_whole(shape.cells());
        let length = if is_whole { count.max(1) } else { block_length(count, back) };
        // Fills a block, and adds to `results` those of its last `held` layers.
        let mut fill_block = |block,
                              checkpoint: &Stretches<V>,
                              held,
                              results: &RefCell<Stretches<V>>,
                              feed: Option<Feed<'_, V>>| {
            let (first_layer, end) = (block * length, count.min((block + 1) * length));
            let cells = |first| shape.layer_start(first)..shape.layer_start(end);
            let held: Range<_> = cells(end.saturating_sub(held));
            let take = &|start, values: &[V]| {
                if let Some((start, values)) = clip(start, values, &held) {
                    results.borrow_mut().append_at(start, values);
                }
                if let Some(feed) = feed {
                    feed(start, values);
                }
            };
            self.occupy(held.len());
            if results.borrow_mut().values.try_reserve_exact(held.len()).is_err() {
                table.too_large();
            }
            will_fill(&results.borrow().values);
            let wanted = if feed.is_some() { cells(first_layer) } else { held.clone() };
            let earlier = &checkpoint.parts().collect::<Vec<_>>();
            let is_filled = fill(&Retainer { first_layer, earlier, wanted, take });
            self.vacate(held.len());
            is_filled.then_some(cells(first_layer))
        };
        let feed = match *chore {
            Chore::Finish(feed) => feed,
            Chore::Redo { block, results, .. } => {
                let checkpoint = results.borrow().clone();
                fill_block(block, &checkpoint, length.min(count - block * length), results, None);
                return;
            }
        };
        let (first, mut checkpoint) = match (feed, &*shelves.borrow()) {
            (None, shelves) => (shelves.blocks.len(), shelves.last.clone()),
            _ => Default::default(),
        };
        for block in first..count.div_ceil(length) {
            let last = RefCell::default();
            let cells =
                fill_block(block, &checkpoint, if is_whole { count } else { back }, &last, feed);
            let (shelves, mut last) = (&mut *shelves.borrow_mut(), last.into_inner());
            if is_whole {
                if last.values.len() == shape.cells() && table.cells.get().is_none() {
                    let _ = table.cells.set(Cells::holding(take(&mut last.values)));
                } else {
                    (shelves.states, shelves.last) = (last.values.len(), last);
                }
                return;
            }
            let Some(cells) = cells else { return };
            checkpoint.restart_from(&last);
            // A callback's own sweep may have come further.
            if shelves.blocks.len() == block {
                let checkpoint = replace(&mut shelves.last, last);
                shelves.blocks.push(Stored::at(cells.start, checkpoint));
                shelves.states = cells.end;
            }
        }
    }

    fn errand(&self) -> &Errand<'_, S, V> {
        self
    }
}
