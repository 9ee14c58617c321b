//! One run of a body that lists its candidates, or tries one of them on other terms or other children.
//!
//! A run that tries one candidate gives every other call and marker what it had in the first run, and lets the
//! `step!` yield what it did there. So the rest of the body does just what it did then, and looks nothing up.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::cell::{Cell, RefCell};
use std::ops::Range;

/// As a pick: the marker has no term. As a place in a list: past its end.
pub(crate) const NO_PICK: usize = usize::MAX;

/// The `step!`s that have yielded in one run or more.
pub(crate) struct Listing<S, V, L> {
    pub(crate) candidates: Vec<(L, V)>,
    /// One for each candidate.
    pub(crate) makeups: Vec<Makeup>,
    pub(crate) calls: Vec<(S, V)>,
    /// The place of the term that each `min` or `max` marker inside a `step!` has taken.
    pub(crate) picks: Vec<usize>,
    /// Whether the table has met a cycle.
    pub(crate) may_loop: bool,
}

/// Where a candidate comes from.
pub(crate) struct Makeup {
    /// The number of its `step!` in the run.
    pub(crate) step: usize,
    pub(crate) calls: Range<usize>,
    pub(crate) picks: Range<usize>,
}

impl<S, V, L> Listing<S, V, L> {
    pub(crate) fn of_no_run() -> Self {
        let (candidates, makeups, calls, picks) = Default::default();
        Listing { candidates, makeups, calls, picks, may_loop: false }
    }

    /// Returns the label of `candidate`, and puts its children on `pending`, the first last. The listing is then spent.
    #[inline(always)]
    pub(crate) fn take_candidate(&mut self, candidate: usize, pending: &mut Vec<S>) -> L {
        let calls = self.makeups[candidate].calls.clone();
        self.calls.truncate(calls.end);
        for _ in calls {
            if let Some((child, _)) = self.calls.pop() {
                pending.push(child);
            }
        }
        self.candidates.swap_remove(candidate).0
    }
}

/// What a run is for.
pub(crate) enum Errand<'a, S, V, L> {
    /// Lists every candidate.
    List,
    /// Lists none, and lets each `step!` yield this.
    Force(&'a V),
    /// Lists one, which the first run gave as `first.candidates[candidate]`. Its markers take their first terms from
    /// `picks` on, and its calls get the values of `children`, as far as these go.
    Try { first: &'a Listing<S, V, L>, candidate: usize, picks: &'a [usize], children: &'a [V] },
}

pub struct Script<'a, S, V, L> {
    errand: Errand<'a, S, V, L>,
    pub(crate) listing: &'a RefCell<Listing<S, V, L>>,
    /// The number of the `step!` to try, and the first run's calls and picks.
    tried: usize,
    known: (&'a [(S, V)], &'a [usize]),
    /// The places in those that come next.
    next: (Cell<usize>, Cell<usize>),
    /// The `step!`s begun; `?` may leave one unfinished.
    pub(crate) opened: Cell<usize>,
    pub(crate) is_nested: Cell<bool>,
    /// Whether calls and picks are being listed, and where those of this `step!` begin.
    is_listing: Cell<bool>,
    starts: Cell<(usize, usize)>,
    /// Whether a marker has lacked the term that was asked of it.
    is_void: Cell<bool>,
}

impl<'a, S, V: Clone, L> Script<'a, S, V, L> {
    /// It empties the `listing`.
    #[inline(always)]
    pub(crate) fn of(errand: Errand<'a, S, V, L>, listing: &'a RefCell<Listing<S, V, L>>) -> Self {
        let old = &mut *listing.borrow_mut();
        old.candidates.clear();
        old.makeups.clear();
        old.calls.clear();
        old.picks.clear();
        let (tried, known) = match errand {
            Errand::Try { first, candidate, .. } => {
                (first.makeups[candidate].step, (&first.calls[..], &first.picks[..]))
            }
            _ => (NO_PICK, (&[][..], &[][..])),
        };
        let (next, opened, is_nested, is_listing, starts, is_void) = Default::default();
        Script {
            errand,
            listing,
            tried,
            known,
            next,
            opened,
            is_nested,
            is_listing,
            starts,
            is_void,
        }
    }

    #[inline(always)]
    pub(crate) fn answer(&self, state: S, look_up: impl FnOnce(&S) -> V) -> V {
        if let Some(call) = self.known.0.get(self.next.0.get()) {
            self.next.0.set(self.next.0.get() + 1);
            return call.1.clone();
        }
        if !self.is_listing.get() {
            return look_up(&state);
        }
        let given = match self.errand {
            Errand::Try { children, .. } => children.get(self.listing.borrow().calls.len()),
            _ => None,
        };
        let value = if let Some(given) = given { given.clone() } else { look_up(&state) };
        self.listing.borrow_mut().calls.push((state, value.clone()));
        value
    }

    #[inline(always)]
    fn lists(&self, step: usize) -> bool {
        matches!(self.errand, Errand::List) || step == self.tried
    }

    /// Returns the number of the `step!`.
    #[inline(always)]
    pub(crate) fn begin_step(&self) -> usize {
        let step = self.opened.replace(self.opened.get() + 1);
        self.is_listing.set(self.lists(step));
        if self.lists(step) {
            let listing = self.listing.borrow();
            self.starts.set((listing.calls.len(), listing.picks.len()));
            // If the body leaves the `step!`, it goes on with lookups.
            self.next.0.set(NO_PICK);
            self.next.1.set(NO_PICK);
        }
        step
    }

    #[inline(always)]
    pub(crate) fn end_step(&self, step: usize, label: L, value: V) -> V {
        if !self.lists(step) {
            return if let Errand::Force(forced) = self.errand { forced.clone() } else { value };
        }
        self.is_listing.set(false);
        self.is_nested.set(self.is_nested.get() || self.opened.get() != step + 1);
        let yielded = if let Errand::Try { first, candidate, .. } = self.errand {
            self.next.0.set(first.makeups[candidate].calls.end);
            self.next.1.set(first.makeups[candidate].picks.end);
            first.candidates[candidate].1.clone()
        } else {
            value.clone()
        };
        if !self.is_void.get() {
            let (listing, (call, pick)) = (&mut *self.listing.borrow_mut(), self.starts.get());
            let (calls, picks) = (call..listing.calls.len(), pick..listing.picks.len());
            listing.makeups.push(Makeup { step, calls, picks });
            listing.candidates.push((label, value));
        }
        yielded
    }

    /// For a `min` or `max` marker in a `step!`, which gives the last term that this has `run`. That tells
    /// whether the place has a term; `best` finds the first best place of the `count`.
    pub(crate) fn pick_term(
        &self,
        count: usize,
        run: &dyn Fn(usize) -> bool,
        best: &dyn Fn() -> Option<usize>,
    ) {
        if let Some(&place) = self.known.1.get(self.next.1.get()) {
            self.next.1.set(self.next.1.get() + 1);
            _ = place < count && run(place);
            return;
        }
        let was_listing = self.is_listing.replace(false);
        let wanted = match self.errand {
            Errand::Try { picks, .. } if was_listing => {
                Some(picks.get(self.listing.borrow().picks.len()).copied().unwrap_or(0))
            }
            _ => None,
        };
        let place = wanted.map_or_else(best, |from| (from..count).find(|&place| run(place)));
        self.is_listing.set(was_listing);
        if was_listing {
            self.listing.borrow_mut().picks.push(place.unwrap_or(NO_PICK));
        }
        // The body may unwrap what the marker gives, so it gets a term even where the run is void.
        if !place.is_some_and(run) && wanted.is_some() {
            self.is_listing.set(false);
            if best().is_some_and(run) {
                self.is_void.set(true);
            }
            self.is_listing.set(was_listing);
        }
    }
}
