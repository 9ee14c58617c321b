//! Picks winners so that no solution comes back to a state on its own path.
//!
//! A state is *grounded* once all the children of one of its ties are, and then gets the next *stamp*. Its winner is
//! the first tie whose children have smaller stamps. Ties are tried depth first, so off a cycle the first one wins.

use std::cell::RefCell;
use std::hash::Hash;

use crate::hash::Map;

pub(crate) struct Stamps<S>(RefCell<Map<S, usize>>);

impl<S> Default for Stamps<S> {
    fn default() -> Self {
        Stamps(RefCell::default())
    }
}

impl<S: Clone + Eq + Hash> Stamps<S> {
    fn of(&self, state: &S) -> Option<usize> {
        self.0.borrow().get(state).copied()
    }

    /// For a state on a cycle that still has its start.
    pub(crate) fn add_leaf(&self, state: S) {
        self.0.borrow_mut().insert(state, 0);
    }

    pub(crate) fn is_leaf(&self, state: &S) -> bool {
        self.of(state) == Some(0)
    }

    /// The place of a grounded state's winner among its `ties`.
    pub(crate) fn winner<'a>(
        &self,
        state: &S,
        mut ties: impl Iterator<Item = &'a [S]>,
    ) -> Option<usize>
    where
        S: 'a,
    {
        let own = self.of(state)?;
        ties.position(|tie| tie.iter().all(|child| self.of(child).is_some_and(|its| its < own)))
    }

    /// Returns whether `root` has a solution through no state that is `barred`. A leaf has no ties.
    pub(crate) fn ground(
        &self,
        root: &S,
        barred: &dyn Fn(&S) -> bool,
        ties_of: &dyn Fn(&S) -> Vec<Vec<S>>,
    ) -> bool {
        // A task is a state, and the children of one of its ties that may not be grounded yet, the next last.
        let mut waiting = Map::<S, Vec<(S, Vec<S>)>>::default();
        let (mut tasks, mut unseen) = (Vec::new(), Some(root.clone()));
        while self.of(root).is_none() {
            if let Some(state) = unseen.take().filter(|state| !barred(state)) {
                let mut ties = ties_of(&state);
                ties.resize_with(ties.len().max(1), Vec::new);
                for tie in &mut ties {
                    tie.reverse();
                }
                tasks.extend(ties.into_iter().rev().map(|tie| (state.clone(), tie)));
                waiting.entry(state).or_default();
            }
            let Some((state, mut children)) = tasks.pop() else { return false };
            if self.of(&state).is_some() {
                continue;
            }
            let next = std::iter::from_fn(|| children.pop()).find(|child| self.of(child).is_none());
            if let Some(child) = next {
                unseen = Some(child.clone()).filter(|child| !waiting.contains_key(child));
                waiting.entry(child).or_default().push((state, children));
            } else {
                tasks.extend(waiting.remove(&state).unwrap_or_default());
                let stamp = self.0.borrow().len() + 1;
                self.0.borrow_mut().insert(state, stamp);
            }
        }
        true
    }
}

/// What ends the text of a failure to ground a state.
pub(crate) const UNGROUNDED: &str = "has only `step!` candidates that lead round a cycle";

#[cfg(test)]
mod tests {
    use crate::grounding::Stamps;

    /// 0 and 1 tie with each other first; only 1 has a way out, which needs both 2 and 3.
    #[allow(clippy::trivially_copy_pass_by_ref)]
    fn ties(state: &usize) -> Vec<Vec<usize>> {
        [vec![vec![1]], vec![vec![0], vec![2, 3]], vec![], vec![vec![2]]][*state].clone()
    }

    #[test]
    fn a_winner_leads_out_of_its_cycle() {
        let stamps = Stamps::default();
        assert!(stamps.ground(&0, &|_| false, &ties));
        let winner = |state| stamps.winner(&state, ties(&state).iter().map(Vec::as_slice));
        assert_eq!([0, 1, 2, 3].map(winner), [Some(0), Some(1), None, Some(0)]);
    }

    #[test]
    fn a_barred_state_is_no_way_out() {
        assert!(!Stamps::default().ground(&0, &|&state| state == 3, &ties));
    }
}
