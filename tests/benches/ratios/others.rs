//! The longest common subsequence, against other memoization crates.
//!
//! Their tables are global and their keys owned, so all sides read the two texts from a static,
//! and theirs are emptied after each solve, as ours are.

use std::hint::black_box;
use std::sync::LazyLock;

use cached::Cached;
use memo_dp::memo_dp;
use memo_dp_tests::Random;

use crate::harness::Bench;

const LEN: usize = 1500;

static TEXTS: LazyLock<[Vec<u8>; 2]> =
    LazyLock::new(|| [5, 6].map(|seed| Random(seed).letters(LEN, 26)));

macro_rules! lcs {
    (#[$attribute:meta] $name:ident($i:ident, $j:ident)) => {
        #[$attribute]
        fn $name($i: usize, $j: usize) -> u32 {
            if $i == 0 || $j == 0 {
                0
            } else if TEXTS[0][$i - 1] == TEXTS[1][$j - 1] {
                $name($i - 1, $j - 1) + 1
            } else {
                $name($i - 1, $j).max($name($i, $j - 1))
            }
        }
    };
}

lcs!(
    #[memo_dp(i in 0..=LEN, j in 0..=LEN)]
    on_array(i, j)
);
lcs!(
    #[memo_dp]
    unranged(i, j)
);
lcs!(
    #[memoise::memoise(i <= 1500, j <= 1500)]
    by_memoise(i, j)
);
lcs!(
    #[memoize::memoize]
    by_memoize(i, j)
);
lcs!(
    #[cached::macros::cached]
    by_cached(i, j)
);

pub(crate) fn run(bench: &Bench) {
    let len = black_box(LEN);
    let memoise = || (by_memoise(len, len), by_memoise_reset()).0;
    let memoize = || (by_memoize(len, len), memoized_flush_by_memoize()).0;
    let cached = || (by_cached(len, len), BY_CACHED.write().cache_clear()).0;
    bench.row("LCS 1,500², array, over `memoise`", 0.8).compare(|| on_array(len, len), memoise);
    bench.row("LCS 1,500², no ranges, over `memoize`", 0.7).compare(|| unranged(len, len), memoize);
    bench.row("LCS 1,500², no ranges, over `cached`", 0.8).compare(|| unranged(len, len), cached);
}
