//! How keys with ranges map to the cells of an array.
//!
//! A shape is one [`Axis`], or a shape with one more axis inside it. Cells are numbered in the
//! order in which `bottom_up` fills them. A *layer* is the cells that share their outermost key.

pub(crate) mod finite_axis;
pub(crate) mod grid;
pub(crate) mod line;
pub(crate) mod planar;
pub(crate) mod ragged;
pub(crate) mod reversible;

use std::ops::Range;

use crate::key::identity::Identity;

/// The defaults for layers are those of an axis, whose layers are single cells.
pub trait Shape: Identity + Clone + Send + Sync {
    /// Whether layers can differ in length.
    const RAGGED: bool = false;
    /// Whether [`Shape::reversed`] changes it.
    const IS_REVERSIBLE: bool = false;

    /// The number of cells, or `usize::MAX` if that does not fit.
    fn cells(&self) -> usize;
    /// A cell is less than their number, if that fits. Unsafe code relies on it.
    fn locate(&self, key: &Self::Key) -> Option<usize>;
    fn key_at(&self, cell: usize) -> Self::Key;
    /// With no cells, if it has a range.
    fn emptied(&self) -> Self;

    /// Each range, as in `i in 0..=10, j in 0..5`.
    fn ranges(&self) -> String;
    /// Which part of `key` is outside its range, if any.
    fn stray(&self, key: &Self::Key) -> Option<String>;

    #[inline(always)]
    fn layer_count(&self) -> usize {
        self.cells()
    }

    /// The first cell of `layer`; one past the last layer, the number of cells.
    #[inline(always)]
    fn layer_start(&self, layer: usize) -> usize {
        layer
    }

    #[inline(always)]
    fn layer_len(&self, _layer: usize) -> usize {
        1
    }

    /// How many layers `earlier` lies before `key`. It wraps, so a later layer is far away.
    fn layers_between(earlier: &Self::Key, key: &Self::Key) -> usize;

    /// The place of `key` in its layer, which must exist.
    #[inline(always)]
    fn locate_in_layer(&self, _key: &Self::Key) -> Option<usize> {
        Some(0)
    }

    /// Calls `each` with the place and key of the cells of `layer` that lie in `part`, in order, for
    /// as long as it returns true. Returns whether it always did.
    #[inline(always)]
    fn visit(
        &self,
        layer: usize,
        part: Range<usize>,
        mut each: impl FnMut(usize, Self::Key) -> bool,
    ) -> bool {
        !part.contains(&0) || each(0, self.key_at(layer))
    }

    /// [`Shape::visit`] across layers, with each cell's number. It moves the start of `cells` past those for which `each` returns true.
    #[inline(always)]
    fn each_key(&self, cells: &mut Range<usize>, mut each: impl FnMut(usize, Self::Key) -> bool) {
        let mut layer = self.layer_of(cells.start);
        while cells.start < cells.end {
            let start = self.layer_start(layer);
            let goes_on = self.visit(
                layer,
                cells.start - start..cells.end - start,
                #[inline(always)]
                |at, key| {
                    let goes_on = each(start + at, key);
                    cells.start = start + at + usize::from(goes_on);
                    goes_on
                },
            );
            if !goes_on {
                return;
            }
            layer += 1;
        }
    }

    /// The key of the cell at a place in `layer`, if there is one.
    #[inline(always)]
    fn key_in_layer(&self, layer: usize, at: usize) -> Option<Self::Key> {
        let mut first = None;
        self.visit(
            layer,
            at..at + 1,
            #[inline(always)]
            |_, key| first.replace(key).is_some(),
        );
        first
    }

    /// The layer that holds `cell`.
    fn layer_of(&self, cell: usize) -> usize {
        let (mut layer, mut after) = (0, self.layer_count());
        while layer + 1 < after {
            let middle = layer + (after - layer) / 2;
            *if self.layer_start(middle) <= cell { &mut layer } else { &mut after } = middle;
        }
        layer
    }

    /// `key`, some steps on along the innermost axis. It may lie outside the ranges.
    fn on_in_row(_key: &Self::Key, _steps: usize) -> Option<Self::Key> {
        None
    }

    /// Where `key` lies along the outermost axis and the innermost, as numbers that rise with the cells.
    fn positions_of(key: &Self::Key) -> [isize; 2];

    /// Widens each range that ends just short of `key`.
    fn stretch_to(&mut self, _key: &Self::Key) {}

    /// With the cells in the other order along each [`Reversible`](crate::shape::reversible::Reversible) axis.
    fn reversed(&self) -> Self {
        self.clone()
    }

    /// Shortens the second axis, if it can, to end with `key`. Each layer keeps its first cells.
    fn end_layers_at(&mut self, _key: &Self::Key) {}
}

/// The values of one key.
pub trait Axis: Shape + Copy {
    /// Drops the cells past `key`, if it can.
    fn end_at(&mut self, _key: &Self::Key) {}
}

/// Where the calls of a function with `monotone!` land along the innermost axis.
#[derive(Clone, Copy, PartialEq)]
pub enum RowReach {
    Back,
    Ahead,
    BothWays,
}

/// The order of an axis.
pub trait Direction: Copy + Send + Sync {
    const DOWN: bool = false;
    const FROM_ZERO: bool = false;
}

#[derive(Clone, Copy)]
pub struct Up;

impl Direction for Up {}

#[derive(Clone, Copy)]
pub struct Down;

impl Direction for Down {
    const DOWN: bool = true;
}

/// Up from a literal `0`: a key is its own index, which saves a load and a subtraction per call.
#[derive(Clone, Copy)]
pub struct FromZero;

impl Direction for FromZero {
    const FROM_ZERO: bool = true;
}

/// The methods of [`Identity`], for a shape whose keys compare as `$other`'s do.
macro_rules! identity_as {
    ($other:ty) => {
        type Key = <$other as Identity>::Key;

        #[inline]
        fn mix(key: &Self::Key, state: &mut Mixer) {
            <$other>::mix(key, state);
        }

        #[inline]
        fn same(a: &Self::Key, b: &Self::Key) -> bool {
            <$other>::same(a, b)
        }

        #[inline(always)]
        fn copy(key: &Self::Key) -> Self::Key {
            <$other>::copy(key)
        }
    };
}

use identity_as;
