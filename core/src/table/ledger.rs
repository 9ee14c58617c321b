//! What a table keeps of its cycles, beside their results.

use std::cell::Cell;

use crate::grounding::Stamps;
use crate::store::block::Block;

#[derive(Default)]
pub struct Ledger {
    /// A number for each seat, which the next solve need not allocate again.
    pub(crate) spare_seats: Cell<Option<Block<u32>>>,
    /// The open states that have run, and the bytes that they take.
    pub(crate) open: Cell<(usize, usize)>,
    pub(crate) has_cycles: Cell<bool>,
    /// For tracing, by cell.
    pub(crate) stamps: Stamps<usize>,
}
