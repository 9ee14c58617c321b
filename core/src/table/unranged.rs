//! Has rustc pick the table of a function without ranges, so that an alias of an integer counts as one.

use super::hash::HashTable;
use super::learned::LearnedTable;
use crate::key::identity::Identity;
use crate::key::point::Point;
use crate::site::Site;
use crate::type_probe::TypeOf;

/// A method call on `&&TypeOf<(K, V)>` takes the first impl if `K` is a `Point`.
pub trait Unranged<I: Identity> {
    type Table;

    fn __table(&self, site: Site<I::Key>, identity: &I) -> Self::Table;
}

impl<K: Point, I: Identity<Key = K>, V> Unranged<I> for &TypeOf<(K, V)> {
    type Table = LearnedTable<K, V>;

    #[inline(always)]
    fn __table(&self, site: Site<K>, _: &I) -> Self::Table {
        LearnedTable::new(site)
    }
}

impl<K, I: Identity<Key = K>, V> Unranged<I> for TypeOf<(K, V)> {
    type Table = HashTable<I, V>;

    #[inline(always)]
    fn __table(&self, site: Site<K>, identity: &I) -> Self::Table {
        HashTable::new(site, identity)
    }
}

/// The table for keys of the type `$key` that are compared by value.
#[doc(hidden)]
#[macro_export]
macro_rules! __unranged_table {
    ($site:expr, $identity:expr, $key:ty => $value:ty) => {{
        use $crate::__private::Unranged as _;
        (&&$crate::__private::TypeOf::<($key, $value)>::IT).__table($site, &$identity)
    }};
}
