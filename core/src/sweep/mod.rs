//! `bottom_up`: the body run in loops, over storage that suits the schedule. The architecture page follows a cell
//! through these modules, and has their words.
//!
//! The compiler's plan picks the schedule, but no answer rests on it. Every schedule keeps one contract:
//!
//! - Its reader compares each call's key with the cells that it holds. Where the plan is right
//!   those comparisons are constant, and the optimiser removes them.
//! - A key that it does not hold is run [on demand](on_demand), within a [`budget`]. Failing that, the body is
//!   left at that call and its cell is poisoned. A body never sees a guess.
//! - It moves a [`cursor`] on, and offers each finished cell to a [`sink`]. Whatever is missing at the end, the
//!   [`fallback`] solves top-down.

pub(crate) mod archive;
mod backoff;
mod budget;
mod buffer;
mod calls;
mod clues;
pub(crate) mod coupled;
mod cursor;
pub(crate) mod entry;
mod fallback;
mod frontier;
mod heading;
pub(crate) mod machine;
mod on_demand;
mod once;
mod policy;
mod program;
pub(crate) mod schedules;
mod sink;
mod sparse;
mod stint;
mod threads;
mod tiling;
