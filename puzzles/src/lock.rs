//! The lock (Baekjoon 1514), on an array.
//!
//! **Rules.** A row of disks shows digits, which wrap from 9 to 0. A move turns one, two or three
//! adjacent disks together by one, two or three places, either way. How few moves lead from the
//! current digits to the goal?
//!
//! **State.** Moves commute, so sort them by their leftmost disk. Once the disks before `at` are
//! right, earlier moves can have touched only disks `at` and `at + 1`. The state is `at` and the
//! digits now on those two.
//!
//! **Recurrence.** Disk `at` has its last chance here, and must turn some `m` places up, or
//! `10 - m` down. Of those, `j` also turn the next disk, and `k` of these the third as well. Each
//! of the three widths takes its places three at a time. Turning one width up and another down
//! gains nothing: the places that cancel on disk `at` are a move of the next disks, which a later
//! state can make. Past the end the lock is padded with disks that nobody looks at.
//!
//! **Cost.** 100 states a disk, each with at most 67 candidates.

use std::ops::RangeInclusive;

use memo_dp::{memo_dp, step};

use crate::invalid::{Invalid, within};

/// The fewest moves that set the disks from `at` on, when the next two show `first` and `second`.
#[memo_dp(at in 0..=lock.goal.len(), first in 0..10, second in 0..10, handle = table, steps = Turns)]
pub(crate) fn fewest(lock: &Lock, at: usize, first: u8, second: u8) -> u32 {
    let Some(&goal) = lock.goal.get(at) else { return 0 };
    let third = lock.digit(at + 2);
    let mut best = u32::MAX;
    for (way, m) in [(Way::Up, (10 + goal - first) % 10), (Way::Down, (10 + first - goal) % 10)] {
        for j in 0..=m {
            for k in 0..=j {
                let places = [m - j, j - k, k];
                let moves = u32::from(places.iter().map(|places| places.div_ceil(3)).sum::<u8>());
                let (second, third) = (way.turn(second, j), way.turn(third, k));
                let rest =
                    step!(Turns { at, way, places }, moves + fewest(lock, at + 1, second, third));
                best = best.min(rest);
            }
        }
    }
    best
}

/// What is turned at disk `at`: the places for one disk, for two and for three.
#[derive(Debug)]
pub(crate) struct Turns {
    at: usize,
    way: Way,
    places: [u8; 3],
}

/// The way a move turns its disks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// From 0 towards 9.
    Up,
    /// From 9 towards 0.
    Down,
}

impl Way {
    pub(crate) fn turn(self, digit: u8, places: u8) -> u8 {
        match self {
            Way::Up => (digit + places) % 10,
            Way::Down => (digit + 10 - places) % 10,
        }
    }
}

/// One move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// One to three disks, counted from 0.
    pub disks: std::ops::Range<usize>,
    /// The way they turn.
    pub way: Way,
    /// One to three places.
    pub places: u8,
}

/// A lock's current digits and its goal.
#[derive(Clone, Debug)]
pub struct Lock {
    pub(crate) current: Vec<u8>,
    goal: Vec<u8>,
}

impl Lock {
    pub(crate) const DISKS: RangeInclusive<usize> = 1..=100_000;

    /// # Errors
    /// Unless both hold the same number of digits, from 1 to 100,000.
    pub fn new(current: Vec<u8>, goal: Vec<u8>) -> Result<Self, Invalid> {
        let disks = within(&Self::DISKS, "the number of disks", current.len())?;
        if goal.len() != disks {
            return Err(Invalid(format!("the goal has {} digits; expected {disks}", goal.len())));
        }
        for &digit in current.iter().chain(&goal) {
            within(&(0..=9), "a digit", digit.into())?;
        }
        Ok(Lock { current, goal })
    }

    /// The fewest moves from the current digits to the goal.
    #[must_use]
    pub fn fewest_moves(&self) -> u32 {
        fewest(self, 0, self.digit(0), self.digit(1))
    }

    /// That many moves, which reach the goal.
    #[must_use]
    pub fn moves(&self) -> Vec<Turn> {
        let mut moves = Vec::new();
        for Turns { at, way, places } in table(self, 0, self.digit(0), self.digit(1)).steps() {
            for (width, all) in (1..).zip(places) {
                // A move that reaches into the padding is just a narrower one.
                let disks = at..self.goal.len().min(at + width);
                let turn =
                    |done| Turn { disks: disks.clone(), way, places: u8::min(3, all - done) };
                moves.extend((0..all).step_by(3).map(turn));
            }
        }
        moves
    }

    pub(crate) fn digit(&self, disk: usize) -> u8 {
        self.current.get(disk).copied().unwrap_or(0)
    }
}
