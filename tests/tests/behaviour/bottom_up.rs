//! Every schedule against the plain recursion, at every instruction level.

use memo_dp::__private::limit_level;
use memo_dp::memo_dp;
use memo_dp_tests::{counted, panic_text, ran, twins};
use proptest::prelude::*;

use crate::{FIB_60, seeded};

twins! {
    #[memo_dp(i in 0..=items.len(), room in 0..=limit, bottom_up, handle = knapsack_table)]
    pub fn knapsack(items: &[(usize, u64)], limit: usize, i: usize, room: usize) -> u64 {
        ran();
        let Some(&(weight, value)) = items.get(i) else { return limit as u64 };
        let skip = knapsack(items, limit, i + 1, room);
        if weight > room { skip } else { skip.max(value + knapsack(items, limit, i + 1, room - weight)) }
    }

    #[memo_dp(i in 0..=coins.len(), amount in 0..=amount, bottom_up)]
    pub fn change(coins: &[u32], amount: u32, i: usize) -> Vec<u32> {
        ran();
        let Some(&coin) = coins.get(i) else { return vec![1; amount as usize] };
        let without = change(coins, amount, i + 1);
        if coin > amount { return without; }
        let with = [vec![coin], change(coins, amount - coin, i)].concat();
        if with.len() < without.len() { with } else { without }
    }

    #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = swaps_table)]
    pub fn swaps(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
        ran();
        if i == 0 || j == 0 { return (i + j) as u32; }
        let best = (swaps(a, b, i - 1, j - 1) + u32::from(a[i - 1] != b[j - 1])).min(swaps(a, b, i - 1, j) + 1).min(swaps(a, b, i, j - 1) + 1);
        if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] { best.min(swaps(a, b, i - 2, j - 2) + 1) } else { best }
    }

    #[memo_dp(i in 0..a.len(), j in 0..b.len(), bottom_up)]
    pub fn common(a: &[u8], b: &[u8], i: usize, j: usize) -> String {
        ran();
        if i == a.len() || j == b.len() { return String::new(); }
        if a[i] == b[j] { return format!("{}{}", a[i] as char, common(a, b, i + 1, j + 1)); }
        std::cmp::max_by_key(common(a, b, i + 1, j), common(a, b, i, j + 1), String::len)
    }

    #[memo_dp(row in ends[0]..=ends[1], x in ends[2]..ends[3], bottom_up)]
    pub fn spread(ends: [i16; 4], row: i16, x: i16) -> i64 {
        ran();
        if row <= -3 { return i64::from(x * 3 + ends[0]); }
        spread(ends, row - 1, x - 1) - spread(ends, row - 2, x + 2) * 2
    }

    #[memo_dp(l in 0..=sizes.len(), r in |l| l..=sizes.len(), bottom_up)]
    pub fn merge(sizes: &[u64], l: usize, r: usize) -> u64 {
        ran();
        let splits = (l + 1..r).map(|k| merge(sizes, l, k) + merge(sizes, k, r));
        splits.min().map_or(0, |best| best + sizes[l..r].iter().sum::<u64>())
    }

    #[memo_dp(l in 0..=text.len(), r in |l| l..=text.len(), bottom_up)]
    pub fn pairs(text: &[u8], l: usize, r: usize) -> u32 {
        ran();
        let mates = (l + 1..r).filter(|&k| text[k] == text[l]);
        let paired = mates.map(|k| 1 + pairs(text, l + 1, k) + pairs(text, k + 1, r)).max();
        if l == r { 0 } else { paired.unwrap_or(0).max(pairs(text, l + 1, r)) }
    }

    #[memo_dp(n in 0..=n, k in |n| 0..=n, bottom_up)]
    pub fn choose(n: usize, k: usize) -> u64 {
        ran();
        if k == 0 || k == n { 1 } else { choose(n - 1, k - 1) + choose(n - 1, k) }
    }

    #[memo_dp(seen in 0..1 << n, at in 0..n, bottom_up)]
    pub fn tour(n: usize, at: usize, seen: usize) -> usize {
        ran();
        let unseen = (0..n).filter(|next| seen >> next & 1 == 0);
        unseen.map(|next| (at * 7 + next * next) % 11 + tour(n, next, seen | 1 << next)).min().unwrap_or(at)
    }

    #[memo_dp(day in 0..=prices.len(), left in 0..=left, bottom_up)]
    pub fn trade(prices: &[i64], day: usize, left: usize, holding: bool) -> i64 {
        ran();
        let Some(&price) = prices.get(day) else { return 0 };
        let wait = trade(prices, day + 1, left, holding);
        match (holding, left) {
            (true, _) => wait.max(price + trade(prices, day + 1, left, false)),
            (false, 0) => wait,
            (false, _) => wait.max(trade(prices, day + 1, left - 1, true) - price),
        }
    }

    #[memo_dp(n in from..=to, bottom_up)]
    pub fn lagged(from: i32, to: i32, n: i32) -> i64 {
        ran();
        if n < 3 { i64::from(n + from - to) } else { lagged(from, to, n - 3) - lagged(from, to, n - 11) }
    }

    // The plan takes each step for an increase, and is wrong wherever one is negative.
    #[memo_dp(at in 0..steps.len() as i64, bottom_up)]
    pub fn against(steps: &[i64], at: i64) -> i64 {
        ran();
        match steps.get(at as usize) {
            Some(&step) if step != 0 && steps.get((at + step) as usize).is_none_or(|next| next.abs() < step.abs()) => at + against(steps, at + step),
            _ => 1,
        }
    }

    #[memo_dp(i in 0..=shifts.len(), x in -4..=4, bottom_up)]
    pub fn drift(shifts: &[i32], i: usize, x: i32) -> i32 {
        ran();
        shifts.get(i).map_or(x, |shift| drift(shifts, i + 1, x + shift) - drift(shifts, i + 1, x) / 2)
    }
}

/// Checks `ours` at each level, and that the body ran at most `most` times.
#[track_caller]
fn agrees<R: PartialEq + std::fmt::Debug>(expected: &R, most: usize, ours: impl Fn() -> R) {
    for level in 0..=2 {
        limit_level(level);
        let (found, runs) = counted(&ours);
        assert_eq!(&found, expected, "at level {level}");
        assert!(runs <= most, "{runs} runs, of at most {most}");
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn layers(items in prop::collection::vec((0..9usize, 0..50u64), 0..9), limit in 0..40usize, i in 0..10usize, room in 0..44usize) {
        let (expected, cells) = (plain::knapsack(&items, limit, i, room), (items.len() + 1) * (limit + 1));
        let most = if i <= items.len() && room <= limit { cells } else { cells + 440 };
        agrees(&expected, most, || memoized::knapsack(&items, limit, i, room));
        agrees(&expected, most, || memoized::knapsack_table(&items, limit, 0, 0).get(i, room));
    }

    #[test]
    fn a_layer_that_reads_itself(coins in prop::collection::vec(2..9u32, 0..4), amount in 0..24u32) {
        let cells = (coins.len() + 1) * (amount as usize + 1);
        agrees(&plain::change(&coins, amount, 0), cells, || memoized::change(&coins, amount, 0));
    }

    #[test]
    fn diagonals(a in "[ab]{0,7}", b in "[ab]{0,7}", i in 0..8usize, j in 0..8usize) {
        let (a, b) = (a.as_bytes(), b.as_bytes());
        let (i, j, cells) = (i.min(a.len()), j.min(b.len()), (a.len() + 1) * (b.len() + 1));
        agrees(&plain::swaps(a, b, i, j), cells, || memoized::swaps(a, b, i, j));
        agrees(&plain::common(a, b, i, j), cells, || memoized::common(a, b, i, j));
    }

    /// Long enough for the vector loops; the handle sweeps rows instead.
    #[test]
    fn long_diagonals(a in "[abc]{0,90}", b in "[abc]{0,90}") {
        let (a, b) = (a.as_bytes(), b.as_bytes());
        let by_rows = memoized::swaps_table(a, b, a.len(), b.len()).value();
        agrees(&by_rows, (a.len() + 1) * (b.len() + 1), || memoized::swaps(a, b, a.len(), b.len()));
    }

    #[test]
    fn rows_with_offsets_both_ways(ends in prop::array::uniform4(-6..7i16), row in -4..6i16, x in -6..6i16) {
        agrees(&plain::spread(ends, row, x), 700, || memoized::spread(ends, row, x));
    }

    #[test]
    fn triangles(sizes in prop::collection::vec(1..4u64, 0..9), l in 0..3usize) {
        let (n, l) = (sizes.len(), l.min(sizes.len()));
        let (text, cells): (Vec<_>, _) = (sizes.iter().map(|&size| size as u8).collect(), (n + 1) * (n + 2) / 2);
        agrees(&plain::merge(&sizes, l, n), cells, || memoized::merge(&sizes, l, n));
        agrees(&plain::pairs(&text, l, n), cells, || memoized::pairs(&text, l, n));
        agrees(&plain::choose(n, l), cells, || memoized::choose(n, l));
    }

    #[test]
    fn masks_and_three_keys(prices in prop::collection::vec(0..30i64, 1..7), left in 0..3usize) {
        let n = prices.len();
        agrees(&plain::tour(n, 0, 1), n << n, || memoized::tour(n, 0, 1));
        agrees(&plain::trade(&prices, 0, left, false), (n + 1) * (left + 1) * 2, || memoized::trade(&prices, 0, left, false));
    }

    #[test]
    fn a_window(from in -5..20i32, to in -5..45i32, n in -5..50i32) {
        agrees(&plain::lagged(from, to, n), 120, || memoized::lagged(from, to, n));
    }

    #[test]
    fn reads_that_the_plan_cannot_serve(steps in prop::collection::vec(-3..4i32, 0..9), at in 0..9i64) {
        let wide: Vec<_> = steps.iter().map(|&step| i64::from(step)).collect();
        agrees(&plain::against(&wide, at), 20, || memoized::against(&wide, at));
        agrees(&plain::drift(&steps, 0, 0), 600, || memoized::drift(&steps, 0, 0));
    }
}

#[test]
fn each_key_is_evaluated_once() {
    #[memo_dp(n in 0..=70, bottom_up)]
    fn fib(n: u8) -> u64 {
        ran();
        if n < 2 { n.into() } else { fib(n - 1) + fib(n - 2) }
    }
    #[memo_dp(n in 0..=70, bottom_up, keep)]
    fn kept(n: u8) -> u64 {
        ran();
        if n < 2 { n.into() } else { kept(n - 1) + kept(n - 2) }
    }
    assert_eq!(counted(|| fib(60)), (FIB_60, 61));
    assert_eq!(counted(|| (kept(10), kept(60))), ((55, FIB_60), 71));
}

#[test]
fn a_key_in_no_order_is_solved_in_place() {
    #[memo_dp(v in 0..next.len(), bottom_up)]
    fn depth(next: &[Option<usize>], v: usize) -> usize {
        ran();
        next[v].map_or(0, |u| depth(next, next.len() - 1 - u) + 1)
    }
    assert_eq!(counted(|| depth(&[Some(0), None, Some(2), Some(1)], 0)), (3, 4));
}

#[test]
fn a_stencil_at_the_limits_serves_every_offset() {
    macro_rules! twelve_offsets {
        ($name:ident: $($mode:tt)*) => {
            #[memo_dp(i in 0..=i, j in 0..=j, $($mode)*)]
            fn $name(i: usize, j: usize) -> u32 {
                ran();
                if i < 4 || j < 4 { return (i * 31 + j) as u32; }
                [
                    $name(i, j - 1), $name(i, j - 4), $name(i - 1, j), $name(i - 1, j - 2),
                    $name(i - 2, j - 1), $name(i - 2, j - 3), $name(i - 3, j), $name(i - 3, j - 3),
                    $name(i - 4, j), $name(i - 4, j - 1), $name(i - 4, j - 2), $name(i - 4, j - 4),
                ].into_iter().fold(0, |all: u32, one| all.wrapping_mul(3) ^ one)
            }
        };
    }
    twelve_offsets!(swept: bottom_up);
    twelve_offsets!(top_down:);
    agrees(&top_down(30, 40), 31 * 41, || swept(30, 40));
}

#[test]
fn failures_are_still_reported() {
    #[memo_dp(i in 0..=coins.len(), amount in 0..=amount, bottom_up, handle = table)]
    fn ways(coins: &[u32], i: usize, amount: u32) -> u32 {
        let Some(&coin) = coins.get(i) else { return u32::from(amount == 0) };
        ways(coins, i + 1, amount) + if coin <= amount { ways(coins, i, amount - coin) } else { 0 }
    }
    #[memo_dp(n in 1..=n, bottom_up, strict)]
    fn strict(n: u32) -> u32 {
        if n == 0 { 0 } else { strict(n - 1) }
    }
    let cycle = &*format!("cycle in ways: i = 0, amount = 5 -> i = 0, amount = 5{}", crate::ADVICE);
    assert_eq!(panic_text(|| ways(&[0, 1], 0, 5)), cycle);
    let table = table(&[0, 1], 0, 5);
    assert_eq!((table.try_value().unwrap_err().to_string().as_str(), table.get(1, 5)), (cycle, 1));
    assert!(
        panic_text(|| strict(5)).starts_with("key out of range in strict: n = 0 is outside 1..=5")
    );
}
