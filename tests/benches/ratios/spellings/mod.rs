//! Ordinary recursions as people type them, each over itself top-down.
#![allow(
    clippy::cast_sign_loss,
    clippy::needless_range_loop,
    clippy::items_after_statements,
    clippy::ptr_arg
)]

use std::hint::black_box;

use memo_dp_tests::Random;

use crate::harness::Bench;
use crate::inputs::{sizes, texts};

const TARGET: f64 = 1.5;
const FAST: f64 = 0.5;
const FAST_PERCENT: usize = 85;

const MODULUS: u64 = 1_000_000_007;

/// Defines `run`, which returns the ratios. A spelling is its name, its ranges, and a function `f`; then
/// the arguments of a call, which may use the fields of [`Data`].
macro_rules! spellings {
    (|$data:ident| $($name:literal [$($ranges:tt)*] fn $f:ident $params:tt -> $result:ty $body:block => $args:tt;)*) => {
        pub(super) fn run(bench: &crate::harness::Bench, $data: &super::Data) -> Vec<Option<f64>> {
            vec![$({
                let swept = || {
                    #[memo_dp::memo_dp($($ranges)*, bottom_up)]
                    fn $f $params -> $result $body
                    $f $args
                };
                let top_down = || {
                    #[memo_dp::memo_dp($($ranges)*)]
                    fn $f $params -> $result $body
                    $f $args
                };
                bench.row(concat!("Spelling: ", $name), super::TARGET).measure(swept, top_down)
            }),*]
        }
    };
}

mod grids;
mod intervals;
mod lines;
mod sums;

#[derive(Clone, Copy)]
struct Parcel {
    weight: usize,
    value: u64,
}

struct Data {
    /// Two texts of 1,200 letters.
    a: Vec<u8>,
    b: Vec<u8>,
    /// 200 numbers up to 100, in several forms, and their sum.
    weights: Vec<usize>,
    signed: Vec<i64>,
    parcels: Vec<Parcel>,
    total: usize,
    coins: Vec<usize>,
    /// A million numbers up to 1,000.
    long: Vec<i64>,
    /// 1,000 × 1,000
    grid: Vec<Vec<u32>>,
}

pub(crate) fn run(bench: &Bench) {
    let ([a, b], weights, mut random) = (texts(1200), sizes(200, 100), Random(15));
    let data = &black_box(Data {
        a,
        b,
        signed: weights.iter().map(|&weight| weight as i64).collect(),
        parcels: weights
            .iter()
            .map(|&weight| Parcel { weight, value: random.below(1000) as u64 })
            .collect(),
        total: weights.iter().sum(),
        weights,
        coins: vec![1, 3, 7, 12, 25, 50, 99, 200, 512, 1000],
        long: sizes(1_000_000, 1000).iter().map(|&size| size as i64).collect(),
        grid: (0..1000).map(|_| (0..1000).map(|_| random.below(100) as u32).collect()).collect(),
    });
    let families = [sums::run, grids::run, intervals::run, lines::run];
    let ratios: Vec<_> = families.iter().flat_map(|run| run(bench, data)).flatten().collect();
    if !ratios.is_empty() {
        let (fast, all) = (ratios.iter().filter(|&&ratio| ratio <= FAST).count(), ratios.len());
        let verdict = if fast * 100 < all * FAST_PERCENT { " MISSED" } else { "" };
        println!(
            "| Spellings at {FAST} or less | | | {fast} of {all} | | {FAST_PERCENT}%{verdict} |"
        );
    }
}
