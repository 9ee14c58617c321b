//! The methods for solutions other than the best: `ranked_by` and `steps_by`.

use std::cmp::Ordering;

use super::HasSteps;
use super::ranked_by::RankedBy;
use super::solution::Solution;
use super::steps_by::StepsBy;
use super::subject::Subject;
use crate::handle::Handle;
use crate::handle::memo::{HasRoot, Memo, Packed, Task};
use crate::query::Motive;
use crate::script::Script;
use crate::table::Table;
use crate::table::recur::inlined;
use crate::tracer::Tracer;

impl<Params, S: Memo, const STEPS: bool> Handle<Params, S, STEPS> {
    /// The value and the labels of every solution, best first, lazily. `order` puts the better of two results first, as
    /// `u32::cmp` does for a minimum. You vouch that a worse child never makes a better candidate.
    ///
    /// ```
    /// use memo_dp::{memo_dp, step};
    ///
    /// #[memo_dp(handle = change, steps = u32)]
    /// fn fewest(sum: u32) -> u32 {
    ///     let usable = [1, 2].into_iter().filter(|&coin| coin <= sum);
    ///     usable.map(|coin| step!(coin, 1 + fewest(sum - coin))).min().unwrap_or(0)
    /// }
    ///
    /// let ways: Vec<_> = change(3).ranked_by(u32::cmp).collect();
    /// assert_eq!(ways, [(2, vec![1, 2]), (2, vec![2, 1]), (3, vec![1, 1, 1])]);
    /// ```
    pub fn ranked_by<F: FnMut(&S::Value, &S::Value) -> Ordering>(
        &self,
        order: F,
    ) -> RankedBy<'_, Self, F>
    where
        Self: HasSteps,
        S: HasRoot,
        S::Step: Clone,
    {
        RankedBy::starting_at(self, self.memo.root(), order)
    }

    /// The labels of one solution, lazily. At each state but a leaf, `pick` gets the label and the value of
    /// every candidate, and returns the index of one. The result need not equal any of them.
    ///
    /// ```
    /// use memo_dp::{memo_dp, step};
    ///
    /// #[memo_dp(handle = words, steps = char)]
    /// fn count(length: u32) -> u64 {
    ///     if length == 0 { 1 } else { "ab".chars().map(|letter| step!(letter, count(length - 1))).sum() }
    /// }
    ///
    /// let mut rank = 6;
    /// let word: String = words(3).steps_by(|ways| {
    ///     ways.iter().position(|&(_, count)| rank < count || { rank -= count; false }).unwrap()
    /// }).collect();
    /// assert_eq!(word, "bba");
    /// ```
    pub fn steps_by<F: FnMut(&[(S::Step, S::Value)]) -> usize>(
        &self,
        pick: F,
    ) -> StepsBy<'_, Self, F>
    where
        Self: HasSteps,
        S: HasRoot,
    {
        StepsBy::starting_at(self, self.memo.root(), pick)
    }
}

impl<'a, Params, S: Memo, const STEPS: bool> Solution<'a, Params, S, STEPS> {
    /// Every solution from this state on, as [`Handle::ranked_by`] gives them.
    pub fn ranked_by<F: FnMut(&S::Value, &S::Value) -> Ordering>(
        &self,
        order: F,
    ) -> RankedBy<'a, Handle<Params, S, STEPS>, F>
    where
        S::Step: Clone,
    {
        RankedBy::starting_at(self.handle, self.state(), order)
    }

    /// One solution from this state on, as [`Handle::steps_by`] gives it.
    pub fn steps_by<F: FnMut(&[(S::Step, S::Value)]) -> usize>(
        &self,
        pick: F,
    ) -> StepsBy<'a, Handle<Params, S, STEPS>, F> {
        StepsBy::starting_at(self.handle, self.state(), pick)
    }
}

impl<Params, S: Memo, const STEPS: bool> Subject for Handle<Params, S, STEPS> {
    type State = Packed<S>;
    type Name = usize;
    type Value = S::Value;
    type Step = S::Step;

    #[inline(always)]
    fn copy_state(state: &Packed<S>) -> Packed<S> {
        S::Table::copy_key(state)
    }

    #[inline(always)]
    fn name_of(&self, state: &Packed<S>) -> usize {
        self.memo.table().cell_of(state)
    }

    #[inline(always)]
    fn stored(&self, state: &Packed<S>) -> S::Value {
        self.ask(Self::copy_state(state), Motive::Replay, None)
    }

    #[inline(always)]
    fn perform(
        &self,
        state: &Packed<S>,
        script: &Script<'_, Packed<S>, S::Value, S::Step>,
    ) -> S::Value {
        if let Some(stamps) = self.stamps() {
            script.listing.borrow_mut().may_loop = true;
            if stamps.is_leaf(&self.name_of(state)) {
                return self.stored(state);
            }
        }
        let look_up = inlined(
            #[inline(always)]
            |key: &Packed<S>| self.ask(Self::copy_state(key), Motive::Trace, None),
        );
        let tracer = Tracer::Scripted(script, &look_up);
        self.memo.run(Task::Replay(&tracer, Self::copy_state(state))).expect("a result")
    }

    #[inline(always)]
    fn with_room<R>(&self, work: impl FnOnce() -> R) -> R {
        self.memo.table().with_room_for_body(work)
    }

    #[inline(always)]
    fn are_same(&self, a: &S::Value, b: &S::Value) -> bool {
        self.memo.probing().matches(a, b)
    }

    #[inline(always)]
    fn may_round(&self, _: &S::Value) -> bool {
        self.memo.probing().may_round
    }

    fn give_up(&self, state: &Packed<S>, fault: &str) -> ! {
        self.fail_to_trace(self.name_of(state), &self.stored(state), fault)
    }
}
