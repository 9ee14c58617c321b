//! An inner axis whose direction is chosen at run time, as no call shows which way its key goes.

use super::line::Line;
use super::{Axis, Shape, Up, identity_as};
use crate::key::discrete::Discrete;
use crate::key::identity::{ByValue, Identity};
use crate::key::mixer::Mixer;

#[derive(Clone, Copy)]
pub struct Reversible<T> {
    line: Line<T, Up>,
    /// All ones if it goes down, which turns a rank round with no branch.
    mask: usize,
}

impl<T: Discrete> Reversible<T> {
    #[inline(always)]
    pub fn new(line: Line<T, Up>) -> Self {
        Reversible { line, mask: 0 }
    }

    #[inline(always)]
    fn turned(&self, rank: usize) -> usize {
        (rank ^ self.mask).wrapping_add(self.line.cells() & self.mask)
    }
}

impl<T: Discrete> Identity for Reversible<T> {
    identity_as!(ByValue<T>);
}

/// What is asked without `self` holds for going up. It decides speed alone, but for an outermost axis, which this never is.
impl<T: Discrete> Shape for Reversible<T> {
    const IS_REVERSIBLE: bool = true;

    #[inline(always)]
    fn cells(&self) -> usize {
        self.line.cells()
    }

    #[inline(always)]
    fn locate(&self, key: &T) -> Option<usize> {
        Some(self.turned(self.line.locate(key)?))
    }

    #[inline(always)]
    fn key_at(&self, cell: usize) -> T {
        self.line.key_at(self.turned(cell))
    }

    fn emptied(&self) -> Self {
        Reversible { line: self.line.emptied(), ..*self }
    }

    fn ranges(&self) -> String {
        self.line.ranges()
    }

    fn stray(&self, key: &T) -> Option<String> {
        self.line.stray(key)
    }

    fn layers_between(earlier: &T, key: &T) -> usize {
        Line::<T, Up>::layers_between(earlier, key)
    }

    fn positions_of(key: &T) -> [isize; 2] {
        Line::<T, Up>::positions_of(key)
    }

    fn stretch_to(&mut self, key: &T) {
        self.line.stretch_to(key);
    }

    fn reversed(&self) -> Self {
        Reversible { mask: !self.mask, ..*self }
    }
}

impl<T: Discrete> Axis for Reversible<T> {}

#[cfg(test)]
mod tests {
    use crate::shape::Shape;
    use crate::shape::line::Line;
    use crate::shape::reversible::Reversible;

    #[test]
    fn numbers_its_cells_from_either_end() {
        let up = Reversible::new(Line::through("y", -1, 1));
        for (axis, keys) in [(up, [-1, 0, 1]), (up.reversed(), [1, 0, -1])] {
            assert_eq!([0, 1, 2].map(|cell| axis.key_at(cell)), keys);
            assert_eq!(keys.map(|key| axis.locate(&key)), [0, 1, 2].map(Some));
            assert_eq!([axis.locate(&-2), axis.locate(&2)], [None, None]);
        }
    }
}
