//! The closet doors (Baekjoon 2666), on a hash table.
//!
//! **Rules.** A row of `n` closets has `n - 2` sliding doors, so two closets are open. A move
//! slides a door onto an open neighbour, which shifts that opening by one. How few moves open the
//! listed closets, one after another?
//!
//! **State.** The place in the list, and the two openings, `left < right`.
//!
//! **Recurrence.** One of the openings must go to the next closet, at a cost of its distance, and
//! the other may as well wait until it is needed. Taking the nearer one is not enough: with 1 and
//! 9 open and the list 5, 1, both are as near, and only 9 is right. An opening never has to reach
//! or pass the other, since the other is nearer, and whatever the trip would have saved later can
//! be walked then.
//!
//! **Cost.** One opening is always at the last closet listed, and the other at an earlier one or
//! where it began. So a list of `k` closets has about `k * k / 2` states, however long the row is.
//! That is why there are no ranges: an array would need `k * n * n` cells.

use std::ops::RangeInclusive;

use memo_dp::{memo_dp, step};

use crate::invalid::{Invalid, within};

/// The fewest moves that open `list[next..]` in turn.
#[memo_dp(handle = table, steps = Trip)]
pub(crate) fn fewest(list: &[usize], next: usize, left: usize, right: usize) -> usize {
    let Some(&to) = list.get(next) else { return 0 };
    let by_left =
        || step!(Trip { from: left, to }, left.abs_diff(to) + fewest(list, next + 1, to, right));
    let by_right =
        || step!(Trip { from: right, to }, right.abs_diff(to) + fewest(list, next + 1, left, to));
    if to <= left {
        by_left()
    } else if to >= right {
        by_right()
    } else {
        by_left().min(by_right())
    }
}

/// An opening's way to a listed closet, one move for each closet it passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    /// Where the opening is.
    pub from: usize,
    /// The closet to open. It equals `from` if that is open already.
    pub to: usize,
}

/// A row of closets, counted from 1, and those to open.
#[derive(Clone, Debug)]
pub struct Closets {
    pub(crate) count: usize,
    /// The lower first.
    pub(crate) open: [usize; 2],
    pub(crate) list: Vec<usize>,
}

impl Closets {
    pub(crate) const COUNTS: RangeInclusive<usize> = 2..=1_000_000;
    pub(crate) const LIST_LENGTHS: RangeInclusive<usize> = 0..=2_000;

    /// # Errors
    /// Unless there are 2 to 1,000,000 closets, two different ones of them are open, and the list
    /// holds at most 2,000 of them.
    pub fn new(count: usize, mut open: [usize; 2], list: Vec<usize>) -> Result<Self, Invalid> {
        within(&Self::COUNTS, "the number of closets", count)?;
        within(&Self::LIST_LENGTHS, "the list's length", list.len())?;
        for &closet in open.iter().chain(&list) {
            within(&(1..=count), "a closet", closet)?;
        }
        if open[0] == open[1] {
            return Err(Invalid(format!(
                "both open closets are {}; expected two different ones",
                open[0]
            )));
        }
        open.sort_unstable();
        Ok(Closets { count, open, list })
    }

    /// The fewest moves that open the listed closets in turn.
    #[must_use]
    pub fn fewest_moves(&self) -> usize {
        fewest(&self.list, 0, self.open[0], self.open[1])
    }

    /// A trip for each listed closet, with that many moves in all.
    #[must_use]
    pub fn trips(&self) -> Vec<Trip> {
        table(&self.list, 0, self.open[0], self.open[1]).steps().collect()
    }
}
