//! Ranked Hanoi (Baekjoon 1155), on an array with an enum for a key.
//!
//! **Rules.** A tower of disks stands on peg A, and no disk may lie on a smaller one. The six
//! moves between pegs are ranked. Each step makes the best-ranked legal move that does not move
//! the disk just moved. How many steps pass until the whole tower is on B, or on C?
//!
//! **State.** A tower of the `disks` smallest, its peg, and the peg where it should next stand
//! whole. Larger disks do not matter to it.
//!
//! **Recurrence.** The smallest disk moves at every other step, and from a given peg always the
//! same way; so a tower on a given peg has one destination, and the other is impossible. To move
//! a taller tower, the smaller one on top goes first. If it lands on the third peg, the largest
//! disk crosses, and the smaller tower follows. If it lands on the destination, the largest disk
//! must take the third peg, the smaller tower comes back, and both go on from there.
//!
//! **Cost.** Six states a disk. The answer is at most `2 * 3^(disks - 1) - 1`, which `u128` holds
//! for 80 disks.

use std::fmt;
use std::ops::RangeInclusive;

use memo_dp::{Finite, memo_dp, step};

use crate::invalid::{Invalid, within};

/// The steps until the `disks` smallest, starting on `from`, stand on `to`; `None` if they go elsewhere.
#[memo_dp(disks in 1..=disks, handle = table, steps = Vec<Move>)]
pub(crate) fn count(ranking: &[Move; 6], disks: usize, from: Peg, to: Peg) -> Option<u128> {
    let via = from.third(to);
    if disks == 1 {
        let rank = |to| ranking.iter().position(|&ranked| ranked == Move { from, to });
        return step!(vec![Move { from, to }], (rank(to) < rank(via)).then_some(1));
    }
    // Each label lists the largest disk's moves, which fall between the smaller tower's.
    let direct = step!(
        vec![Move { from, to }],
        total([count(ranking, disks - 1, from, via), Some(1), count(ranking, disks - 1, via, to)])
    );
    let detour = step!(
        vec![Move { from, to: via }, Move { from: via, to }],
        total([
            count(ranking, disks - 1, from, to),
            Some(1),
            count(ranking, disks - 1, to, from),
            Some(1),
            count(ranking, disks - 1, from, to),
        ])
    );
    direct.into_iter().chain(detour).min()
}

/// The sum, if every part is possible.
fn total<const N: usize>(parts: [Option<u128>; N]) -> Option<u128> {
    parts.into_iter().sum()
}

/// One of the three pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Finite)]
pub enum Peg {
    /// Where the tower starts.
    A,
    /// The second peg.
    B,
    /// The third peg.
    C,
}

impl Peg {
    pub(crate) const ALL: [Peg; 3] = [Peg::A, Peg::B, Peg::C];

    /// The peg that is neither this nor `other`, which must differ.
    fn third(self, other: Peg) -> Peg {
        Peg::ALL[3 - self as usize - other as usize]
    }
}

/// A move of the top disk of one peg.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    /// The peg it leaves.
    pub from: Peg,
    /// The peg it lands on.
    pub to: Peg,
}

/// As the judge writes it: `AB`.
impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{:?}", self.from, self.to)
    }
}

/// A tower's height, and the six moves, best first.
#[derive(Clone, Debug)]
pub struct Hanoi {
    pub(crate) disks: usize,
    pub(crate) ranking: [Move; 6],
}

impl Hanoi {
    pub(crate) const DISKS: RangeInclusive<usize> = 1..=80;

    /// # Errors
    /// Unless there are 1 to 80 disks, and the ranking holds each move between two pegs once.
    pub fn new(disks: usize, ranking: [Move; 6]) -> Result<Self, Invalid> {
        within(&Self::DISKS, "the number of disks", disks)?;
        for (at, ranked) in ranking.iter().enumerate() {
            if ranked.from == ranked.to {
                return Err(Invalid(format!(
                    "move {} is {ranked:?}; expected two different pegs",
                    at + 1
                )));
            }
            if ranking[..at].contains(ranked) {
                return Err(Invalid(format!(
                    "{ranked:?} is ranked twice; expected each of AB AC BA BC CA CB once"
                )));
            }
        }
        Ok(Hanoi { disks, ranking })
    }

    /// The steps until the whole tower is on B or on C.
    #[must_use]
    pub fn steps(&self) -> u128 {
        self.ending().0
    }

    /// Hands `each` the moves in order, as they are found, until it returns an error.
    ///
    /// # Errors
    /// The first from `each`.
    pub fn try_for_each_move<E>(
        &self,
        mut each: impl FnMut(Move) -> Result<(), E>,
    ) -> Result<(), E> {
        let table = table(&self.ranking, self.disks, Peg::A, self.ending().1);
        // For each tower under way: the smaller tower's trips, and its largest disk's moves.
        let mut towers = Vec::new();
        let mut next = Some(table.solution());
        loop {
            while let Some(tower) = next {
                let mut trips = tower.children();
                next = trips.next();
                towers.push((trips, tower.step().into_iter().flatten()));
            }
            let Some((trips, moves)) = towers.last_mut() else { return Ok(()) };
            if let Some(step) = moves.next() {
                each(step)?;
                next = trips.next();
            } else {
                towers.pop();
            }
        }
    }

    /// The steps, and the peg where the tower ends.
    pub(crate) fn ending(&self) -> (u128, Peg) {
        let ending = |to| Some((count(&self.ranking, self.disks, Peg::A, to)?, to));
        ending(Peg::B).or_else(|| ending(Peg::C)).expect("a tower has one destination")
    }
}
