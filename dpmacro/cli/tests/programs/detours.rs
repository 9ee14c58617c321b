//! Ordinary recursions with cells that a fast path cannot serve. Prints for each whether it was still swept.

use std::cell::Cell;

use memo_dp::memo_dp;

thread_local! {
    static DEPTH: Cell<(usize, usize)> = Cell::new((0, 0));
}

/// One run of a body.
struct Run;

fn run() -> Run {
    let (now, most) = DEPTH.get();
    DEPTH.set((now + 1, most.max(now + 1)));
    Run
}

impl Drop for Run {
    fn drop(&mut self) {
        DEPTH.set((DEPTH.get().0 - 1, DEPTH.get().1));
    }
}

/// The last cell of each row reads past the range, and no call reaches it.
#[memo_dp(i in 0..=n, heads in 0..=n, bottom_up)]
fn tosses(n: usize, i: usize, heads: usize) -> u64 {
    let _run = run();
    if i == n { u64::from(heads == 2) } else { tosses(n, i + 1, heads) + tosses(n, i + 1, heads + 1) }
}

/// Calls in their own layer, of which many go below zero.
#[memo_dp(i in 0..=coins.len(), sum in 0..=sum, bottom_up)]
fn change(coins: &[i64], i: usize, sum: i64) -> u64 {
    let _run = run();
    if sum < 0 || i == coins.len() {
        return u64::from(sum == 0);
    }
    change(coins, i + 1, sum) + change(coins, i, sum - coins[i])
}

/// The chain is empty for the first cells of the range.
#[memo_dp(to in 0..=to, bottom_up)]
fn leaps(first: usize, to: usize) -> usize {
    let (_run, fee) = (run(), first);
    if to == first {
        return 0;
    }
    memo_dp::monotone!((first..to).map(|k| leaps(first, k) + (to - k).pow(2) + fee - 4).min()).unwrap()
}

/// Its ranges are sized for a larger input.
#[memo_dp(i in 0..=2000, j in 0..=2000, bottom_up)]
fn common(a: &[u8], i: usize, j: usize) -> u64 {
    let _run = run();
    if i == 0 || j == 0 {
        return 0;
    }
    common(a, i - 1, j).max(common(a, i, j - 1)).max(common(a, i - 1, j - 1) + u64::from(a[i - 1] == a[j - 1]))
}

/// Both ends of every row read past the range, from a closure, and one base case is too slow to run in line.
#[memo_dp(i in 0..=n, place in 0..width, bottom_up)]
fn walks(n: usize, width: i64, i: usize, place: i64) -> u64 {
    let _run = run();
    if !(0..width).contains(&place) || i == n {
        return u64::from((0..width).any(|inside| inside == place));
    }
    [-1, 1].iter().map(|step| walks(n, width, i + 1, place + step)).max().unwrap() + 1
}

/// Top-down, each of them nests a thousand deep.
fn course(is_right: bool) -> &'static str {
    assert!(is_right);
    if DEPTH.take().1 < 500 { "swept" } else { "top-down" }
}

fn main() {
    let tosses = course(tosses(1000, 0, 0) == 1000 * 999 / 2);
    let change = course(change(&[1, 3000], 0, 4000) == 2);
    let leaps = course(leaps(4, 1004) == 1000);
    let walks = course(walks(1000, 10, 0, 0) == 1001 && walks(1000, 600, 0, 0) == 1001);
    println!("{} {} {} {} {}", tosses, change, leaps, walks, course(common(&[7; 1000], 1000, 900) == 900));
}
