//! `steps_by`: the one solution that a closure picks, candidate by candidate.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::cell::RefCell;
use std::panic::panic_any;

use super::subject::{ListingOf, Subject, list_candidates};
use crate::script::Listing;

pub struct StepsBy<'a, H: Subject, F> {
    subject: &'a H,
    pick: F,
    /// The states still to trace, the next last.
    pending: Vec<H::State>,
    listing: RefCell<ListingOf<H>>,
}

impl<'a, H: Subject, F: FnMut(&[(H::Step, H::Value)]) -> usize> StepsBy<'a, H, F> {
    pub(crate) fn starting_at(subject: &'a H, state: H::State, pick: F) -> Self {
        StepsBy { subject, pick, pending: vec![state], listing: RefCell::new(Listing::of_no_run()) }
    }

    #[inline(always)]
    fn pick_next(&mut self) -> Option<H::Step> {
        loop {
            let state = self.pending.pop()?;
            if list_candidates(self.subject, &state, &self.listing).1 == 0 {
                continue;
            }
            let candidates = &self.listing.get_mut().candidates;
            if candidates.is_empty() {
                self.subject.give_up(&state, "has no candidate: the body left each `step!` early");
            }
            let (picked, count) = ((self.pick)(candidates), candidates.len());
            if picked >= count {
                panic_any(format!(
                    "`steps_by` was given the index {picked} for {count} candidates"
                ));
            }
            return Some(self.listing.get_mut().take_candidate(picked, &mut self.pending));
        }
    }
}

impl<H: Subject, F: FnMut(&[(H::Step, H::Value)]) -> usize> Iterator for StepsBy<'_, H, F> {
    type Item = H::Step;

    #[inline]
    fn next(&mut self) -> Option<H::Step> {
        self.subject.with_room(|| self.pick_next())
    }

    /// It goes to a solve's stack only once.
    #[inline]
    fn fold<B, G: FnMut(B, H::Step) -> B>(mut self, start: B, mut each: G) -> B {
        self.subject.with_room(|| {
            let mut whole = start;
            while let Some(label) = self.pick_next() {
                whole = each(whole, label);
            }
            whole
        })
    }
}
