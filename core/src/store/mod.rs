//! Where results are held. Nothing here runs a body.

pub(crate) mod cells;
pub(crate) mod entries;
