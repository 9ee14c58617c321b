//! What `ranked_by` and `steps_by` need of a handle.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::cell::RefCell;
use std::hash::Hash;

use crate::script::{Errand, Listing, Script};

pub(crate) const CHANGED_CANDIDATE: &str = "equals none of its `step!` candidates as a whole: the body changes a candidate after \
    marking it; move that work inside `step!`";
pub(crate) const NESTED_STEP: &str = "came from a `step!` that ran inside another";

pub(crate) type ListingOf<H> =
    Listing<<H as Subject>::State, <H as Subject>::Value, <H as Subject>::Step>;

pub trait Subject {
    type State;
    /// What tells states apart.
    type Name: Eq + Hash;
    type Value: Clone;
    type Step;

    fn copy_state(state: &Self::State) -> Self::State;
    fn name_of(&self, state: &Self::State) -> Self::Name;
    /// The state's result. Those that its body reads are needed next.
    fn stored(&self, state: &Self::State) -> Self::Value;
    /// Runs the body of a finished state, unless a cycle has made that a leaf.
    fn perform(
        &self,
        state: &Self::State,
        script: &Script<'_, Self::State, Self::Value, Self::Step>,
    ) -> Self::Value;
    /// Gives `work` the stack that `perform` needs.
    fn with_room<R>(&self, work: impl FnOnce() -> R) -> R;
    fn are_same(&self, a: &Self::Value, b: &Self::Value) -> bool;
    /// Whether a marker may have rounded a stored result otherwise than a run of the body does now.
    fn may_round(&self, value: &Self::Value) -> bool;
    /// Fails as `Untraceable`. The `fault` ends a sentence about the state's result.
    fn give_up(&self, state: &Self::State, fault: &str) -> !;
}

/// Lists the candidates of `state`. Returns the body's result, and how many `step!`s it began.
#[inline(always)]
pub(crate) fn list_candidates<H: Subject>(
    subject: &H,
    state: &H::State,
    listing: &RefCell<ListingOf<H>>,
) -> (H::Value, usize) {
    subject.stored(state);
    let script = Script::of(Errand::List, listing);
    let result = subject.perform(state, &script);
    if script.is_nested.get() {
        subject.give_up(state, NESTED_STEP);
    }
    (result, script.opened.get())
}
