//! Loops over one row, or over a whole table where the recurrence needs it.

use crate::inputs::{Item, MODULUS};

/// Two rows, as one that is updated backwards does not vectorise.
#[inline(always)]
pub(crate) fn knapsack(items: &[Item], room: usize) -> u64 {
    let [mut without, mut with] = [(); 2].map(|()| vec![0u64; room + 1]);
    for &(weight, value) in items {
        let (light, heavy) = with.split_at_mut(weight.min(room + 1));
        let (same, skips) = without.split_at(light.len());
        light.copy_from_slice(same);
        for (cell, (&skip, &rest)) in heavy.iter_mut().zip(skips.iter().zip(&without)) {
            *cell = skip.max(value + rest);
        }
        std::mem::swap(&mut without, &mut with);
    }
    without[room]
}

/// Each cost is stored at `[l][r]` and at `[r][l]`, so that both halves of a split lie along rows.
#[inline(always)]
pub(crate) fn merge(sums: &[u64]) -> u64 {
    let n = sums.len();
    let mut table = vec![0u64; n * n];
    for l in (0..n).rev() {
        for r in l + 2..n {
            let (lefts, rights) =
                (&table[l * n + l + 1..l * n + r], &table[r * n + l + 1..r * n + r]);
            let mut least = u64::MAX;
            for (left, right) in lefts.iter().zip(rights) {
                least = least.min(left + right);
            }
            table[l * n + r] = least + sums[r] - sums[l];
            table[r * n + l] = table[l * n + r];
        }
    }
    table[n - 1]
}

/// One row for all coins. `combine` gets the cell, and the one that is a coin below it.
#[inline(always)]
fn change(coins: &[usize], mut row: Vec<u32>, combine: impl Fn(u32, u32) -> u32) -> u32 {
    for &coin in coins {
        // Cells less than a coin apart do not read each other.
        let mut blocks = row.chunks_mut(coin);
        let mut below = blocks.next().unwrap_or_default();
        for block in blocks {
            for (cell, &rest) in block.iter_mut().zip(&*below) {
                *cell = combine(*cell, rest);
            }
            below = block;
        }
    }
    row[row.len() - 1]
}

#[inline(always)]
pub(crate) fn add_modulo(a: u32, b: u32) -> u32 {
    if a + b >= MODULUS { a + b - MODULUS } else { a + b }
}

#[inline(always)]
pub(crate) fn ways(coins: &[usize], amount: usize) -> u32 {
    let mut row = vec![0; amount + 1];
    row[0] = 1;
    change(coins, row, add_modulo)
}

#[inline(always)]
pub(crate) fn fewest(coins: &[usize], amount: usize) -> u32 {
    let mut row = vec![u32::MAX / 2; amount + 1];
    row[0] = 0;
    change(coins, row, |without, rest| without.min(rest + 1))
}

/// The places of the bits that are set, with no branch for those that are not.
#[inline(always)]
pub(crate) fn bits(mut mask: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// Held–Karp, over the same states as ours.
#[inline(always)]
pub(crate) fn tour(roads: &[Vec<u32>]) -> u32 {
    let (n, all) = (roads.len(), (1usize << roads.len()) - 1);
    let mut rest = vec![0; n << n];
    for seen in (0..all + 1).rev() {
        for at in bits(seen) {
            let (from_here, mut least) = (&roads[at], u32::MAX);
            for next in bits(all & !seen) {
                least = least.min(from_here[next] + rest[(seen | 1 << next) * n + next]);
            }
            rest[seen * n + at] = if seen == all { from_here[0] } else { least };
        }
    }
    rest[n]
}

#[inline(always)]
pub(crate) fn fibonacci(n: usize) -> u32 {
    let (mut a, mut b) = (0, 1);
    for _ in 0..n {
        (a, b) = (b, add_modulo(a, b));
    }
    a
}
