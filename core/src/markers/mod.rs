//! `range_query!` and `monotone!`: iterator chains that are answered without their loop.
//!
//! An expansion swaps the chain's range for [`terms`], whose stages have the names of an iterator's.
//! The chain then describes its work, and a marker's module decides how much of that to do.

pub(crate) mod by_value;
pub(crate) mod checks;
pub(crate) mod exact;
pub(crate) mod key_copy;
pub(crate) mod monotone;
mod per_group;
pub(crate) mod per_thread;
pub(crate) mod range_query;
pub(crate) mod reducers;
pub(crate) mod refusal;
pub(crate) mod sampler;
pub(crate) mod terms;
pub(crate) mod total_order;
mod traced;
