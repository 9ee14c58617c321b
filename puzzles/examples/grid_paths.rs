//! Educational DP Contest H: how many paths cross a grid by steps right and down, avoiding walls?
//!
//! State: the cell. Cost: the grid's area.
//! Shows: `bottom_up` on a grid. Its ranges take in the row and the column past the edge, where
//! the base case is.

use std::io::{read_to_string, stdin};

use memo_dp::memo_dp;

const MODULUS: u32 = 1_000_000_007;

#[memo_dp(row in 0..=grid.len(), column in 0..=grid[0].len(), bottom_up)]
fn paths(grid: &[&[u8]], row: usize, column: usize) -> u32 {
    if row == grid.len() || column == grid[0].len() || grid[row][column] == b'#' {
        0
    } else if (row + 1, column + 1) == (grid.len(), grid[0].len()) {
        1
    } else {
        (paths(grid, row + 1, column) + paths(grid, row, column + 1)) % MODULUS
    }
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let grid: Vec<_> = text.split_whitespace().skip(2).map(str::as_bytes).collect();
    println!("{}", paths(&grid, 0, 0));
}
