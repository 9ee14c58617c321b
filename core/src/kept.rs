//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::Arc;

use crate::shelves::{Shelf, Stamp};

/// A value, with the tables of the functions that read it. It is the cache in a struct, except that nobody must clear it.
///
/// A function names it with `keep = PLACE`, and all its calls with that `Kept` then share one table. It derefs to
/// `T`, and **a change through `&mut` forgets every result**. A change through a cell in your own type is not seen.
///
/// ```
/// use memo_dp::{Kept, memo_dp};
///
/// #[derive(Clone, Debug, Default, PartialEq)]
/// struct Catalogue {
///     parts: Kept<Vec<Vec<usize>>>,
/// }
///
/// impl Catalogue {
///     #[memo_dp(keep = self.parts)]
///     fn pieces(&self, part: usize) -> u64 {
///         1 + self.parts[part].iter().map(|&inner| self.pieces(inner)).sum::<u64>()
///     }
/// }
///
/// let mut catalogue = Catalogue { parts: vec![vec![], vec![0, 0], vec![1, 1]].into() };
/// assert_eq!([1, 2].map(|part| catalogue.pieces(part)), [3, 7]);
/// catalogue.parts[1].push(0);
/// assert_eq!(catalogue.pieces(2), 9);
/// ```
///
/// Each thread has tables of its own, so it is `Send` and `Sync` when `T` is. A move takes the results along, and a
/// clone has none. The [reference](crate::manual::reference#kept) has the rules.
#[derive(Default)]
pub struct Kept<T = ()> {
    value: T,
    stamp: Stamp,
}

impl<T> Kept<T> {
    /// With no results yet.
    pub const fn new(value: T) -> Self {
        Kept { value, stamp: Stamp::blank() }
    }

    /// The value. The results are dropped.
    pub fn into_inner(self) -> T {
        self.value
    }

    /// Drops every result. A call that begins after this returns, on any thread, sees none of them.
    ///
    /// It is needed only where a function reads more than the value, as it may with `ignore`.
    #[inline]
    pub fn forget(&self) {
        self.stamp.retire();
    }
}

/// What `keep =` may name. Any other type that derefs to a `Kept` could hold more, whose changes would be missed.
#[diagnostic::on_unimplemented(
    message = "`keep =` must name a `Kept`, and this is `{Self}`",
    label = "wrap its type in `Kept`"
)]
pub trait IsKept {
    #[doc(hidden)]
    fn own_shelf(&self) -> Shelf;
}

impl<T> IsKept for Kept<T> {
    #[inline(always)]
    fn own_shelf(&self) -> Shelf {
        self.stamp.shelf()
    }
}

macro_rules! kept_behind {
    ($($pointer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<K: IsKept> IsKept for $pointer {
            #[inline(always)]
            fn own_shelf(&self) -> Shelf {
                K::own_shelf(self)
            }
        }
    )*};
}

kept_behind!(&K, &mut K, Box<K>, Rc<K>, Arc<K>);

/// This thread's tables for `kept`. An outermost call takes them once, so that it ends on those that it began with.
#[inline(always)]
pub fn shelf_of(kept: &impl IsKept) -> Shelf {
    kept.own_shelf()
}

impl<T> Deref for Kept<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Kept<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.forget();
        &mut self.value
    }
}

impl<T: Clone> Clone for Kept<T> {
    fn clone(&self) -> Self {
        Kept::new(self.value.clone())
    }
}

impl<T> From<T> for Kept<T> {
    fn from(value: T) -> Self {
        Kept::new(value)
    }
}

impl<T: fmt::Debug> fmt::Debug for Kept<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl<T: Hash> Hash for Kept<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl<T: PartialEq> PartialEq for Kept<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Kept<T> {}

impl<T: PartialOrd> PartialOrd for Kept<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.value.partial_cmp(&other.value)
    }
}

impl<T: Ord> Ord for Kept<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value.cmp(&other.value)
    }
}
