//! Every optimal solution of a handle.

use std::collections::BTreeMap;

use super::HasSteps;
use super::backtracking::Backtracking;
use crate::handle::Handle;
use crate::handle::memo::{HasRoot, Memo};
use crate::tracer::{Breadth, Candidate};

impl<Params, S: Memo, const STEPS: bool> Handle<Params, S, STEPS> {
    /// Every optimal solution, lazily. The first is that of [`steps`](Self::steps).
    pub fn all_steps(&self) -> impl Iterator<Item = Vec<S::Step>> + '_
    where
        Self: HasSteps,
        S: HasRoot,
        S::Step: Clone,
    {
        AllSteps::starting_at(self, None)
    }

    /// A `step!` around a marker counts once for each term that ties, so the body runs once for each.
    fn all_winners(&self, cell: usize) -> Vec<Candidate<S::Step>> {
        let first = self.winners(cell, Breadth::Tie(0));
        if first.ways == 1 {
            return first.into_candidates().collect();
        }
        let mut distinct = BTreeMap::new();
        for way in 0..first.ways {
            for (at, winner) in self.winners(cell, Breadth::Tie(way)).into_candidates().enumerate()
            {
                distinct.entry((at, winner.children.clone())).or_insert((way, winner));
            }
        }
        let mut found = Vec::from_iter(distinct);
        found.sort_by_key(|&((at, _), (way, _))| (at, way));
        found.into_iter().map(|(_, (_, winner))| winner).collect()
    }
}

/// A named type, as [`Steps`](super::Steps) is.
pub struct AllSteps<'a, Params, S: Memo, const STEPS: bool> {
    handle: &'a Handle<Params, S, STEPS>,
    /// A cell, or `None` for the root.
    start: Option<usize>,
    search: Option<Backtracking<usize, S::Step>>,
}

impl<'a, Params, S: Memo, const STEPS: bool> AllSteps<'a, Params, S, STEPS> {
    pub(super) fn starting_at(handle: &'a Handle<Params, S, STEPS>, start: Option<usize>) -> Self {
        AllSteps { handle, start, search: None }
    }
}

impl<Params, S: Memo, const STEPS: bool> Iterator for AllSteps<'_, Params, S, STEPS>
where
    S::Step: Clone,
{
    type Item = Vec<S::Step>;

    fn next(&mut self) -> Option<Self::Item> {
        let AllSteps { handle, start, search } = self;
        let search = search
            .get_or_insert_with(|| Backtracking::from(start.unwrap_or_else(|| handle.root_cell())));
        search.next(handle.stamps().is_some(), &|&cell| {
            handle.all_winners(cell).into_iter().map(|tie| (tie.label, tie.children)).collect()
        })
    }
}
