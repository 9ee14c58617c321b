//! Inputs and oracles for the examples whose recursions loop.

use memo_dp_tests::Random;

use crate::{numbers, row};

pub(crate) fn tolls(random: &mut Random, n: usize) -> String {
    let mut line =
        |_| (0..=n).map(|_| random.pick(&['0', '0', '1', '5', '9', '#'])).collect::<String>();
    format!("{n} {}\n{}", n + 1, row((0..n).map(&mut line)))
}

pub(crate) fn is_cheapest_route(input: &str, output: &str) -> bool {
    let grid: Vec<_> = input.split_whitespace().skip(2).map(str::as_bytes).collect();
    let step = |(row, column, toll): (usize, usize, u32), name: char| {
        let (down, right) = [(1, 0), (0, 1), (-1, 0), (0, -1)]["DRUL".find(name)?];
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        Some((row, column, toll + char::from(*grid.get(row)?.get(column)?).to_digit(10)?))
    };
    let (mut least, mut pending) =
        (vec![vec![u32::MAX; grid[0].len()]; grid.len()], vec![(0, 0, 0)]);
    while let Some(at @ (row, column, toll)) = pending.pop() {
        if toll < least[row][column] {
            least[row][column] = toll;
            pending.extend("DRUL".chars().filter_map(|name| step(at, name)));
        }
    }
    let (row, column) = (grid.len() - 1, grid[0].len() - 1);
    match (least[row][column], output.trim().split_once('\n')) {
        (toll, Some((printed, route))) => {
            printed == toll.to_string()
                && route.chars().try_fold((0, 0, 0), step) == Some((row, column, toll))
        }
        (toll, None) => toll == u32::MAX && output == "no way\n",
    }
}

pub(crate) fn arrows(random: &mut Random, n: usize) -> String {
    format!("{n} {}\n{}", 3 * n / 2, row(random.numbers(3 * n / 2 * 2, n)))
}

/// A game that can be forced to end takes fewer moves than there are places.
pub(crate) fn are_the_ends(input: &str, output: &str) -> bool {
    fn score(arrows: &[usize], at: usize, moves: usize) -> i32 {
        let onward = arrows.chunks(2).filter(|arrow| arrow[0] == at);
        onward
            .map(|arrow| if moves == 0 { 0 } else { -score(arrows, arrow[1], moves - 1) })
            .max()
            .unwrap_or(-1)
    }
    let input = numbers(input);
    let end = |at| {
        ["Loss", "Draw", "Win"][usize::try_from(1 + score(&input[2..], at, input[0])).unwrap()]
    };
    output.trim() == row((1..=input[0]).map(end))
}

/// Each cell adds one to two others, of which half are not defined.
pub(crate) fn sheet(random: &mut Random, n: usize) -> String {
    let line = |at| format!("c{at} = c{} + 1 + c{}\n", random.below(2 * n), random.below(2 * n));
    (0..n).map(line).collect()
}

pub(crate) fn are_the_values(input: &str, output: &str) -> bool {
    /// The sum, unless it goes too deep; and whether it has come to `goal`.
    fn sum(cells: &[Vec<usize>], at: usize, goal: usize, depth: usize) -> (Option<u64>, bool) {
        let Some(terms) = cells.get(at) else { return (Some(0), false) };
        let Some(depth) = depth.checked_sub(1) else { return (None, false) };
        let [a, b] = [1, 3].map(|term| sum(cells, terms[term], goal, depth));
        (a.0.zip(b.0).map(|(a, b)| a + 1 + b), a.1 || b.1 || terms[1] == goal || terms[3] == goal)
    }
    let cells: Vec<_> =
        input.lines().map(|line| numbers(&line.replace(['c', '=', '+'], ""))).collect();
    let line = |at| match sum(&cells, at, at, cells.len()) {
        (Some(value), _) => format!("c{at} = {value}"),
        (_, true) => format!("c{at} is circular"),
        _ => format!("c{at} needs a cell that has no value"),
    };
    output.lines().eq((0..cells.len()).map(line))
}
