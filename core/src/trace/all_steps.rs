//! Every optimal solution, by backtracking over the states where candidates tie.

use std::collections::BTreeMap;

use super::HasSteps;
use crate::handle::Handle;
use crate::handle::memo::{HasRoot, Memo};
use crate::tracer::{Breadth, Candidate};

/// A state on the current solution.
struct Choice<L> {
    /// The winners not yet exhausted; the last is the one in use.
    options: Vec<Candidate<L>>,
    /// The head of the states still to expand, and the length of their arena, when it was reached.
    rest: Option<usize>,
    arena_len: usize,
}

struct Search<L> {
    choices: Vec<Choice<L>>,
    /// Linked lists of `(cell, next)` that share their tails, so a choice saves one by its head.
    arena: Vec<(usize, Option<usize>)>,
}

impl<L> Search<L> {
    /// Schedules the children of the latest choice, and returns the head of what is pending.
    fn schedule(&mut self) -> Option<usize> {
        let choice = self.choices.last()?;
        self.arena.truncate(choice.arena_len);
        let mut head = choice.rest;
        for &child in choice.options.last()?.children.iter().rev() {
            self.arena.push((child, head));
            head = Some(self.arena.len() - 1);
        }
        head
    }

    /// Moves the latest choice that has another option on to it; `None` if there is none.
    fn backtrack(&mut self) -> Option<()> {
        while self.choices.last()?.options.len() == 1 {
            self.choices.pop();
        }
        self.choices.last_mut()?.options.pop().map(drop)
    }
}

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
    search: Search<S::Step>,
}

impl<'a, Params, S: Memo, const STEPS: bool> AllSteps<'a, Params, S, STEPS> {
    pub(super) fn starting_at(handle: &'a Handle<Params, S, STEPS>, start: Option<usize>) -> Self {
        AllSteps { handle, start, search: Search { choices: Vec::new(), arena: Vec::new() } }
    }
}

impl<Params, S: Memo, const STEPS: bool> Iterator for AllSteps<'_, Params, S, STEPS>
where
    S::Step: Clone,
{
    type Item = Vec<S::Step>;

    fn next(&mut self) -> Option<Self::Item> {
        let AllSteps { handle, start, search } = self;
        let mut head = if search.arena.is_empty() {
            search.arena.push((start.unwrap_or_else(|| handle.root_cell()), None));
            Some(0)
        } else {
            search.backtrack()?;
            search.schedule()
        };
        while let Some(at) = head {
            let (cell, rest) = search.arena[at];
            let mut options = handle.all_winners(cell);
            options.reverse();
            head = rest;
            if !options.is_empty() {
                search.choices.push(Choice { options, rest, arena_len: search.arena.len() });
                head = search.schedule();
            }
        }
        let chosen = search.choices.iter().filter_map(|choice| choice.options.last());
        Some(chosen.map(|candidate| candidate.label.clone()).collect())
    }
}
