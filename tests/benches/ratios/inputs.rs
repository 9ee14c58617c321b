//! Seeded inputs that several rows share.

use std::hint::black_box;

use memo_dp_tests::Random;

pub(crate) const MODULUS: u32 = 1_000_000_007;

/// A weight and a value.
pub(crate) type Item = (usize, u64);

pub(crate) fn items() -> Vec<Item> {
    let mut random = Random(1);
    (0..100).map(|_| (random.below(4000) + 1, random.below(1 << 30) as u64)).collect()
}

pub(crate) fn prefix_sums(len: usize) -> Vec<u64> {
    let mut sums = vec![0];
    for size in Random(2).numbers(len, 1 << 30) {
        sums.push(sums[sums.len() - 1] + size);
    }
    sums
}

pub(crate) fn coins(count: usize) -> Vec<usize> {
    Random(7).numbers(count, 5000).into_iter().map(|coin| coin as usize).collect()
}

pub(crate) fn texts(len: usize) -> [Vec<u8>; 2] {
    [9, 10].map(|seed| Random(seed).letters(black_box(len), 26))
}

/// `count` numbers in `1..=most`.
pub(crate) fn sizes(count: usize, most: usize) -> Vec<usize> {
    Random(14).numbers(black_box(count), most).into_iter().map(|size| size as usize).collect()
}

/// Two sequences of four letters.
pub(crate) fn bases(len: usize) -> [Vec<u8>; 2] {
    [5, 6].map(|seed| Random(seed).letters(black_box(len), 4))
}
