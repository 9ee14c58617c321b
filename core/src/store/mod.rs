//! Where results are held. Nothing here runs a body.

pub(crate) mod block;
pub(crate) mod cells;
pub(crate) mod covered;
pub(crate) mod entries;
pub(crate) mod movable;
pub(crate) mod numbering;
pub(crate) mod running;
mod words;
