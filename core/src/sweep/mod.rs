//! `bottom_up`: the body run in loops, over storage that suits the schedule.
//!
//! The compiler's plan picks the schedule, but no answer rests on it. Every schedule keeps one contract:
//!
//! - Its [`reader`] compares each call's key with the cells that it holds. Where the plan is right
//!   those comparisons are constant, and the optimiser removes them.
//! - A call that it cannot serve goes to [`recovery`], and is answered by the top-down table.
//! - It offers each finished cell to a [`retention`], which decides what that table keeps.

pub(crate) mod fronts;
pub(crate) mod machine;
mod reader;
mod recovery;
pub(crate) mod retention;
pub(crate) mod run;
mod schedules;
#[cfg(not(bundled))]
pub(crate) mod threads;
mod tiles;
