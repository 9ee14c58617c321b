//! What sweeps need of the processor and the optimiser. Nothing here knows a schedule, and all of
//! the sweeps' `unsafe` is here.

pub(crate) mod anchor;
pub(crate) mod constants;
pub(crate) mod fields;
pub(crate) mod inlined_chain;
pub(crate) mod instructions;
pub(crate) mod interior;
pub(crate) mod preload;
pub(crate) mod unrolled;
