//! In place of the archive in a bundle, which must stay small: every result goes into the table,
//! as a judge's tasks allow. No watcher hears of the sweep.

use std::cell::Cell;
use std::marker::PhantomData;

use crate::query::{Motive, Source, Swept, Visitor};
use crate::shape::Shape;
use crate::sweep::budget::Budget;
use crate::sweep::floor::{guarded, swept_after};
use crate::sweep::frontier::{Advance, Frontier};
use crate::sweep::retention::{Keeper, Retention};
use crate::sweep::run::Job;
use crate::table::array::ArrayTable;

pub struct Archive<K, V>(Cell<Swept>, Cell<Advance>, PhantomData<(K, V)>);

impl<K, V> Archive<K, V> {
    pub fn whole() -> Self {
        Archive(Cell::new(Swept::NotYet), Cell::default(), PhantomData)
    }
}

impl<S: Shape, V> Keeper<S, V> for () {}

pub(crate) struct Archived<'a, S: Shape, V> {
    pub(crate) archive: &'a Archive<S::Key, V>,
    pub(crate) table: &'a ArrayTable<S, V>,
    pub(crate) job: &'a Job<'a, S, V>,
}

impl<S: Shape, V: Clone> Source<S::Key, V> for Archived<'_, S, V> {
    fn sweep_rest(&self, key: &S::Key, is_limited: bool) -> Swept {
        let (Archive(swept, kept, _), table, cells) =
            (self.archive, self.table, self.table.shape.cells());
        let mut advance = kept.get();
        if matches!(swept.get(), Swept::NotYet | Swept::Partly)
            && cells > 0
            && !advance.frontier.is_some_and(|old| old.holds::<S>(key))
        {
            advance.move_to(&table.shape, Frontier::around::<S>(table.row_reach, key));
            kept.set(advance);
            swept.set(Swept::NotYet);
        }
        if swept.get() == Swept::NotYet || !is_limited {
            swept.set(Swept::ForGood);
            if cells > 0 && table.allocate_cells() {
                let frontier = advance.frontier.unwrap_or(Frontier::NONE);
                let budget = &Budget::for_cells(cells, is_limited).up_to(frontier);
                let outcome = guarded(|| self.job.sweep_on(table, &Retention::Kept(&()), budget));
                swept.set(swept_after(table, &outcome, table.filled()));
                if budget.has_crossed.get() && table.stored(key).is_none() {
                    advance.frontier = Some(Frontier::NONE);
                    kept.set(advance);
                    swept.set(Swept::NotYet);
                    return self.sweep_rest(key, is_limited);
                }
            }
        }
        swept.get()
    }

    fn recall(&self, key: &S::Key, _: Motive) -> Option<V> {
        self.table.stored(key)
    }

    fn stream(&self, _: Visitor<'_, S::Key, V>, miss: &dyn Fn(S::Key)) {
        for cell in 0..self.table.shape.cells() {
            miss(self.table.shape.key_at(cell));
        }
    }

    fn share(&self) -> (usize, usize) {
        (0, 0)
    }
}
