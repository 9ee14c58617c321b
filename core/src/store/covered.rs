//! Cells with the shape that they were made for. A key in its ranges needs no check against their number,
//! which would cost a loop of hits a register and a branch for each call.
#![allow(unsafe_code)]

use super::cells::{Cells, Claim, DoneCells};
use crate::facts::assume;
use crate::shape::Shape;

/// It holds copies, which the optimiser knows that no call changes.
pub(crate) struct Covered<'a, S, V> {
    shape: S,
    /// As many as the shape has.
    cells: DoneCells<'a, V>,
    whole: Option<&'a Cells<V>>,
}

impl<V> Covered<'_, (), V> {
    #[inline(always)]
    pub(crate) fn nothing() -> Self {
        Covered { shape: (), cells: DoneCells::empty(), whole: None }
    }
}

impl<'a, S: Shape, V> Covered<'a, S, V> {
    /// Without `cells`, no key has one.
    #[inline(always)]
    pub(crate) fn new(shape: &S, whole: Option<&'a Cells<V>>) -> Self {
        let (shape, cells) = match whole {
            Some(cells) => (shape.clone(), cells.done()),
            None => (shape.emptied(), DoneCells::empty()),
        };
        assert!(shape.cells() == cells.len() && shape.cells() < usize::MAX);
        Covered { shape, cells, whole }
    }

    #[inline(always)]
    fn locate(&self, key: &S::Key) -> Option<usize> {
        let cell = self.shape.locate(key)?;
        // SAFETY: a shape that can count its cells locates no others, and only this crate has shapes.
        unsafe { assume(cell < self.cells.len()) };
        Some(cell)
    }

    /// The value, or else whether the key has a cell.
    #[inline(always)]
    pub(crate) fn glance(&self, key: &S::Key) -> Result<V, bool>
    where
        V: Clone,
    {
        self.cells.glance(self.locate(key).ok_or(false)?).ok_or(true)
    }

    /// [`Cells::claim`]
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn claim(&self, key: &S::Key) -> Option<Claim<'a, V>> {
        let cell = self.locate(key)?;
        // SAFETY: there is a cell, so `cells` are those of the whole.
        let whole = unsafe { self.whole.unwrap_unchecked() };
        // SAFETY: as above.
        unsafe { assume(cell < whole.len()) };
        whole.claim(cell)
    }
}
