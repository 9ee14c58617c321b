//! The orders in which cells are filled, each with its reader. Each is a method of [`Sweep`](super::stint::Sweep).

mod cross;
pub(crate) mod guided;
mod in_place;
pub(crate) mod layers;
pub(super) mod nested_loops;
pub(crate) mod plan;
pub(crate) mod stencil;
mod window;
