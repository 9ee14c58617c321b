//! `ranked_by`: every solution of a state, best first, as its value and its labels.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::cell::RefCell;
use std::cmp::Ordering;

use super::judge::Judge;
use super::k_best::{Forest, Found, MEETS_CYCLE};
use super::subject::Subject;
use crate::script::Listing;

/// The first head that a forest makes.
const ROOT_HEAD: usize = 0;

const NO_SOLUTION_HAS_IT: &str = "is the value of none of its solutions; write a floor as `step!(label, 0)`, and check \
    `value()` for \"no solution\" first";

pub struct RankedBy<'a, H: Subject, F> {
    forest: Forest<'a, H, F>,
    /// `None` once a solution has been asked for.
    root: Option<H::State>,
    /// The latest solution that was found. `None` after the end, or a failure.
    latest: Option<usize>,
    /// Whether the first solution was given without being found.
    has_gone_ahead: bool,
    /// How many labels the latest had.
    length: usize,
}

impl<H: Subject, F: FnMut(&H::Value, &H::Value) -> Ordering> Iterator for RankedBy<'_, H, F>
where
    H::Step: Clone,
{
    type Item = (H::Value, Vec<H::Step>);

    fn next(&mut self) -> Option<Self::Item> {
        self.forest.judge.subject.with_room(|| self.next_solution())
    }
}

impl<'a, H: Subject, F: FnMut(&H::Value, &H::Value) -> Ordering> RankedBy<'a, H, F>
where
    H::Step: Clone,
{
    pub(crate) fn starting_at(subject: &'a H, root: H::State, order: F) -> Self {
        let forest = Forest::of(Judge::of(subject, order));
        RankedBy { forest, root: Some(root), latest: None, has_gone_ahead: false, length: 0 }
    }

    fn next_solution(&mut self) -> Option<(H::Value, Vec<H::Step>)> {
        let subject = self.forest.judge.subject;
        if let Some(root) = self.root.take() {
            let best = subject.stored(&root);
            let labels = (!subject.may_round(&best)).then(|| self.follow_winners(&root)).flatten();
            self.latest = Some(self.forest.head_of(root, best.clone()));
            if let Some(labels) = labels {
                self.has_gone_ahead = true;
                return Some((best, labels));
            }
        }
        let mut latest = self.latest.take()?;
        if std::mem::take(&mut self.has_gone_ahead) {
            latest = self.forest.after(latest)?;
        }
        let (next, Forest { found, nodes, .. }) = (self.forest.after(latest)?, &self.forest);
        let (value, best) = (found[next].value.clone(), &found[ROOT_HEAD].value);
        if latest == ROOT_HEAD && !subject.are_same(&value, best) && !subject.may_round(best) {
            subject.give_up(&nodes[0].state, NO_SOLUTION_HAS_IT);
        }
        if self.forest.may_loop {
            self.check_path(next);
        }
        self.latest = Some(next);
        Some((value, self.labels_of(next)))
    }

    /// The first solution, if winners lead all the way. It keeps no other candidates.
    fn follow_winners(&mut self, root: &H::State) -> Option<Vec<H::Step>> {
        let (mut pending, mut labels) = (vec![H::copy_state(root)], Vec::new());
        let mut listing = RefCell::new(Listing::of_no_run());
        while let Some(state) = pending.pop() {
            let Some(winner) = self.forest.judge.survey(&state, &mut listing) else { continue };
            let listing = listing.get_mut();
            let winner = winner.filter(|_| !listing.may_loop)?;
            labels.push(listing.take_candidate(winner, &mut pending));
        }
        Some(labels)
    }

    fn labels_of(&mut self, solution: usize) -> Vec<H::Step> {
        let Forest { found, links, .. } = &self.forest;
        let (mut labels, mut pending) = (Vec::with_capacity(self.length), vec![solution]);
        while let Some(mut next) = pending.pop() {
            while let Found { label: Some(label), children, .. } = &found[next] {
                labels.push(label.clone());
                let Some((first, rest)) = links[children.clone()].split_first() else { break };
                rest.iter().rev().for_each(|&child| pending.push(child));
                next = *first;
            }
        }
        self.length = labels.len();
        labels
    }

    /// Fails if `solution` comes back to a state on its own path.
    fn check_path(&mut self, solution: usize) {
        let Forest { judge, nodes, found, links, .. } = &mut self.forest;
        let mut pending = vec![(solution, true)];
        while let Some((next, enters)) = pending.pop() {
            let Found { children, node, .. } = &found[next];
            if std::mem::replace(&mut nodes[*node].is_on_path, enters) && enters {
                judge.subject.give_up(&nodes[*node].state, MEETS_CYCLE);
            } else if enters {
                pending.push((next, false));
                pending.extend(links[children.clone()].iter().map(|&child| (child, true)));
            }
        }
    }
}
