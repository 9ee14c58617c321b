use std::io::{self, Write};
use std::str::FromStr;

use memo_dp::Stats;

use crate::invalid::Invalid;

/// What the `puzzles` command does with a puzzle. [`FromStr`] reads the judge's format.
pub trait Puzzle: FromStr<Err = Invalid> {
    /// The answer, and the table that it took.
    fn solve(&self) -> (u128, Stats);

    /// Writes the start and then each move, with a picture of the state after it.
    ///
    /// # Errors
    /// Those of `out`.
    fn explain(&self, out: &mut dyn Write) -> io::Result<()>;

    /// The state graph as Graphviz text.
    ///
    /// # Panics
    /// If there are more than 10,000 states.
    fn dot(&self) -> String;
}
