//! Fenwick trees over the ranks of values.

use crate::inputs::MODULUS;

/// For each value, how many are less than it, and how many are less than it minus `reach`.
fn ranks(values: &[u32], reach: u32) -> Vec<(u32, u32)> {
    let mut sorted: Vec<_> =
        values.iter().zip(0..).map(|(&value, at): (_, u64)| u64::from(value) << 32 | at).collect();
    sorted.sort_unstable();
    let value = |place: usize| (sorted[place] >> 32) as u32;
    let (mut ranks, mut less, mut far) = (vec![(0, 0); values.len()], 0, 0);
    for (place, &packed) in sorted.iter().enumerate() {
        if value(less) < value(place) {
            less = place;
        }
        while value(far) < value(place).saturating_sub(reach) {
            far += 1;
        }
        ranks[packed as u32 as usize] = (less as u32, far as u32);
    }
    ranks
}

#[inline(always)]
fn below(tree: &[u64], rank: u32, join: impl Fn(u64, u64) -> u64) -> u64 {
    let (mut whole, mut at) = (0, rank as usize);
    while at > 0 {
        (whole, at) = (join(whole, tree[at - 1]), at & (at - 1));
    }
    whole
}

#[inline(always)]
fn add(tree: &mut [u64], rank: u32, term: u64, join: impl Fn(u64, u64) -> u64) {
    let mut at = rank as usize;
    while let Some(fold) = tree.get_mut(at) {
        (*fold, at) = (join(*fold, term), at | (at + 1));
    }
}

/// The heaviest increasing subsequence that ends with the last item.
pub(crate) fn heaviest(values: &[u32], weights: &[u64]) -> u64 {
    let (mut tree, mut best) = (vec![0; values.len()], 0);
    for ((rank, _), weight) in ranks(values, u32::MAX).into_iter().zip(weights) {
        best = below(&tree, rank, u64::max) + weight;
        add(&mut tree, rank, best, u64::max);
    }
    best
}

/// How many increasing subsequences end with the last item, and rise by at most `reach` at a time. Sums are reduced once each.
pub(crate) fn count(values: &[u32], reach: u32) -> u64 {
    let (mut tree, mut ways, sum) = (vec![0; values.len()], 0, |a, b| a + b);
    for (rank, far) in ranks(values, reach) {
        ways = (1 + below(&tree, rank, sum) - below(&tree, far, sum)) % u64::from(MODULUS);
        add(&mut tree, rank, ways, sum);
    }
    ways
}
