//! Runs bodies for `ranked_by`, and checks what they give against the user's order.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::cell::RefCell;
use std::cmp::Ordering;

use super::subject::{CHANGED_CANDIDATE, ListingOf, Subject, list_candidates};
use crate::script::{Errand, Listing, Makeup, NO_PICK, Script};

const WRONG_ORDER: &str = "is not its best `step!` candidate: the order of `ranked_by` is the wrong way round, or \
    the body does not pick the best";
const OTHER_CALLS: &str = "has a `step!` whose calls depend on the results of its calls, so `ranked_by` cannot tell \
    its children";

pub(super) struct Judge<'a, H: Subject, F> {
    pub(super) subject: &'a H,
    pub(super) order: F,
    scratch: RefCell<ListingOf<H>>,
    pub(super) children: Vec<H::Value>,
}

impl<'a, H: Subject, F: FnMut(&H::Value, &H::Value) -> Ordering> Judge<'a, H, F> {
    pub(super) fn of(subject: &'a H, order: F) -> Self {
        Judge { subject, order, scratch: RefCell::new(Listing::of_no_run()), children: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn prefers(&mut self, a: &H::Value, b: &H::Value) -> bool {
        (self.order)(a, b).is_lt()
    }

    /// Lists all the candidates of `state`, those of its first run first. Returns `None` for a leaf, and else the
    /// first that equals its result, if any does.
    #[allow(clippy::option_option)]
    #[inline(never)]
    pub(super) fn survey(
        &mut self,
        state: &H::State,
        listing: &mut RefCell<ListingOf<H>>,
    ) -> Option<Option<usize>> {
        let subject = self.subject;
        let (result, opened) = list_candidates(subject, state, listing);
        if opened == 0 {
            return None;
        }
        let listing = listing.get_mut();
        for candidate in 0..if listing.picks.is_empty() { 0 } else { listing.candidates.len() } {
            self.add_other_terms(state, listing, candidate);
        }
        let (mut winner, mut has_loser) = (None, false);
        for (at, (_, value)) in listing.candidates.iter().enumerate() {
            if subject.are_same(value, &result) {
                winner = winner.or(Some(at));
            } else if self.prefers(value, &result) {
                subject.give_up(state, WRONG_ORDER);
            } else {
                has_loser = true;
            }
        }
        if has_loser {
            let forced = subject.perform(state, &Script::of(Errand::Force(&result), &self.scratch));
            if !subject.are_same(&forced, &result) {
                subject.give_up(state, CHANGED_CANDIDATE);
            }
        }
        Some(winner)
    }

    /// Adds a candidate for each other choice of terms that the markers in `candidate` have. The picks count like an odometer.
    #[inline(never)]
    fn add_other_terms(&mut self, state: &H::State, listing: &mut ListingOf<H>, candidate: usize) {
        let (Makeup { step, picks: best, .. }, mut picks) =
            (&listing.makeups[candidate], Vec::new());
        let (step, best) = (*step, best.clone());
        let mut has_more = !best.is_empty();
        while has_more {
            let errand = Errand::Try { first: listing, candidate, picks: &picks, children: &[] };
            self.subject.perform(state, &Script::of(errand, &self.scratch));
            let run = self.scratch.get_mut();
            if !run.candidates.is_empty() && run.picks != listing.picks[best.clone()] {
                let (call, pick) = (listing.calls.len(), listing.picks.len());
                listing.candidates.append(&mut run.candidates);
                listing.calls.append(&mut run.calls);
                listing.picks.extend(&run.picks);
                let (calls, picks) = (call..listing.calls.len(), pick..listing.picks.len());
                listing.makeups.push(Makeup { step, calls, picks });
            }
            // What follows a marker that has run out of terms means nothing.
            let spent =
                picks.len().checked_sub(1).filter(|&last| run.picks.get(last) == Some(&NO_PICK));
            picks.clone_from(&run.picks);
            picks.truncate(spent.unwrap_or(NO_PICK));
            picks.truncate(picks.iter().rposition(|&pick| pick != NO_PICK).map_or(0, |at| at + 1));
            has_more = picks.last_mut().map(|last| *last += 1).is_some();
        }
    }

    /// What `candidate` comes to with [`Judge::children`], unless the body then leaves it.
    #[inline(never)]
    pub(super) fn revalue(
        &mut self,
        state: &H::State,
        listing: &ListingOf<H>,
        candidate: usize,
    ) -> Option<H::Value> {
        let (subject, own) = (self.subject, &listing.makeups[candidate]);
        let picks = &listing.picks[own.picks.clone()];
        let is_original = |makeup: &Makeup| makeup.step == own.step;
        let original = if picks.is_empty() {
            candidate
        } else {
            listing.makeups.iter().position(is_original)?
        };
        let errand =
            Errand::Try { first: listing, candidate: original, picks, children: &self.children };
        subject.perform(state, &Script::of(errand, &self.scratch));
        let (run, calls) = (self.scratch.get_mut(), &listing.calls[own.calls.clone()]);
        let value = run.candidates.pop().map(|candidate| candidate.1);
        let mut pairs = run.calls.iter().zip(calls);
        if run.calls.len() > calls.len()
            || value.is_some() && (run.calls.len() < calls.len() || !run.picks.iter().eq(picks))
            || pairs.any(|(now, then)| subject.name_of(&now.0) != subject.name_of(&then.0))
        {
            subject.give_up(state, OTHER_CALLS);
        }
        value
    }
}
