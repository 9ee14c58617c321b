//! The reader of a stencil.

use crate::key::discrete::Discrete;
use crate::shape::Direction;
use crate::shape::line::Line;
use crate::shape::planar::{Planar, XAxis, YAxis};
use crate::sweep::calls::Reader;
use crate::sweep::machine::unrolled::unrolled;

/// How far back a call reaches along each loop. Only rows may reach forward along `y`.
#[derive(Clone, Copy)]
pub struct Offset {
    pub x: usize,
    pub y: isize,
}

/// The key at each offset, with its result if that is known.
pub struct Neighbours<'a, K, V, const N: usize>([(K, Option<&'a V>); N]);

impl<X: Discrete, Y: Discrete, V, const N: usize> Reader<(X, Y), V>
    for Neighbours<'_, (X, Y), V, N>
{
    const MAY_BE_SPLIT: bool = true;

    #[inline(always)]
    fn held<T>(&self, key: &(X, Y), pick: impl Fn(&V) -> T) -> Option<T> {
        let mut found = None;
        unrolled::<N>(
            #[inline(always)]
            |n| {
                let (near, value) = self.0[n];
                if near.0 == key.0 && near.1 == key.1 {
                    found = value;
                }
            },
        );
        found.map(pick)
    }
}

impl<T: Discrete, D: Direction> Line<T, D> {
    #[inline(always)]
    fn stepped_back(key: T, steps: isize) -> T {
        let distance = steps.unsigned_abs();
        if D::DOWN == (steps > 0) { key.plus(distance) } else { key.minus(distance) }
    }
}

/// The neighbours of `key`. `value` gives the result at the offset with a given number.
#[inline(always)]
pub(super) fn neighbours_of<'a, P: Planar, V, const N: usize>(
    key: P::Key,
    offsets: &[Offset; N],
    value: impl Fn(usize) -> Option<&'a V>,
) -> Neighbours<'a, P::Key, V, N> {
    let mut near = [(key, None); N];
    unrolled::<N>(
        #[inline(always)]
        |n| {
            let x = XAxis::<P>::stepped_back(key.0, 0isize.wrapping_add_unsigned(offsets[n].x));
            near[n] = ((x, YAxis::<P>::stepped_back(key.1, offsets[n].y)), value(n));
        },
    );
    Neighbours(near)
}
