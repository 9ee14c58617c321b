//! What a good programmer writes by hand: safe, portable, and as fast as we could make it.
//!
//! No hot loop runs over `..=`, which can cost nearly twice the time. A memoized recursion inlines
//! its hit, and calls only on a miss. A loop rolls its rows, and is shaped to vectorise where it can.

pub(crate) mod cycles;
pub(crate) mod fenwick;
pub(crate) mod grids;
pub(crate) mod intervals;
pub(crate) mod loops;
pub(crate) mod paths;
pub(crate) mod recursions;
pub(crate) mod small;
pub(crate) mod tricks;
