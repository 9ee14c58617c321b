//! Three judge puzzles, each solved by its plain recursion with `#[memo_dp]` on it.
//!
//! | Module | Storage | Shows |
//! |---|---|---|
//! | [`lock`] | An array | Ranges, and a loop over candidates |
//! | [`closet`] | A hash table | Keys too sparse for an array |
//! | [`hanoi`] | An array | An enum as a key, `None` for "impossible", a solution that is a tree |
//!
//! ```
//! use memo_dp_puzzles::lock::Lock;
//!
//! let lock = Lock::new(vec![5, 5, 5], vec![4, 6, 4])?;
//! assert_eq!(lock.fewest_moves(), 2);
//! # Ok::<(), memo_dp_puzzles::Invalid>(())
//! ```

pub mod closet;
mod command;
pub mod hanoi;
mod invalid;
pub mod lock;

pub use crate::command::puzzle::Puzzle;
pub use crate::invalid::Invalid;
