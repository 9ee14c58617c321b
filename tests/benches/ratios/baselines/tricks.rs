//! The tricks that take an inner loop away.

use std::collections::VecDeque;

use crate::inputs::MODULUS;

/// Prefix sums that are reduced as they grow, as the textbook's body reduces its own.
pub(crate) fn shares_reducing(most: &[usize], total: usize) -> u32 {
    let (mut row, mut sums) = (vec![0; total + 1], vec![0; total + 2]);
    row[0] = 1;
    for &most in most {
        let mut sum = 0;
        for (place, ways) in sums[1..].iter_mut().zip(&row) {
            sum = (sum + ways) % MODULUS;
            *place = sum;
        }
        let (near, far) = row.split_at_mut(most.min(total));
        near.copy_from_slice(&sums[1..=near.len()]);
        for ((ways, high), low) in far.iter_mut().zip(&sums[near.len() + 1..]).zip(&sums) {
            let difference = high.wrapping_sub(*low);
            *ways = difference.min(difference.wrapping_add(MODULUS));
        }
    }
    row[total]
}

/// Prefix sums in a wider type, with one `%` for each cell.
pub(crate) fn shares_widely(most: &[usize], total: usize) -> u64 {
    let (mut row, mut next) = (vec![0; total + 1], vec![0; total + 1]);
    row[0] = 1;
    for &most in most {
        let mut sum = 0;
        for (left, ways) in next.iter_mut().enumerate() {
            sum += row[left];
            if left > most {
                sum -= row[left - most - 1];
            }
            *ways = sum % u64::from(MODULUS);
        }
        std::mem::swap(&mut row, &mut next);
    }
    row[total]
}

pub(crate) fn hops(tolls: &[u64], reach: usize) -> u64 {
    let (mut queue, mut cost) = (VecDeque::from([(0, tolls[0])]), tolls[0]);
    for (to, toll) in tolls.iter().enumerate().skip(1) {
        if queue[0].0 + reach < to {
            queue.pop_front();
        }
        cost = queue[0].1 + toll;
        while queue.back().is_some_and(|last| last.1 >= cost) {
            queue.pop_back();
        }
        queue.push_back((to, cost));
    }
    cost
}

/// Divide and conquer. The last layer needs only its last cell.
pub(crate) fn split(sums: &[u64], parts: usize) -> u64 {
    fn least(sums: &[u64], row: &[u64], end: usize, starts: (usize, usize)) -> (u64, usize) {
        let (mut best, starts) = ((u64::MAX, 0), starts.0..starts.1.min(end) + 1);
        for (start, (before, sum)) in
            starts.clone().zip(row[starts.clone()].iter().zip(&sums[starts]))
        {
            let cost = before + (sums[end] - sum).pow(2);
            if cost < best.0 {
                best = (cost, start);
            }
        }
        best
    }
    fn fill(
        sums: &[u64],
        row: &[u64],
        next: &mut [u64],
        ends: (usize, usize),
        starts: (usize, usize),
    ) {
        if ends.0 < ends.1 {
            let middle = ends.0.midpoint(ends.1);
            let start;
            (next[middle], start) = least(sums, row, middle, starts);
            fill(sums, row, next, (ends.0, middle), (starts.0, start));
            fill(sums, row, next, (middle + 1, ends.1), (start, starts.1));
        }
    }
    let mut row: Vec<_> = sums.iter().map(|sum| sum * sum).collect();
    let (mut next, last) = (row.clone(), sums.len() - 1);
    for _ in 2..parts {
        fill(sums, &row, &mut next, (0, last + 1), (0, last));
        std::mem::swap(&mut row, &mut next);
    }
    least(sums, &row, last, (0, last)).0
}

/// The lower envelope of lines whose slopes fall, asked at points that rise.
pub(crate) fn leaps(heights: &[i64], fee: i64) -> i64 {
    let (mut hull, mut front, mut cost) = (Vec::<(i64, i64)>::with_capacity(heights.len()), 0, 0);
    for (to, &x) in heights.iter().enumerate() {
        let at = |line: (i64, i64)| line.0 * x + line.1;
        while front + 1 < hull.len() && at(hull[front]) >= at(hull[front + 1]) {
            front += 1;
        }
        if to > 0 {
            cost = at(hull[front]) + x * x + fee;
        }
        let new = (-2 * x, cost + x * x);
        while let [.., a, b] = hull[front..] {
            let wide = i128::from;
            if wide(new.1 - a.1) * wide(a.0 - b.0) > wide(b.1 - a.1) * wide(a.0 - new.0) {
                break;
            }
            hull.pop();
        }
        hull.push(new);
    }
    cost
}
