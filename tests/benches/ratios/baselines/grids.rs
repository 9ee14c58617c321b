//! Grids, by rolling rows. Each cell waits for the one on its left, so that term comes last.

use std::mem::replace;

/// Any recurrence on the three nearest cells. `cell` gets the two items, then the diagonal, upper
/// and left cells.
#[inline(always)]
fn rolled<T: Copy, V: Copy>(
    a: &[T],
    b: &[T],
    edge: impl Fn(usize) -> V,
    cell: impl Fn(T, T, V, V, V) -> V,
) -> V {
    let mut row: Vec<V> = (0..b.len() + 1).map(&edge).collect();
    for (i, &x) in a.iter().enumerate() {
        let mut left = edge(i + 1);
        let mut both = replace(&mut row[0], left);
        for (up, &y) in row[1..].iter_mut().zip(b) {
            left = cell(x, y, both, *up, left);
            both = replace(up, left);
        }
    }
    row[b.len()]
}

/// The same, with the terms that need no `left` in a pass of their own, which vectorises.
/// `from_above` gets the two items, then the diagonal and upper cells.
#[inline(always)]
fn in_two_passes<T: Copy, V: Copy>(
    a: &[T],
    b: &[T],
    edge: impl Fn(usize) -> V,
    from_above: impl Fn(T, T, V, V) -> V,
    with_left: impl Fn(V, V) -> V,
) -> V {
    let mut above: Vec<V> = (0..b.len() + 1).map(&edge).collect();
    let mut row = above.clone();
    for (i, &x) in a.iter().enumerate() {
        for ((cell, &y), (&both, &up)) in
            row[1..].iter_mut().zip(b).zip(above.iter().zip(&above[1..]))
        {
            *cell = from_above(x, y, both, up);
        }
        let mut left = edge(i + 1);
        row[0] = left;
        for cell in &mut row[1..] {
            left = with_left(*cell, left);
            *cell = left;
        }
        std::mem::swap(&mut above, &mut row);
    }
    above[b.len()]
}

#[inline(always)]
pub(crate) fn distance(a: &[u8], b: &[u8]) -> u32 {
    // Signed, as the baseline instructions compare only those.
    let from_above = |x, y, both: i32, up: i32| (both + i32::from(x != y)).min(up + 1);
    in_two_passes(a, b, |k| k as i32, from_above, |own, left| own.min(left + 1)).unsigned_abs()
}

#[inline(always)]
pub(crate) fn lcs(a: &[u8], b: &[u8]) -> u32 {
    rolled(a, b, |_| 0, |x, y, both, up, left| (both + u32::from(x == y)).max(up).max(left))
}

#[inline(always)]
pub(crate) fn alignment(a: &[u8], b: &[u8]) -> i32 {
    let from_above = |x, y, both: i32, up: i32| (both + if x == y { 3 } else { -1 }).max(up - 2);
    in_two_passes(a, b, |k| -2 * k as i32, from_above, |own, left| own.max(left - 2))
}

#[inline(always)]
pub(crate) fn warping(a: &[f32], b: &[f32]) -> f32 {
    // `f32::min` spends instructions on NaN.
    let less = |a: f32, b: f32| if a < b { a } else { b };
    let edge = |k| if k == 0 { 0.0 } else { f32::INFINITY };
    rolled(a, b, edge, |x, y, both, up, left| (x - y).abs() + less(less(both, up), left))
}

#[inline(always)]
pub(crate) fn with_swaps(a: &[u8], b: &[u8]) -> u32 {
    let mut rows = [(); 3].map(|()| (0..b.len() as u32 + 1).collect::<Vec<_>>());
    for (i, &x) in a.iter().enumerate() {
        rows.rotate_left(1);
        let [older, old, new] = rows.each_mut().map(|row| &mut row[..b.len() + 1]);
        let mut left = i as u32 + 1;
        new[0] = left;
        for (j, &y) in b.iter().enumerate() {
            let mut best = (old[j] + u32::from(x != y)).min(old[j + 1] + 1);
            if j > 0 && x == b[j - 1] && i > 0 && a[i - 1] == y {
                best = best.min(older[j - 1] + 1);
            }
            left = best.min(left + 1);
            new[j + 1] = left;
        }
    }
    rows[2][b.len()]
}

#[inline(always)]
pub(crate) fn cheapest(costs: &[Vec<u32>]) -> u32 {
    let mut row = vec![u32::MAX / 2; costs[0].len()];
    row[0] = 0;
    for line in costs {
        let mut left = u32::MAX / 2;
        for (up, cost) in row.iter_mut().zip(line) {
            // `cost + left.min(*up)` compiles to a branch, and takes three times as long.
            left = (cost + left).min(cost + *up);
            *up = left;
        }
    }
    row[row.len() - 1]
}

/// A change costs 3 and a gap 2, with `i` and `j` at most `w` apart.
#[inline(always)]
pub(crate) fn banded_letters(a: &[u8], b: &[u8], w: usize) -> u32 {
    let edge = |k: usize| if k > w { u32::MAX / 2 } else { 2 * k as u32 };
    let mut row: Vec<_> = (0..b.len() + 1).map(edge).collect();
    for (i, &x) in a.iter().enumerate() {
        let (first, end, mut left) = (i.saturating_sub(w), b.len().min(i + w + 1), edge(i + 1));
        let mut both = replace(&mut row[first], left);
        for (up, &y) in row[first + 1..end + 1].iter_mut().zip(&b[first..end]) {
            left = (both + 3 * u32::from(x != y)).min(*up + 2).min(left + 2);
            both = replace(up, left);
        }
    }
    row[b.len()]
}

/// Time warping, with `i` and `j` at most `w` apart.
#[inline(always)]
pub(crate) fn banded(a: &[f32], b: &[f32], w: usize) -> f32 {
    let less = |a: f32, b: f32| if a < b { a } else { b };
    let mut row = vec![f32::INFINITY; b.len() + 1];
    row[0] = 0.0;
    for (i, &x) in a.iter().enumerate() {
        let (first, end) = (i.saturating_sub(w), b.len().min(i + w + 1));
        let (mut both, mut left) = (replace(&mut row[first], f32::INFINITY), f32::INFINITY);
        for (up, &y) in row[first + 1..end + 1].iter_mut().zip(&b[first..end]) {
            left = (x - y).abs() + less(less(both, *up), left);
            both = replace(up, left);
        }
    }
    row[b.len()]
}

/// Against nothing, `len` letters make one gap.
#[inline(always)]
pub(crate) fn affine_edge(len: usize) -> (i32, i32, i32) {
    (if len == 0 { 0 } else { -10 - len as i32 }, i32::MIN / 2, i32::MIN / 2)
}

#[inline(always)]
pub(crate) fn affine(a: &[u8], b: &[u8]) -> i32 {
    let mut above: Vec<_> = (0..b.len() + 1).map(|j| affine_edge(j).0).collect();
    let (mut row, mut downs) = (above.clone(), vec![i32::MIN / 2; b.len()]);
    for (i, &x) in a.iter().enumerate() {
        // The terms that need no cell to the left have a pass of their own, which vectorises.
        let before = above.iter().zip(&above[1..]).zip(b);
        for ((cell, down), ((both, up), &y)) in row[1..].iter_mut().zip(&mut downs).zip(before) {
            *down = (up - 11).max(*down - 1);
            *cell = (both + if x == y { 2 } else { -3 }).max(*down);
        }
        // A gap is never worth closing and opening again, so each waits only for the gap before.
        row[0] = affine_edge(i + 1).0;
        let mut across = row[0] - 11;
        for cell in &mut row[1..] {
            (*cell, across) = (across.max(*cell), (across - 1).max(*cell - 11));
        }
        std::mem::swap(&mut above, &mut row);
    }
    above[b.len()]
}
