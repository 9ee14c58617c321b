//! A solution as a lazy tree.

use std::cell::Cell;

use super::HasSteps;
use crate::handle::{Handle, Memo};

/// A state on a solution.
pub struct Solution<'a, Params, S: Memo, const STEPS: bool> {
    handle: &'a Handle<Params, S, STEPS>,
    cell: usize,
    /// Handed out once and traced anew after that, so labels need not be `Clone`.
    label: Cell<Option<S::Step>>,
    /// `None` at a leaf.
    children: Option<Vec<usize>>,
}

impl<Params, S: Memo, const STEPS: bool> Handle<Params, S, STEPS> {
    /// The solution of [`steps`](Self::steps) as a tree, whose states are traced when reached.
    pub fn solution(&self) -> Solution<'_, Params, S, STEPS>
    where
        Self: HasSteps,
    {
        self.solution_at(self.root_cell())
    }

    fn solution_at(&self, cell: usize) -> Solution<'_, Params, S, STEPS> {
        let winner = self.winners(cell).into_iter().next();
        let (label, children) = winner.map(|winner| (winner.label, winner.children)).unzip();
        Solution { handle: self, cell, label: Cell::new(label), children }
    }
}

impl<'a, Params, S: Memo, const STEPS: bool> Solution<'a, Params, S, STEPS> {
    /// The winning candidate's label, or `None` at a leaf.
    pub fn step(&self) -> Option<S::Step> {
        self.children.as_ref()?;
        self.label.take().or_else(|| self.handle.solution_at(self.cell).label.take())
    }

    /// The state's keys. Several make a tuple.
    pub fn key(&self) -> S::Key {
        self.handle.key_in(self.cell)
    }

    /// The state's result.
    pub fn value(&self) -> S::Value {
        self.handle.value_in(self.cell)
    }

    /// The states that the winning candidate called, in the order of the calls.
    pub fn children(&self) -> Children<'a, Params, S, STEPS> {
        Children {
            handle: self.handle,
            cells: self.children.clone().unwrap_or_default().into_iter(),
        }
    }
}

/// A named type, so that it borrows the handle and not its parent in every edition.
pub struct Children<'a, Params, S, const STEPS: bool> {
    handle: &'a Handle<Params, S, STEPS>,
    cells: std::vec::IntoIter<usize>,
}

impl<'a, Params, S: Memo, const STEPS: bool> Iterator for Children<'a, Params, S, STEPS> {
    type Item = Solution<'a, Params, S, STEPS>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.handle.solution_at(self.cells.next()?))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.cells.size_hint()
    }
}

impl<Params, S: Memo, const STEPS: bool> DoubleEndedIterator for Children<'_, Params, S, STEPS> {
    fn next_back(&mut self) -> Option<Self::Item> {
        Some(self.handle.solution_at(self.cells.next_back()?))
    }
}

impl<Params, S: Memo, const STEPS: bool> ExactSizeIterator for Children<'_, Params, S, STEPS> {}
