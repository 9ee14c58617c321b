//! Problems whose ranges hold keys that the recursion cannot reach, and on which the body goes wrong.

use memo_dp_tests::Random;

use crate::problem::{Options, Problem, Shape};

/// Far below `MOST`. The largest comes first, as a function that has dropped a sweep may not try another.
const SIZES: &[usize] = &[37, 20, 5, 1];

/// Ranges for the largest input, and data that ends with the question.
fn oversized(random: &mut Random, turn: usize) -> Problem {
    let (opening, rest, root) = [
        (
            "if i == 0 || j == 0 { return 1; }",
            "(F(i - 1, j) + d.x[i]).min(F(i, j - 1) + d.noise[j]).min(F(i - 1, j - 1) + 90)",
            "d.n, d.n",
        ),
        (
            "if i == d.n { return 1; } if j == d.n { return 2; }",
            "(F(i + 1, j) + d.x[i]).min(F(i, j + 1) + d.noise[j])",
            "0, 0",
        ),
        (
            "if i == 0 { return 0; }",
            "F(i - 1, j).max(F(i - 1, j.saturating_sub(d.noise[i] as usize % 7)) + d.x[i] % 11)",
            "d.n, d.n",
        ),
        (
            "if i == d.n { return 1; }",
            "(F(i + 1, j) + F(i + 1, j / 2) * d.noise[i]) % 1009",
            "0, d.n",
        ),
    ][turn % 4];
    let end = random.pick(&["=MOST", "MOST + 1"]);
    let ranges = format!("i in 0..{end}, j in 0..{end}");
    Problem { ranges, opening, rest: rest.into(), root, sizes: SIZES, is_padded: false }
}

/// The same with `monotone!`. Past the question, the cost panics, or with padding does not qualify.
/// Returns whether a sweep is expected to get through.
fn oversized_partition(random: &mut Random, turn: usize) -> (Problem, bool) {
    let shape = Shape::ALL[turn % Shape::ALL.len()];
    let costs = [
        "(d.x[to] - d.x[from])",
        "(d.x[to] - d.x[from] - 20).pow(2)",
        "(d.x[to] - d.x[from]).pow(2)",
    ];
    let cost = if shape == Shape::Intervals { costs[0] } else { random.pick(&costs[1..]) };
    let (is_padded, unwraps) = (random.below(2) == 0, random.below(2) == 0);
    let mut problem = Problem { is_padded, ..shape.partition(cost, "MOST", SIZES) };
    if !unwraps {
        problem.rest = problem.rest.replace("unwrap()", "unwrap_or(0)");
    }
    // For layers ahead, the root's key does not show where the data ends, and the base layer indexes it.
    let is_swept = is_padded || shape != Shape::LayersAhead;
    (problem, is_swept)
}

/// Square ranges, and a body that panics if `i > j`: by underflow, or in a release build by its index.
fn interval(random: &mut Random, turn: usize) -> Problem {
    let (opening, calls) = [
        ("if i == j { return d.x[i]; }", "(d.x[i] - F(i + 1, j)).max(d.x[j] - F(i, j - 1))"),
        ("if i == j { return 0; }", "(i..j).map(|k| F(i, k) + F(k + 1, j)).min().unwrap()"),
        (
            "if j - i < 2 { return 1; }",
            "F(i + 1, j - 1).max(F(i + 1, j) - 40).max(F(i, j - 1) - 50)",
        ),
        (
            "if i + 1 == j { return 0; }",
            "(i + 1..j).map(|k| F(i, k) + F(k, j) + d.x[k]).max().unwrap()",
        ),
    ][turn % 4];
    let weight = random.pick(&["d.noise[j - i]", "d.noise[i..j].iter().sum::<i64>()"]);
    Problem {
        ranges: random
            .pick(&["i in 0..=d.n, j in 0..=d.n", "j in 0..d.n + 1, i in 0..d.n + 1"])
            .into(),
        opening,
        rest: format!("let weight = {weight}; weight + {calls}"),
        root: "0, d.n",
        sizes: SIZES,
        is_padded: false,
    }
}

pub(crate) fn functions(seed: u64) -> String {
    let (random, number) = (&mut Random(seed), usize::try_from(seed).unwrap());
    // Seeds take the kinds in turn, so that a short run has them all.
    let (kind, turn) = (number % 3, number / 3);
    let (problem, is_swept) = match kind {
        0 => (oversized(random, turn), true),
        1 => oversized_partition(random, turn),
        _ => (interval(random, turn), true),
    };
    let options = Options::random(random);
    // Without `monotone!`, a handle sweeps all of a range that is too large.
    let handle_is_swept = is_swept && kind > 0;
    let check = format!("check_unreached(case, {is_swept}, {handle_is_swept})");
    problem.functions(seed, options, &check)
}
