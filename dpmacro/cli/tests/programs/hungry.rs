//! Does each kind of work that its arguments name.

use std::hint::black_box;

use memo_dp::memo_dp;

#[memo_dp(n in 0..=n)]
fn deep(n: usize) -> usize {
    (n.saturating_sub(6)..n).rev().map(deep).max().map_or(0, |below| below + 1)
}

/// Its table takes 151 MiB.
#[memo_dp(i in 0..4400, j in 0..4000)]
fn table(i: usize, j: usize) -> u64 {
    if i == 0 || j == 0 { 1 } else { table(i - 1, j) + table(i, j - 1) }
}

#[memo_dp(v in 0..below.len())]
fn size(below: &[Vec<usize>], v: usize) -> usize {
    1 + below[v].iter().map(|&child| size(below, child)).sum::<usize>()
}

#[memo_dp]
fn endless(n: usize) -> usize {
    let room = black_box([n; 1000]);
    endless(n + 1) + black_box(&room)[9]
}

fn plain(n: usize) -> usize {
    if n == 0 { 0 } else { black_box(plain(n - 1)) + 1 }
}

#[memo_dp]
fn helper(n: usize) -> usize {
    if n == 0 { plain(2_000_000) } else { helper(n - 1) }
}

fn main() {
    for work in std::env::args().skip(1) {
        let result = match work.as_str() {
            "deep" => deep(1_000_000),
            "table" => table(3999, 1) as usize,
            "endless" => endless(0),
            "plain" => plain(2_000_000),
            "helper" => helper(3),
            _ => {
                let mut below = vec![Vec::new(); 200_000];
                (1..200_000).for_each(|v| below[(v - 1) / 2].push(v));
                size(&below, 0)
            }
        };
        println!("{result}");
    }
}
