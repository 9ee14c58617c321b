//! A solution as a lazy tree.

use std::cell::{Cell, OnceCell};

use super::all_steps::AllSteps;
use super::{HasSteps, Steps};
use crate::handle::Handle;
use crate::handle::memo::{HasRoot, Memo, Packed};
use crate::key::argument::Argument;
use crate::query::Motive;
use crate::table::Table;
use crate::tracer::Replay;

/// A state on an optimal solution, with the choice made there. A [`Handle`] with `steps` returns
/// one from [`solution`](Handle::solution) and from `at`.
///
/// ```
/// use memo_dp::{memo_dp, step};
///
/// #[memo_dp(l in 0..sizes.len(), r in |l| l..sizes.len(), handle = plans, steps = usize)]
/// fn cost(sizes: &[u32], l: usize, r: usize) -> u32 {
///     let sum: u32 = sizes[l..=r].iter().sum();
///     let splits = (l..r).map(|k| step!(k, sum + cost(sizes, l, k) + cost(sizes, k + 1, r)));
///     splits.min().unwrap_or(0)
/// }
///
/// let plans = plans(&[5, 1, 1, 9], 0, 3);
/// let parts: Vec<_> = plans.solution().children().map(|part| part.key()).collect();
/// assert_eq!(parts, [(0, 2), (3, 3)]);
/// assert_eq!(plans.at(0, 2).steps().collect::<Vec<_>>(), [0, 1]);
/// ```
pub struct Solution<'a, Params, S: Memo, const STEPS: bool> {
    pub(super) handle: &'a Handle<Params, S, STEPS>,
    cell: usize,
    /// Handed out once and traced anew after that, so labels need not be `Clone`.
    label: Cell<Option<S::Step>>,
    /// `None` at a leaf. It is traced when first needed, as a state that `steps_by` starts from may have no winner.
    children: OnceCell<Option<Vec<usize>>>,
}

impl<Params, S: Memo, const STEPS: bool> Handle<Params, S, STEPS> {
    /// The solution of [`steps`](Self::steps) as a tree, whose states are traced when reached.
    pub fn solution(&self) -> Solution<'_, Params, S, STEPS>
    where
        Self: HasSteps,
        S: HasRoot,
    {
        self.solution_at(self.root_cell())
    }

    fn solution_at(&self, cell: usize) -> Solution<'_, Params, S, STEPS> {
        Solution { handle: self, cell, label: Cell::new(None), children: OnceCell::new() }
    }
}

macro_rules! solutions_at {
    ($($param:ident $at:tt)*) => {
        #[allow(non_snake_case, unused_parens, clippy::too_many_arguments)]
        impl<$($param,)* S, const STEPS: bool> Handle<($($param,)*), S, STEPS> {
            /// [`solution`](Self::solution), for these keys.
            pub fn at<'a>(&self, $($param: $param::Given),*) -> Solution<'_, ($($param,)*), S, STEPS>
            where
                $($param: Argument<'a>,)*
                S: Memo<Key = ($($param::Kept),*)>,
                Self: HasSteps,
            {
                self.solution_at(self.settle(&self.memo.pack(($(<$param>::keep($param)),*))).0)
            }
        }
    };
}

each_tuple!(solutions_at);

impl<'a, Params, S: Memo, const STEPS: bool> Solution<'a, Params, S, STEPS> {
    pub(super) fn state(&self) -> Packed<S> {
        self.handle.memo.table().key_of(self.cell)
    }

    fn winners_children(&self) -> Option<&Vec<usize>> {
        let trace = || {
            let winner = self.handle.winner(self.cell)?;
            self.label.set(Some(winner.label));
            Some(winner.children)
        };
        self.children.get_or_init(trace).as_ref()
    }

    /// The winning candidate's label, or `None` at a leaf.
    pub fn step(&self) -> Option<S::Step> {
        self.winners_children()?;
        self.label.take().or_else(|| Some(self.handle.winner(self.cell)?.label))
    }

    /// The state's keys. Several make a tuple.
    pub fn key(&self) -> S::Key {
        self.handle.memo.unpack(self.state()).0
    }

    /// The state's result.
    pub fn value(&self) -> S::Value {
        self.handle.ask(self.state(), Motive::Trace, None)
    }

    /// The labels of the solution from this state on, as [`Handle::steps`] gives them.
    pub fn steps(&self) -> Steps<'a, Params, S, STEPS> {
        Steps { handle: self.handle, pending: Some(vec![self.cell]), record: Replay::unrun() }
    }

    /// Every optimal solution from this state on, as [`Handle::all_steps`] gives them.
    pub fn all_steps(&self) -> AllSteps<'a, Params, S, STEPS>
    where
        S::Step: Clone,
    {
        AllSteps::starting_at(self.handle, Some(self.cell))
    }

    /// The states that the winning candidate called, in the order of the calls.
    pub fn children(&self) -> Children<'a, Params, S, STEPS> {
        Children {
            handle: self.handle,
            cells: self.winners_children().cloned().unwrap_or_default().into_iter(),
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
