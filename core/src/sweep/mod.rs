//! `bottom_up`: the body run in loops, over storage that suits the schedule.
//!
//! The compiler's plan picks the schedule, but no answer rests on it. Every schedule keeps one contract:
//!
//! - Its reader compares each call's key with the cells that it holds. Where the plan is right
//!   those comparisons are constant, and the optimiser removes them.
//! - A call that it cannot serve goes to [`recovery`], within a [`budget`]. If that has no answer
//!   either, the body is left at that call and its cell is *lost*. A body never sees a guess.
//! - It offers each finished cell to a [`retention`], and may stop at any time. Whatever is then
//!   missing, [`floor`] solves top-down.

pub(crate) mod archive;
mod budget;
pub(crate) mod coupled;
pub(crate) mod floor;
mod frontier;
pub(crate) mod fronts;
pub(crate) mod kept;
pub(crate) mod machine;
mod notes;
pub(crate) mod recovery;
mod retention;
mod run;
pub(crate) mod schedules;
pub(crate) mod threads;
