//! `range_query!` with a filter by value, beside a Fenwick tree.

use std::hint::black_box;

use memo_dp::{memo_dp, range_query, step};
use memo_dp_tests::Random;

use crate::baselines::fenwick;
use crate::harness::Bench;
use crate::inputs::MODULUS;

const WIDE_MODULUS: u64 = MODULUS as u64;

#[memo_dp(i in 0..a.len(), bottom_up, handle = choices, steps = usize)]
fn heaviest(a: &[u32], weights: &[u64], i: usize) -> u64 {
    step!(
        i,
        weights[i]
            + range_query!((0..i).filter(|&k| a[k] < a[i]).map(|k| heaviest(a, weights, k)).max())
                .unwrap_or(0)
    )
}

#[memo_dp(i in 0..a.len(), bottom_up)]
fn count(a: &[u32], i: usize) -> u64 {
    (1 + range_query!((0..i).filter(|&k| a[k] < a[i]).map(|k| count(a, k)).sum::<u64>()))
        % WIDE_MODULUS
}

#[memo_dp(i in 0..a.len(), bottom_up)]
fn count_reducing(a: &[u32], i: usize) -> u64 {
    let terms = |k| count_reducing(a, k);
    range_query!((0..i).filter(|&k| a[k] < a[i]).map(terms).fold(1, |a, b| (a + b) % WIDE_MODULUS))
}

#[memo_dp(i in 0..a.len(), bottom_up)]
fn gentle(a: &[u32], reach: u32, i: usize) -> u64 {
    let low = a[i].saturating_sub(reach);
    let terms = |k| gentle(a, reach, k);
    (1 + range_query!((0..i).filter(|&k| low <= a[k] && a[k] < a[i]).map(terms).sum::<u64>()))
        % WIDE_MODULUS
}

pub(crate) fn run(bench: &Bench) {
    let (random, last) = (&mut Random(6), black_box(199_999));
    let mut a: Vec<_> = (0..=last).map(|_| random.below(1_000_000_000) as u32).collect();
    a[last] = 1_000_000_000;
    let (a, weights, reach) = (&a, &random.numbers(a.len(), 1_000_000_000), black_box(10_000_000));
    let row = |name, target| bench.row(name, target);
    row("`range_query!` by value, 200,000: the heaviest increasing subsequence", Some(3.0))
        .compare(|| heaviest(a, weights, last), || fenwick::heaviest(a, weights));
    row("`range_query!` by value, 200,000: their number", Some(3.0))
        .compare(|| count(a, last), || fenwick::count(a, u32::MAX));
    row("`range_query!` by value, 200,000: their number, with `%` in the fold", None)
        .compare(|| count_reducing(a, last), || fenwick::count(a, u32::MAX));
    row("`range_query!` by value, 200,000: a band of values", Some(3.0))
        .compare(|| gentle(a, reach, last), || fenwick::count(a, reach));
    let traced = || choices(a, weights, last).steps().map(|i| weights[i]).sum::<u64>();
    row("`range_query!` by value, 200,000: with its steps, over without", Some(3.0))
        .compare(traced, || heaviest(a, weights, last));
    let rising = &(0..=last as u32).collect::<Vec<_>>();
    row("`range_query!` by value, 200,000: the heaviest of rising values", None)
        .compare(|| heaviest(rising, weights, last), || fenwick::heaviest(rising, weights));
}
