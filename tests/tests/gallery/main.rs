//! Each example on generated inputs: against its plain recursion or a brute force, and bundled.
//!
//! `OLD_RUSTC` names a further compiler, such as Rust 1.75, that must accept each bundle.

mod cycles;
mod paragraphs;
mod tools;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::Command;

use memo_dp_tests::scratch::{built, succeed, workspace};
use memo_dp_tests::{Random, quick_or};

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

fn folder() -> PathBuf {
    let folder = Path::new(SCRATCH).join("gallery");
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// The bundle of `source`, and the program `name` that it builds alone.
fn bundled(name: &str, source: &str) -> (String, PathBuf) {
    let (file, program) = (folder().join(name).with_extension("rs"), folder().join(name));
    std::fs::write(&file, source).unwrap();
    let mut bundler = Command::new(built(SCRATCH).join("memo-dp"));
    // The bundler's own trial would build it a second time.
    let bundle = succeed(bundler.arg("bundle").arg(&file).env("RUSTC", "true"), "");
    let args = ["--edition", "2021", "-Dwarnings", "-", "-o"];
    succeed(Command::new("rustc").args(args).arg(&program), &bundle);
    (bundle, program)
}

fn check_with_other_compilers(name: &str, bundle: &str) {
    let newest = quick_or(None, Some(("rustc".into(), "2024")));
    let oldest = std::env::var_os("OLD_RUSTC").map(|old| (old, "2021"));
    for (rustc, edition) in newest.into_iter().chain(oldest) {
        let args =
            ["--edition", edition, "-Dwarnings", "--emit=metadata", "--crate-name", name, "-"];
        succeed(Command::new(rustc).args(args).current_dir(folder()), bundle);
    }
}

enum Oracle {
    /// The example with its attribute deleted.
    Plain,
    /// Whether an output is right for an input, for examples that need their handle.
    Check(fn(&str, &str) -> bool),
}

/// `input` makes an input of a given size. At the size `large`, no plain recursion would finish.
fn check(name: &str, oracle: &Oracle, large: usize, input: impl Fn(&mut Random, usize) -> String) {
    let source =
        std::fs::read_to_string(workspace().join(format!("puzzles/examples/{name}.rs"))).unwrap();
    let (text, bundle) = bundled(name, &source);
    check_with_other_compilers(name, &text);
    let plain = matches!(oracle, Oracle::Plain).then(|| {
        let start = source.find("#[memo_dp").unwrap();
        let end = start + source[start..].find('\n').unwrap();
        bundled(&format!("plain_{name}"), &[&source[..start], &source[end..]].concat()).1
    });

    let mut random = Random(1);
    for size in (0..24).map(|case| 2 + case % 5).chain([large]) {
        let input = input(&mut random, size);
        let run = |program: &Path| succeed(&mut Command::new(program), &input);
        let output = run(&built(SCRATCH).join("examples").join(name));
        assert_eq!(run(&bundle), output, "the bundle, on {input}");
        match (oracle, &plain) {
            _ if size == large => {}
            (Oracle::Check(is_right), _) => {
                assert!(is_right(&input, &output), "{output} for {input}");
            }
            (_, plain) => {
                assert_eq!(run(plain.as_ref().unwrap()), output, "the plain recursion, on {input}");
            }
        }
    }
}

fn row<T: Display>(values: impl IntoIterator<Item = T>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
}

/// `n` and then `n` numbers.
fn counted_row(most: usize) -> impl Fn(&mut Random, usize) -> String {
    move |random, n| format!("{n}\n{}", row(random.numbers(n, most)))
}

fn zeros_and_ones(random: &mut Random, n: usize) -> String {
    row((0..n * n).map(|_| random.below(4).min(1)))
}

fn word(random: &mut Random, len: usize) -> String {
    String::from_utf8(random.letters(len, 2)).unwrap()
}

fn numbers(text: &str) -> Vec<usize> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

macro_rules! examples {
    ($($name:ident: $oracle:expr, $large:expr, $input:expr;)*) => {
        $(#[test] fn $name() { check(stringify!($name), &$oracle, $large, $input); })*

        #[test]
        fn no_example_is_left_out() {
            let files = std::fs::read_dir(workspace().join("puzzles/examples")).unwrap();
            assert_eq!(files.count(), [$(stringify!($name)),*].len() + tools::NAMES.len() + [paragraphs::NAME].len());
        }
    };
}

examples! {
    frog_jumps: Oracle::Plain, 100_000, |random, n| format!("{n} {}\n{}", 2 + random.below(3), row(random.numbers(n, 99)));
    vacation: Oracle::Plain, 1000, |random, n| format!("{n}\n{}", row(random.numbers(3 * n, 99)));
    knapsack: Oracle::Plain, 100, |random, n| format!("{n} {}\n{}", 4 * n, row(random.numbers(2 * n, 12)));
    common_subsequence: Oracle::Check(is_longest_common), 200, |random, n| format!("{}\n{}", word(random, n), word(random, n + 1));
    longest_path: Oracle::Plain, 1000, |random, n| {
        let edges = (0..3 * n).map(|_| { let from = 1 + random.below(n - 1); row([from, n.min(from + 1 + random.below(3))]) });
        format!("{n} {}\n{}", 3 * n, row(edges))
    };
    grid_paths: Oracle::Plain, 100, |random, n| {
        let lines = (0..n).map(|_| format!(".{}.", (0..n).map(|_| if random.below(9) == 0 { '#' } else { '.' }).collect::<String>()));
        format!("{n} {}\n{}", n + 2, row(lines))
    };
    coin_tosses: Oracle::Plain, 100, |random, n| format!("{}\n{}", 2 * n - 1, row((1..2 * n).map(|_| format!("0.{}", 10 + random.below(90)))));
    sushi_expectation: Oracle::Plain, 40, counted_row(3);
    stone_game: Oracle::Plain, 1000, |random, n| format!("2 {}\n{} {}", 4 * n, 1 + random.below(2), 3 + random.below(3));
    deque_game: Oracle::Plain, 200, counted_row(99);
    merging_slimes: Oracle::Plain, 60, counted_row(99);
    perfect_matchings: Oracle::Plain, 16, |random, n| format!("{n}\n{}", zeros_and_ones(random, n));
    tree_independent_sets: Oracle::Plain, 1000, |random, n| format!("{n}\n{}", row((2..=n).map(|v| row([v, v - 1 - random.below(2.min(v - 1))]))));
    walks_by_halving: Oracle::Plain, 10, |random, n| format!("{n} {}\n{}", 1u64 << (n * n / 4 + n / 10 * 30) | 1, zeros_and_ones(random, n));
    digit_sums: Oracle::Plain, 200, |random, n| format!("{}\n{}", row(random.numbers(n - 1, 9)).replace(' ', ""), 1 + random.below(12));
    subset_grouping: Oracle::Plain, 12, |random, n| {
        let salt = random.below(99);
        format!("{n}\n{}", row((0..n * n).map(|at| if at / n == at % n { 0 } else { i64::try_from((at / n + salt) * (at % n + salt) % 19).unwrap() - 9 })))
    };
    salesman_tour: Oracle::Check(is_shortest_tour), 14, |random, n| format!("{n}\n{}", row(random.numbers(n * n, 99)));
    candy_shares: Oracle::Plain, 100, |random, n| format!("{n} {}\n{}", 3 * n, row(random.numbers(n, 7)));
    rises_and_falls: Oracle::Plain, 300, |random, n| format!("{}\n{}", n + 2, word(random, n + 1).replace('a', "<").replace('b', ">"));
    frog_leaps: Oracle::Plain, 2000, |random, n| format!("{} {}\n{}", 3 * n, 1 + random.below(200), row((0..3 * n).map(|at| 1 + 5 * at + random.below(5))));
    flowers: Oracle::Plain, 2000, |random, n| format!("{}\n{}\n{}", 2 * n, row(random.numbers(2 * n, 2 * n)), row(random.numbers(2 * n, 99)));
    cheapest_route: Oracle::Check(cycles::is_cheapest_route), 150, cycles::tolls;
    game_with_draws: Oracle::Check(cycles::are_the_ends), 20_000, cycles::arrows;
    spreadsheet: Oracle::Check(cycles::are_the_values), 20_000, cycles::sheet;
    word_suffixes: Oracle::Plain, 40, |random, n| format!("a, b, ab, ba, aa, bb\n\n{}\n{}", word(random, 2 * n), word(random, n));
}

fn is_longest_common(input: &str, output: &str) -> bool {
    let is_within = |part: &[u8], word: &str| {
        let mut letters = word.bytes();
        part.iter().all(|wanted| letters.any(|letter| letter == *wanted))
    };
    let (a, b) = input.split_once('\n').unwrap();
    let subsequence = |mask: usize| {
        a.bytes()
            .enumerate()
            .filter(|(at, _)| mask >> at & 1 == 1)
            .map(|(_, letter)| letter)
            .collect::<Vec<_>>()
    };
    let longest = (0..1 << a.len())
        .map(subsequence)
        .filter(|part| is_within(part, b))
        .map(|part| part.len())
        .max();
    let found = output.trim().as_bytes();
    is_within(found, a) && is_within(found, b) && longest == Some(found.len())
}

fn is_shortest_tour(input: &str, output: &str) -> bool {
    let (input, output) = (numbers(input), numbers(output));
    let (n, route) = (input[0], &output[1..]);
    let length = |route: &[usize]| {
        route.windows(2).map(|leg| input[(leg[0] - 1) * n + leg[1]]).sum::<usize>()
    };
    let is_tour = |route: &[usize]| {
        route.len() == n + 1 && route[0] == route[n] && (1..=n).all(|city| route.contains(&city))
    };
    let mut routes = vec![vec![1]];
    for _ in 0..n {
        routes = routes
            .iter()
            .flat_map(|route| (1..=n).map(move |city| [&route[..], &[city]].concat()))
            .collect();
    }
    is_tour(route)
        && length(route) == output[0]
        && routes.iter().filter(|route| is_tour(route)).all(|other| length(other) >= output[0])
}
