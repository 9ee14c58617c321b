//! What tests and benchmarks can change about their own thread's solves, so that small inputs take the ways of large ones.
//! Each is read where a solve makes that choice anyway, and never in a loop.

use std::cell::Cell;

#[derive(Clone, Copy)]
pub(crate) struct Switches {
    pub(crate) highest_level: u8,
    pub(crate) chunk_length: Option<usize>,
    pub(crate) checked_terms: Option<usize>,
    pub(crate) shares_eagerly: bool,
    pub(crate) reports_eagerly: bool,
    pub(crate) learns_eagerly: bool,
    /// How often a learned array has moved.
    pub(crate) moves: usize,
}

thread_local! {
    static SWITCHES: Cell<Switches> = const {
        Cell::new(Switches {
            highest_level: u8::MAX,
            chunk_length: None,
            checked_terms: None,
            shares_eagerly: false,
            reports_eagerly: false,
            learns_eagerly: false,
            moves: 0,
        })
    };
}

#[inline]
pub(crate) fn switches() -> Switches {
    SWITCHES.with(Cell::get)
}

pub(crate) fn switch(change: impl FnOnce(&mut Switches)) {
    let mut switches = switches();
    change(&mut switches);
    SWITCHES.set(switches);
}

/// Has handles cut even the smallest tables into chunks of about `length` layers or fronts.
pub fn force_chunks(length: Option<usize>) {
    switch(|switches| switches.chunk_length = length);
}

/// How many terms of markers a debug build checks first, in new tables. With 0, no build checks any.
pub fn check_terms(terms: usize) {
    switch(|switches| switches.checked_terms = Some(terms));
}

/// Has `parallel` share even the smallest tables, in tiny parts.
pub fn share_eagerly() {
    switch(|switches| switches.shares_eagerly = true);
}

/// Has watched solves report after every few cells.
pub fn report_eagerly() {
    switch(|switches| switches.reports_eagerly = true);
}

/// Has new tables without ranges review their keys at once and often. Returns how often their arrays have moved.
pub fn learn_eagerly(is_eager: bool) -> usize {
    switch(|switches| switches.learns_eagerly = is_eager);
    switches().moves
}
