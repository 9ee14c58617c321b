//! Problems with `monotone!` whose costs plainly break the quadrangle inequality.

use memo_dp_tests::Random;

use crate::problem::{Options, Shape};

const COSTS: [&str; 4] = [
    "(d.noise[from] * 31 + d.noise[to] * 17 + d.noise[from] * d.noise[to]) % 997",
    // A total with negative items, squared.
    "(d.noise[to] - d.noise[from] - 20).pow(2)",
    // A product of two that are unsorted.
    "(d.noise[from] - 50) * (d.noise[to] - 40)",
    // "Infinite" for a part that is not allowed.
    "if (d.noise[from] + d.noise[to]) % 3 == 0 { 1 << 30 } else { (d.x[to] - d.x[from] - 20).pow(2) }",
];

pub(crate) fn functions(seed: u64) -> String {
    let random = &mut Random(seed);
    let shape = Shape::ALL[usize::try_from(seed).unwrap() % Shape::ALL.len()];
    // A release build checks all of the first, and only samples of the others.
    let sizes: &[_] = if shape == Shape::Intervals { &[16, 60, 150] } else { &[16, 200, 2000] };
    let problem = shape.partition(random.pick(&COSTS), "d.n", sizes);
    problem.functions(seed, Options::random(random), "check_unqualified(case)")
}
