//! How far a sweep with `monotone!` goes.
//!
//! The user vouches for the states that the recursion reaches. Ranges that are sized for the largest
//! input hold others, whose winners would bound the real ones wrongly. So the sweep leaves out the
//! states *beyond* the key that was asked for: later layers, and the part of each row that no call goes to.

use std::ops::Range;

use crate::shape::{RowReach, Shape};

/// The last layer and the last place in a row, in the positions of [`Shape::positions_of`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Frontier {
    last: [isize; 2],
    /// Whether calls go ahead along a row, whose positions are then negated.
    is_mirrored: bool,
}

/// Past any position, with room for sums.
const FAR: isize = isize::MAX / 2;

impl Frontier {
    pub(super) const NONE: Frontier = Frontier { last: [FAR; 2], is_mirrored: false };

    /// The nearest one that holds `key`. Without `monotone!` there is no `reach`, and no frontier.
    #[inline]
    pub(super) fn around<S: Shape>(reach: Option<RowReach>, key: &S::Key) -> Self {
        let Some(reach) = reach else { return Frontier::NONE };
        let frontier = Frontier { is_mirrored: reach == RowReach::Ahead, ..Frontier::NONE };
        let [layer, place] = frontier.oriented::<S>(key);
        Frontier {
            last: [layer, if reach == RowReach::BothWays { FAR } else { place }],
            ..frontier
        }
    }

    fn oriented<S: Shape>(self, key: &S::Key) -> [isize; 2] {
        let [layer, place] = S::positions_of(key);
        [layer, if self.is_mirrored { -place } else { place }]
    }

    #[inline]
    pub(super) fn holds<S: Shape>(self, key: &S::Key) -> bool {
        self == Frontier::NONE || {
            let [layer, place] = self.oriented::<S>(key);
            layer <= self.last[0] && place <= self.last[1]
        }
    }

    /// How many of the layers lie within it. The shape must have a cell.
    pub(super) fn layers_of<S: Shape>(self, shape: &S) -> usize {
        if self == Frontier::NONE {
            return shape.layer_count();
        }
        let after_first = self.last[0] - S::positions_of(&shape.key_at(0))[0];
        shape.layer_count().min((shape.layer_of(0) + 1).saturating_add_signed(after_first))
    }

    /// The places within it of a row of `len` cells from `first` on.
    pub(super) fn part_of_row<S: Shape>(self, first: &S::Key, len: usize) -> Range<usize> {
        let room = self.last[1] - self.oriented::<S>(first)[1];
        let clamped = |place: isize| usize::try_from(place).unwrap_or(0).min(len);
        if self.is_mirrored { clamped(-room)..len } else { 0..clamped(room + 1) }
    }
}

/// The frontier of a table that serves one question after another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Advance {
    /// `None` before the first question.
    pub(super) frontier: Option<Frontier>,
    moves: u32,
    /// For layers and rows: how often going past the question has failed.
    setbacks: [u32; 2],
    /// Which of the two it last went past the question in.
    is_past: [bool; 2],
}

/// So many moves go only as far as their question. More look like a loop, which must not pay a sweep for each.
const EXACT_MOVES: u32 = 3;

const SETBACKS_FOR_ROUNDING: u32 = 4;

impl Advance {
    /// Moves on to hold `asked`, the frontier of a question. In a loop it doubles what it holds, or after setbacks
    /// goes ever less far.
    pub(super) fn move_to<S: Shape>(&mut self, shape: &S, asked: Frontier) {
        let old = self.frontier.unwrap_or(asked);
        let [first, last] =
            [0, shape.cells() - 1].map(|cell| asked.oriented::<S>(&shape.key_at(cell)));
        let mut new = old;
        for axis in 0..2 {
            let is_turned = axis == 1 && asked.is_mirrored;
            let (origin, end) = if is_turned { (last, first) } else { (first, last) };
            let is_behind = old.last[axis] < asked.last[axis];
            let extent = (old.last[axis] - origin[axis]).abs() + 1;
            let mut stride = extent.checked_shr(self.setbacks[axis]).unwrap_or(0);
            // It goes to the end at once if the next move would.
            let rest = end[axis] - old.last[axis];
            if self.setbacks[axis] == 0 && rest / 3 < stride {
                stride = stride.max(rest);
            }
            if is_behind {
                let further = if self.moves < EXACT_MOVES { 0 } else { stride };
                new.last[axis] = asked.last[axis].max(old.last[axis] + further).min(FAR);
            }
            self.is_past[axis] = is_behind && new.last[axis] > asked.last[axis];
        }
        (self.frontier, self.moves) = (Some(new), self.moves.saturating_add(1));
    }

    /// Each setback doubles the sweeps that a loop takes, so rounding may cause only a few.
    pub(super) fn bears_rounding(self) -> bool {
        self.setbacks.iter().any(|&setbacks| setbacks >= SETBACKS_FOR_ROUNDING)
    }

    /// After a failure that may lie beyond the question.
    pub(super) fn retreat_to(&mut self, asked: Frontier) {
        for axis in 0..2 {
            self.setbacks[axis] += u32::from(self.is_past[axis]);
        }
        (self.frontier, self.is_past) = (Some(asked), [false; 2]);
    }
}
