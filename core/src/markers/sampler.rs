//! Picks the states whose markers are checked, by counting terms. So they are spread over the whole
//! solve, and are the same in every run.

use std::cell::Cell;

/// A sample input is checked whole.
const FREE_TERMS: usize = 1024;

/// What a turn is taken to cost at least.
const TERMS_PER_TURN: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rigour {
    /// For states that have been checked before.
    None,
    Usual,
    /// For a sweep that goes past the states that were asked for, where the user vouches for nothing.
    /// A difference that may be rounding ends it too, unless it `bears_rounding`.
    Wary {
        bears_rounding: bool,
    },
    /// After a failure, so that asking again fails again.
    Total,
}

pub(crate) struct Sampler {
    pub(crate) rigour: Cell<Rigour>,
    /// Terms until a state must take a turn. It is all that a hot loop touches.
    left: Cell<isize>,
    /// What `left` was last set to, and the terms before that.
    granted: Cell<isize>,
    earlier: Cell<usize>,
    /// The terms after which the next check is due, and those of the checks so far.
    next: Cell<usize>,
    checked: Cell<usize>,
    /// Whether the state whose turn it is gets checked.
    pub(super) is_checking: Cell<bool>,
}

impl Sampler {
    #[inline]
    pub(crate) fn with(rigour: Rigour) -> Self {
        let (left, granted, earlier, next, checked, is_checking) = Default::default();
        Sampler { rigour: Cell::new(rigour), left, granted, earlier, next, checked, is_checking }
    }

    /// Counts terms of the solve itself.
    #[inline(always)]
    pub(crate) fn count(&self, terms: usize) {
        self.left.set(self.left.get().wrapping_sub_unsigned(terms));
    }

    /// Whether the next state must take a turn.
    #[inline(always)]
    pub(crate) fn is_due(&self) -> bool {
        self.left.get() < 0
    }

    /// How many states of so many `terms` each come before that.
    #[inline]
    pub(crate) fn states_left(&self, terms: usize) -> usize {
        usize::try_from(self.left.get()).map_or(0, |left| left / terms + 1)
    }

    pub(super) fn terms_so_far(&self) -> usize {
        self.earlier.get().wrapping_add(self.granted.get().abs_diff(self.left.get()))
    }

    #[inline]
    pub(crate) fn begin_turn(&self) {
        self.is_checking.set(match self.rigour.get() {
            Rigour::None => false,
            Rigour::Usual | Rigour::Wary { .. } => self.terms_so_far() >= self.next.get(),
            Rigour::Total => true,
        });
    }

    /// For a state whose plain chains have so many `terms`. Returns whether it was to be checked.
    #[cold]
    #[inline(never)]
    pub(crate) fn end_turn(&self, terms: usize) -> bool {
        let (rigour, so_far, was_checked) =
            (self.rigour.get(), self.terms_so_far(), self.is_checking.take());
        if was_checked {
            self.checked.set(self.checked.get().saturating_add(terms.max(1)));
            let is_free = self.checked.get() < FREE_TERMS;
            let wait = if is_free { 0 } else { wait(rigour, so_far, terms.max(TERMS_PER_TURN)) };
            self.next.set(so_far.saturating_add(wait));
        }
        let grant = match rigour {
            Rigour::None => isize::MAX,
            Rigour::Usual => {
                isize::try_from(self.next.get().saturating_sub(so_far)).unwrap_or(isize::MAX) - 1
            }
            Rigour::Wary { .. } | Rigour::Total => -1,
        };
        self.earlier.set(so_far);
        self.granted.set(grant);
        self.left.set(grant);
        was_checked
    }

    pub(super) fn check_all(&self) {
        self.rigour.set(Rigour::Total);
        self.end_turn(0);
    }
}

/// The terms of the solve that pay for checking so many. A small solve gives a larger share, which costs
/// little; and as the share changes, checks do not fall into step with a table's rows.
#[allow(clippy::cast_precision_loss, clippy::cast_possible_truncation, clippy::cast_sign_loss)]
fn wait(rigour: Rigour, so_far: usize, terms: usize) -> usize {
    let (lasting, early) =
        if let Rigour::Wary { .. } = rigour { (0.5, 64.0) } else { (0.04, 16.0) };
    (terms as f64 / (lasting + early / (so_far as f64 + 1.0).sqrt())) as usize
}

#[cfg(test)]
mod tests {
    use crate::markers::sampler::{Rigour, Sampler};

    /// The states that are checked, of so many that each take two terms in place of a hundred.
    fn checked(rigour: Rigour, states: usize) -> Vec<usize> {
        let sampler = Sampler::with(rigour);
        let is_checked = |_: &usize| {
            sampler.count(2);
            sampler.is_due() && {
                sampler.begin_turn();
                sampler.end_turn(100)
            }
        };
        (0..states).filter(is_checked).collect()
    }

    #[test]
    fn checks_take_about_a_twentieth_and_reach_the_end() {
        let states = checked(Rigour::Usual, 5_000_000);
        assert!((4_500..5_500).contains(&states.len()), "{}", states.len());
        assert!(states.windows(2).all(|pair| pair[1] - pair[0] < 1300));
        assert!(states[states.len() - 1] > 5_000_000 - 1300);
    }

    #[test]
    fn each_rigour_has_its_share() {
        let shares =
            [Rigour::None, Rigour::Usual, Rigour::Wary { bears_rounding: false }, Rigour::Total];
        let [none, usual, wary, total] = shares.map(|rigour| checked(rigour, 100_000).len());
        assert!(none == 0 && 5 * usual < wary && total == 100_000, "{usual} {wary}");
        assert_eq!(checked(Rigour::Usual, 10).len(), 10);
    }
}
