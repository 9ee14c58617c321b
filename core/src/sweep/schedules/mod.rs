//! The orders in which cells are filled, each with its reader. Each is a method of `Sweep`.

mod cross;
pub(crate) mod guided;
mod in_place;
pub(super) mod layers;
pub(super) mod nested_loops;
pub(super) mod stencil;
pub(super) mod tiles;
mod window;
