//! An input for each program: at its task's limits, or large.

use std::fmt::Display;

use memo_dp_tests::Random;

pub(crate) type Input = fn(&mut Random) -> String;

fn row<T: Display>(values: impl IntoIterator<Item = T>) -> String {
    values.into_iter().map(|value| value.to_string() + " ").collect()
}

fn word(random: &mut Random, len: usize, alphabet: usize) -> String {
    String::from_utf8(random.letters(len, alphabet)).expect("letters")
}

fn counted(random: &mut Random, n: usize, most: usize) -> String {
    format!("{n}\n{}", row(random.numbers(n, most)))
}

fn items(random: &mut Random, n: usize, heaviest: usize) -> String {
    format!(
        "{n} 100000\n{}",
        row((0..n).map(|_| row([1 + random.below(heaviest), random.below(1 << 30)])))
    )
}

fn rising(random: &mut Random, n: usize) -> String {
    row((0..n).map(|at| 1 + 5 * at + random.below(5)))
}

/// The gallery's contest programs.
pub(crate) const GALLERY: [(&str, Input); 25] = [
    ("candy_shares", |random| format!("100 100000\n{}", row(random.numbers(100, 100_000)))),
    ("cheapest_route", |random| {
        let mut line = |_| (0..1000).map(|_| random.below(10).to_string()).collect::<String>();
        format!("1000 1000\n{}", row((0..1000).map(&mut line)))
    }),
    ("coin_tosses", |random| {
        format!("2999\n{}", row((0..2999).map(|_| format!("0.{}", 10 + random.below(90)))))
    }),
    ("common_subsequence", |random| {
        format!("{}\n{}", word(random, 3000, 26), word(random, 3000, 26))
    }),
    ("deque_game", |random| counted(random, 3000, 1_000_000_000)),
    ("digit_sums", |random| format!("{}\n100", row(random.numbers(10_000, 9)).replace(' ', ""))),
    ("flowers", |random| {
        let mut heights = (1..=200_000).collect::<Vec<_>>();
        (1..heights.len()).for_each(|at| heights.swap(at, random.below(at + 1)));
        format!("200000\n{}\n{}", row(heights), row(random.numbers(200_000, 1_000_000_000)))
    }),
    ("frog_jumps", |random| format!("100000 100\n{}", row(random.numbers(100_000, 10_000)))),
    ("frog_leaps", |random| format!("200000 1000000\n{}", rising(random, 200_000))),
    ("game_with_draws", |random| {
        format!("200000 500000\n{}", row(random.numbers(1_000_000, 200_000)))
    }),
    ("grid_paths", |random| {
        let mut line = |_| {
            (0..1000).map(|_| if random.below(50) == 0 { '#' } else { '.' }).collect::<String>()
        };
        format!("1000 1000\n{}", row((0..1000).map(&mut line)))
    }),
    ("knapsack", |random| items(random, 100, 5000)),
    ("longest_path", |random| {
        format!(
            "100000 99999\n{}",
            row((1..100_000).map(|from| row([from, 100_000.min(from + 1 + random.below(2))])))
        )
    }),
    ("merging_slimes", |random| counted(random, 400, 1_000_000_000)),
    ("perfect_matchings", |random| {
        format!("21\n{}", row((0..21 * 21).map(|_| random.below(8).min(1))))
    }),
    ("rises_and_falls", |random| {
        format!("3000\n{}", word(random, 2999, 2).replace('a', "<").replace('b', ">"))
    }),
    ("salesman_tour", |random| format!("17\n{}", row(random.numbers(17 * 17, 1_000_000)))),
    ("spreadsheet", |random| {
        row((0..100_000).map(|at| {
            format!("c{at} = c{} + 1 + c{}\n", random.below(150_000), random.below(150_000))
        }))
    }),
    ("stone_game", |random| format!("100 100000\n{}", row(random.numbers(100, 2000)))),
    ("subset_grouping", |_| {
        format!(
            "16\n{}",
            row((0..256_i64)
                .map(|at| (at / 16 * (at % 16) % 19 - 9) * i64::from(at / 16 != at % 16)))
        )
    }),
    ("sushi_expectation", |_| format!("300\n{}", row([3; 300]))),
    ("tree_independent_sets", |random| {
        format!(
            "100000\n{}",
            row((2..=100_000).map(|v| row([v, v - 1 - random.below(2.min(v - 1))])))
        )
    }),
    ("vacation", |random| format!("100000\n{}", row(random.numbers(300_000, 10_000)))),
    ("walks_by_halving", |random| {
        format!("50 999999999999999999\n{}", row((0..2500).map(|_| random.below(2))))
    }),
    ("word_suffixes", |random| {
        format!("a, b, ab, ba, bab, aab\n\n{}", row((0..4000).map(|_| word(random, 50, 2))))
    }),
];

/// Those of `programs/`.
pub(crate) const OTHERS: [(&str, Input); 4] = [
    ("captured_knapsack", |random| items(random, 2000, 400)),
    ("captured_edits", |random| {
        format!("{}\n{}", word(random, 30_000, 4), word(random, 30_000, 4))
    }),
    ("captured_coins", |_| "100 1000000".into()),
    ("both_markers", |random| rising(random, 100_000)),
];
