//! A row of cells as text.

use std::ops::Range;

/// The most cells in a picture. A longer row is shown around the move.
const WIDTH: usize = 40;

/// The part of a row of `len` cells that is drawn for a move at `focus`.
fn window(len: usize, focus: usize) -> Range<usize> {
    let start = focus.saturating_sub(WIDTH / 2).min(len.saturating_sub(WIDTH));
    start..len.min(start + WIDTH)
}

/// Draws the cells near `focus`, with `...` where the row goes on.
pub(super) fn row(len: usize, focus: usize, cell: impl Fn(usize) -> char) -> String {
    let shown = window(len, focus);
    let (before, after) =
        (if shown.start > 0 { "..." } else { "" }, if shown.end < len { "..." } else { "" });
    format!("{before}{}{after}", shown.map(cell).collect::<String>())
}
