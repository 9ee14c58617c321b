//! Every optimal solution, by backtracking over the states where candidates tie. Bundles hold this file too.

use std::hash::Hash;
use std::rc::Rc;

use crate::grounding::Stamps;
use crate::hash::Map;

/// The label and the children of each of a state's ties, the winner first.
pub(super) type Ties<S, L> = Vec<(L, Vec<S>)>;

type Ancestors<S> = (Vec<(usize, S)>, Map<S, ()>);

/// A state on the current solution.
struct Choice<S, L> {
    state: S,
    /// The ties not yet exhausted; the last is the one in use.
    options: Ties<S, L>,
    /// The choice that it is a child of.
    parent: Option<usize>,
    /// The head of the states still to expand, and the length of their arena, when it was reached.
    rest: Option<usize>,
    arena_len: usize,
    /// Below a tie that is no winner, the winners might lead back to its path. These keep off it.
    stamps: Option<Rc<Stamps<S>>>,
}

pub(super) struct Backtracking<S, L> {
    choices: Vec<Choice<S, L>>,
    /// Linked lists of `(state, parent, next)` that share their tails, so a choice saves one by its head.
    arena: Vec<(S, Option<usize>, Option<usize>)>,
    has_begun: bool,
}

impl<S: Clone + Eq + Hash, L> Backtracking<S, L> {
    pub(super) fn from(root: S) -> Self {
        Backtracking { choices: Vec::new(), arena: vec![(root, None, None)], has_begun: false }
    }

    /// Schedules the children of the latest choice, and returns the head of what is pending.
    fn schedule(&mut self) -> Option<usize> {
        let choice = self.choices.last()?;
        self.arena.truncate(choice.arena_len);
        let mut head = choice.rest;
        for child in choice.options.last()?.1.iter().rev() {
            self.arena.push((child.clone(), Some(self.choices.len() - 1), head));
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

    /// Makes `path` that of the latest choice. It has the choices from the root on, and their states; some may have gone since.
    fn follow_path(&self, (path, states): &mut Ancestors<S>) {
        let climb =
            std::iter::successors(Some(self.choices.len() - 1), |&at| self.choices[at].parent);
        let new: Vec<_> =
            climb.take_while(|at| path.binary_search_by_key(at, |step| step.0).is_err()).collect();
        let fork = new.last().map_or(Some(self.choices.len() - 1), |&at| self.choices[at].parent);
        for (_, state) in path.drain(path.partition_point(|step| Some(step.0) <= fork)..) {
            states.remove(&state);
        }
        for &at in new.iter().rev() {
            path.push((at, self.choices[at].state.clone()));
            states.insert(self.choices[at].state.clone(), ());
        }
    }

    /// Whether the latest choice has a solution that keeps off its path.
    fn avoid_path(&mut self, path: &mut Ancestors<S>, ties_of: &dyn Fn(&S) -> Ties<S, L>) -> bool {
        let (last, stamps) = (self.choices.len() - 1, Stamps::default());
        self.follow_path(path);
        let children = |state: &S| ties_of(state).into_iter().map(|tie| tie.1).collect();
        let mut own = self.choices[last].options.last().into_iter().flat_map(|tie| &tie.1);
        let is_clear =
            own.all(|child| stamps.ground(child, &|state| path.1.contains_key(state), &children));
        self.choices[last].stamps = Some(Rc::new(stamps));
        is_clear
    }

    pub(super) fn next(
        &mut self,
        may_loop: bool,
        ties_of: &dyn Fn(&S) -> Ties<S, L>,
    ) -> Option<Vec<L>>
    where
        L: Clone,
    {
        let mut head = Some(0);
        if std::mem::replace(&mut self.has_begun, true) {
            self.backtrack()?;
            let mut path = Ancestors::default();
            while may_loop && !self.avoid_path(&mut path, ties_of) {
                self.backtrack()?;
            }
            head = self.schedule();
        }
        while let Some((state, parent, rest)) = head.map(|at| self.arena[at].clone()) {
            let stamps = parent.and_then(|parent| self.choices[parent].stamps.clone());
            let mut options = ties_of(&state);
            let ties = options.iter().map(|tie| &tie.1[..]);
            if let Some(winner) = stamps.as_ref().and_then(|stamps| stamps.winner(&state, ties)) {
                options[..=winner].rotate_right(1);
            }
            options.reverse();
            head = rest;
            if !options.is_empty() {
                let arena_len = self.arena.len();
                self.choices.push(Choice { state, options, parent, rest, arena_len, stamps });
                head = self.schedule();
            }
        }
        let chosen = self.choices.iter().filter_map(|choice| choice.options.last());
        Some(chosen.map(|tie| tie.0.clone()).collect())
    }
}
