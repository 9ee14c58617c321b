//! A textbook problem as Rust: annotated, with a cache by hand, and wired to the harness.

use memo_dp_tests::Random;

pub(crate) const PRELUDE: &str = concat!(
    include_str!("../programs/generated_problems.rs"),
    include_str!("../programs/generated_nesting.rs")
);

/// A function of the data `d` and the keys `i` and `j`.
pub(crate) struct Problem {
    pub(crate) ranges: String,
    /// The statements that return at the base cases.
    pub(crate) opening: &'static str,
    /// The others. `F(` begins a recursive call.
    pub(crate) rest: String,
    /// The outermost call.
    pub(crate) root: &'static str,
    /// The values of `d.n`.
    pub(crate) sizes: &'static [usize],
    /// Whether the data goes on with zeros, as far as the largest input's would.
    pub(crate) is_padded: bool,
}

/// Those of the attribute, beside the ranges.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) sweep: &'static str,
    has_handle: bool,
}

impl Options {
    pub(crate) fn random(random: &mut Random) -> Self {
        let sweep = random.pick(&["bottom_up", "bottom_up", "bottom_up, strict", "parallel"]);
        Options { sweep, has_handle: random.below(3) > 0 }
    }
}

/// The shapes that `monotone!` has a schedule for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Layers,
    LayersAhead,
    OneKey,
    OneKeyAhead,
    Intervals,
}

impl Shape {
    pub(crate) const ALL: [Shape; 5] =
        [Shape::Layers, Shape::LayersAhead, Shape::OneKey, Shape::OneKeyAhead, Shape::Intervals];

    /// Cuts `0..d.n` into parts. `cost` is that of the part `from..to`, and `end` ends the ranges.
    pub(crate) fn partition(self, cost: &str, end: &str, sizes: &'static [usize]) -> Problem {
        let (first, opening, range, calls, (from, to), root) = match self {
            Shape::Layers => (
                "LAYERS",
                "if i == 0 { return d.x[j] * d.x[j]; }",
                "0..=j",
                "F(i - 1, k)",
                ("k", "j"),
                "LAYERS, d.n",
            ),
            Shape::LayersAhead => (
                "LAYERS",
                "if i == 0 { return (d.x[d.n] - d.x[j]).pow(2); }",
                "j..=d.n",
                "F(i - 1, k)",
                ("j", "k"),
                "LAYERS, 0",
            ),
            Shape::OneKey => {
                ("0", "if j == 0 { return 0; }", "0..j", "F(i, k)", ("k", "j"), "0, d.n")
            }
            Shape::OneKeyAhead => {
                ("0", "if j == d.n { return 0; }", "j + 1..=d.n", "F(i, k)", ("j", "k"), "0, 0")
            }
            Shape::Intervals => (
                end,
                "if j - i < 2 { return 0; }",
                "i + 1..j",
                "F(i, k) + F(k, j)",
                ("i", "j"),
                "0, d.n",
            ),
        };
        let cost = cost.replace("from", from).replace("to", to);
        Problem {
            ranges: format!("i in 0..={first}, j in 0..={end}"),
            opening,
            rest: format!("monotone!(({range}).map(|k| {calls} + {cost}).min()).unwrap()"),
            root,
            sizes,
            is_padded: false,
        }
    }
}

impl Problem {
    /// The function, its oracle, and a `check{seed}()` that runs `check` on their `case`.
    pub(crate) fn functions(&self, seed: u64, options: Options, check: &str) -> String {
        let Problem { ranges, opening, rest, root, sizes, is_padded } = self;
        let Options { sweep, has_handle } = options;
        let (option, handle) = if has_handle {
            let lender = "Some(|d, (i, j), lend| {
                let table = table(d, i, j);
                lend(&|(i, j)| table.try_get(i, j))
            })";
            (", handle = table", lender)
        } else {
            ("", "None")
        };
        let ours = rest.replace("F(", &format!("problem{seed}(d, "));
        let plain = rest.replace("F(", "oracle(d, ").replace("monotone!", "");
        // The run begins after the opening, which the plan reads only if it comes first.
        format!(
            "mod case{seed} {{ use crate::*;
                #[memo_dp({ranges}, {sweep}{option})]
                fn problem{seed}(d: &Data, i: usize, j: usize) -> i64 {{
                    {opening} let _run = Run::begin(); {ours}
                }}
                fn oracle(d: &Data, i: usize, j: usize) -> i64 {{
                    cached((i, j), || {{ {opening} {plain} }})
                }}
                pub const CASE: Case = Case {{
                    seed: {seed},
                    sizes: &{sizes:?},
                    is_padded: {is_padded},
                    root: |d| ({root}),
                    oracle: |d, (i, j)| oracle(d, i, j),
                    ours: |d, (i, j)| problem{seed}(d, i, j),
                    handle: {handle},
                }};
            }}
            fn check{seed}() {{ let case = case{seed}::CASE; {check} }}\n"
        )
    }
}
