//! What the `puzzles` command needs of each puzzle: its input read, and its moves drawn. The
//! puzzles' own modules know nothing of it.

mod closet;
mod hanoi;
mod lock;
mod parse;
mod picture;
pub(crate) mod puzzle;
