//! The printer for bundles: the same plan, as wiring for their small runtime in `dpmacro/cli/runtime`.
//!
//! Signatures, bodies and stand-ins are the [`Writer`]'s, which asks here for what differs.

mod handles;
mod keys;
mod markers;
mod solve;
mod tables;

use std::ops::Deref;

use super::writer::Writer;
use crate::plan::decisions::{Owner, Schedule, Sweep, TablePlan};
use crate::target::Bundle;

#[derive(Clone, Copy)]
pub(super) struct Printer<'a> {
    writer: &'a Writer<'a>,
    bundle: &'a Bundle,
}

impl Writer<'_> {
    pub(super) fn printer(&self) -> Option<Printer<'_>> {
        Some(Printer { writer: self, bundle: self.target.bundle()? })
    }
}

impl<'a> Deref for Printer<'a> {
    type Target = Writer<'a>;

    fn deref(&self) -> &Writer<'a> {
        self.writer
    }
}

/// A coupled table has one layout, top-down too: the key of a cell, and then a lane.
fn laid_out(plan: &TablePlan) -> &TablePlan {
    plan.coupling.as_ref().map_or(plan, |coupling| &coupling.cells)
}

/// The sweep that holds the cells in pages of its own, if there is one.
fn paged(plan: &TablePlan) -> Option<&Sweep> {
    laid_out(plan)
        .sweep
        .as_ref()
        .filter(|sweep| sweep.schedule != Schedule::InPlace && !is_in_place(plan))
}

/// Whether the top-down table itself is filled in order.
fn is_in_place(plan: &TablePlan) -> bool {
    let cells = laid_out(plan);
    cells.sweep.as_ref().is_some_and(|sweep| match sweep.schedule {
        Schedule::NestedLoops => true,
        Schedule::Cross { .. } => cells.loops.len() > 2,
        _ => false,
    })
}

/// Whether a table with `monotone!` serves many questions, and so sweeps only as far as each needs.
fn has_frontier(plan: &TablePlan) -> bool {
    plan.guidance().is_some() && plan.owner != Owner::Call
}
