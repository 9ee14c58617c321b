//! What a cell can read while its layer is filled.

use std::cell::Cell;

use crate::frames::Caller;
use crate::shape::Shape;
use crate::sweep::calls::{Calls, NoCells, Pass, Reader};
use crate::sweep::sink::Mark;

/// Some cells, with their marks. Where there are no marks, nothing is poisoned.
pub(in crate::sweep) struct Marked<'a, V> {
    pub(in crate::sweep) values: &'a [V],
    pub(in crate::sweep) marks: &'a [Mark],
}

impl<V> Clone for Marked<'_, V> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Marked<'_, V> {}

impl<V: Clone> Marked<'_, V> {
    pub(in crate::sweep) const NONE: Self = Marked { values: &[], marks: &[] };

    #[inline(always)]
    fn unless_poisoned(&self, at: usize) -> Option<&V> {
        let value = self.values.get(at)?;
        if at < self.marks.len() && self.marks[at] != 0 { None } else { Some(value) }
    }
}

/// With `OWN`, cells also read the finished part of their own layer.
pub struct Layers<'a, S: Shape, V, D, const BACK: usize, const OWN: bool> {
    pub(in crate::sweep) shape: &'a S,
    pub(in crate::sweep) key: S::Key,
    /// The nearest first.
    pub(in crate::sweep) earlier: &'a [Marked<'a, V>; BACK],
    pub(in crate::sweep) own: Marked<'a, V>,
    /// Runs a key that is not held, in line, in case it is a base case.
    pub(in crate::sweep) base_case: Option<(Pass<'a, S, V>, &'a D)>,
    /// The cell's own place. A read of any other is noted, and not served.
    pub(in crate::sweep) shift_finder: Option<(usize, &'a Cell<Option<usize>>)>,
}

impl<'a, S: Shape, V: Clone, D, const BACK: usize, const OWN: bool> Layers<'a, S, V, D, BACK, OWN> {
    #[inline(always)]
    pub(in crate::sweep) fn around(
        shape: &'a S,
        key: &S::Key,
        earlier: &'a [Marked<'a, V>; BACK],
        own: Marked<'a, V>,
    ) -> Self {
        Layers { shape, key: S::copy(key), earlier, own, base_case: None, shift_finder: None }
    }

    #[inline(always)]
    pub(in crate::sweep) fn cell(&self, key: &S::Key) -> Option<&V> {
        let back = S::layers_between(key, &self.key);
        let at = self.shape.locate_in_layer(key)?;
        if let Some((_, shifted)) = self.shift_finder.filter(|&(own, _)| own != at) {
            shifted.set(Some(at));
            None
        } else if OWN && back == 0 {
            self.own.unless_poisoned(at)
        } else if back.wrapping_sub(1) < BACK {
            self.earlier[back - 1].unless_poisoned(at)
        } else {
            None
        }
    }
}

impl<S: Shape, V: Clone, D, const BACK: usize, const OWN: bool> Reader<S::Key, V>
    for Layers<'_, S, V, D, BACK, OWN>
where
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    #[inline(always)]
    fn held<T>(&self, key: &S::Key, pick: impl Fn(&V) -> T) -> Option<T> {
        match (self.cell(key).map(&pick), self.base_case) {
            (None, Some((pass, body))) => {
                pass.result_of(body, NoCells, S::copy(key)).as_ref().map(pick)
            }
            (found, _) => found,
        }
    }
}
