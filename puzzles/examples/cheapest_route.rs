//! Given `h w` and a grid of tolls from 0 to 9, with `#` for a wall: print the least toll from the top left cell to
//! the bottom right one, by steps in any direction, and then those steps. The first cell is free.
//!
//! State: the cell. Cost: about three runs for each.
//! Shows: `fixpoint`, as neighbours call each other; steps that never walk in a circle.

use std::io::{read_to_string, stdin};

use memo_dp::{memo_dp, step};

const NO_WAY: u32 = u32::MAX;

#[memo_dp(row in 0..grid.len(), column in 0..grid[0].len(), fixpoint = NO_WAY, handle = routes, steps = char)]
fn toll(grid: &[&[u8]], row: usize, column: usize) -> u32 {
    if (row + 1, column + 1) == (grid.len(), grid[0].len()) {
        return 0;
    }
    let [up, left] = [row, column].map(|at| at.wrapping_sub(1));
    let moves =
        [('D', row + 1, column), ('R', row, column + 1), ('U', up, column), ('L', row, left)];
    let ways = moves.iter().filter_map(|&(name, row, column)| {
        let fee = char::from(*grid.get(row)?.get(column)?).to_digit(10)?;
        Some(step!(name, toll(grid, row, column).saturating_add(fee)))
    });
    ways.min().unwrap_or(NO_WAY)
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let grid: Vec<_> = text.split_whitespace().skip(2).map(str::as_bytes).collect();
    let routes = routes(&grid, 0, 0);
    match routes.value() {
        NO_WAY => println!("no way"),
        toll => println!("{toll}\n{}", routes.steps().collect::<String>()),
    }
}
