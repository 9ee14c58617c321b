//! One long key, perhaps with a small one beside it.

use super::MODULUS;

spellings! { |data|
    "houses, two past the end" [i in 0..a.len()]
    fn f(a: &[i64], i: usize) -> i64 {
        if i >= a.len() { 0 } else { f(a, i + 1).max(a[i] + f(a, i + 2)) }
    } => (&data.long, 0);

    "stairs, below zero" [n in 1..=n]
    fn f(n: i64) -> u64 {
        if n <= 0 { u64::from(n == 0) } else { (f(n - 1) + f(n - 2) + f(n - 3)) % MODULUS }
    } => (1_000_000);

    "a frog with a variable reach" [i in 0..a.len()]
    fn f(a: &[i64], reach: usize, i: usize) -> i64 {
        (i + 1..a.len().min(i + reach + 1)).map(|to| (a[i] - a[to]).abs() + f(a, reach, to)).min().unwrap_or(0)
    } => (&data.long[..200_000], 30, 0);

    "trading, with a pause" [day in 0..=prices.len()]
    fn f(prices: &[i64], day: usize, holding: bool) -> i64 {
        if day >= prices.len() { return 0; }
        let deal = if holding { prices[day] + f(prices, day + 2, false) } else { f(prices, day + 1, true) - prices[day] };
        deal.max(f(prices, day + 1, holding))
    } => (&data.long, 0, false);

    "no colour twice running" [i in 0..=costs.len() / 3, last in 0..=3]
    fn f(costs: &[i64], i: usize, last: usize) -> i64 {
        if i == costs.len() / 3 { return 0; }
        (0..3).filter(|&colour| colour != last).map(|colour| costs[3 * i + colour] + f(costs, i + 1, colour)).min().unwrap()
    } => (&data.long, 0, 3);

    "digits under a bound" [at in 0..=digits.len(), rest in 0..97]
    fn f(digits: &[u8], at: usize, rest: usize, is_tight: bool) -> u64 {
        let Some(&digit) = digits.get(at) else { return u64::from(rest == 0) };
        let most = if is_tight { usize::from(digit % 10) } else { 9 };
        (0..=most).map(|d| f(digits, at + 1, (rest + d) % 97, is_tight && d == most)).sum::<u64>() % MODULUS
    } => (&data.a, 0, 0, true);
}
