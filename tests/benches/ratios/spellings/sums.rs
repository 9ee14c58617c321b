//! Knapsacks, subset sums and coins.

use super::{Data, MODULUS, Parcel};

spellings! { |data|
    "knapsack of structs, from the last item" [n in 0..=n, room in 0..=room]
    fn f(items: &[Parcel], n: usize, room: usize) -> u64 {
        if n == 0 || room == 0 { return 0; }
        if items[n - 1].weight > room { return f(items, n - 1, room); }
        std::cmp::max(f(items, n - 1, room), items[n - 1].value + f(items, n - 1, room - items[n - 1].weight))
    } => (&data.parcels, 200, 5000);

    "knapsack over the fields of a struct" [i in 0..=all.parcels.len(), used in 0..=all.total / 2]
    fn f(all: &Data, i: usize, used: usize) -> u64 {
        if i == all.parcels.len() { return 0; }
        let mut best = f(all, i + 1, used);
        if used + all.parcels[i].weight <= all.total / 2 {
            best = best.max(f(all, i + 1, used + all.parcels[i].weight) + all.parcels[i].value);
        }
        best
    } => (data, 0, 0);

    "knapsack with `checked_sub` and a closure" [i in 0..=items.len(), room in 0..=room]
    fn f(items: &[Parcel], i: usize, room: usize) -> u64 {
        let Some(item) = items.get(i) else { return 0 };
        let taken = room.checked_sub(item.weight).map_or(0, |rest| item.value + f(items, i + 1, rest));
        taken.max(f(items, i + 1, room))
    } => (&data.parcels, 0, 5000);

    "knapsack with `i32` keys, down to -1" [i in 0..=i, room in 0..=room]
    fn f(items: &Vec<Parcel>, i: i32, room: i32) -> i64 {
        if room < 0 { return i64::MIN / 2; }
        if i < 0 { return 0; }
        let item = items[i as usize];
        f(items, i - 1, room).max(item.value as i64 + f(items, i - 1, room - item.weight as i32))
    } => (&data.parcels, 199, 5000);

    "knapsack with `0..len`" [i in 0..items.len(), room in 0..=room]
    fn f(items: &[Parcel], i: usize, room: usize) -> u64 {
        if i == items.len() { return 0; }
        let Parcel { weight, value } = items[i];
        if weight <= room { f(items, i + 1, room).max(value + f(items, i + 1, room - weight)) } else { f(items, i + 1, room) }
    } => (&data.parcels, 0, 5000);

    "knapsack of exact weight, with an `Option`" [i in 0..=items.len(), room in 0..=room]
    fn f(items: &[Parcel], i: usize, room: usize) -> Option<u64> {
        if i == items.len() { return (room == 0).then_some(0); }
        let skip = f(items, i + 1, room);
        if items[i].weight > room { return skip; }
        skip.max(f(items, i + 1, room - items[i].weight).map(|rest| rest + items[i].value))
    } => (&data.parcels, 0, 5000);

    "knapsack with a limit on the count" [i in 0..=items.len(), left in 0..=left, room in 0..=room]
    fn f(items: &[Parcel], i: usize, left: usize, room: usize) -> u64 {
        if i == items.len() || left == 0 { return 0; }
        let skip = f(items, i + 1, left, room);
        if items[i].weight > room { skip } else { skip.max(items[i].value + f(items, i + 1, left - 1, room - items[i].weight)) }
    } => (&data.parcels, 0, 12, 500);

    "knapsack with up to three of each" [i in 0..=items.len(), room in 0..=room]
    fn f(items: &[Parcel], i: usize, room: usize) -> u64 {
        let Some(&Parcel { weight, value }) = items.get(i) else { return 0 };
        (0..=3).filter(|k| k * weight <= room).map(|k| k as u64 * value + f(items, i + 1, room - k * weight)).max().unwrap()
    } => (&data.parcels, 0, 5000);

    "subset sum as a `bool`" [i in 0..=a.len(), goal in 0..=goal]
    fn f(a: &[usize], i: usize, goal: usize) -> bool {
        if i == a.len() { return goal == 0; }
        f(a, i + 1, goal) | (2 * a[i] <= goal && f(a, i + 1, goal - 2 * a[i]))
    } => (&data.weights, 0, 10_001);

    "subset sums upwards, past the goal" [i in 0..=a.len(), sum in 0..=goal]
    fn f(a: &[usize], goal: usize, i: usize, sum: usize) -> u64 {
        if sum > goal { return 0; }
        if i == a.len() { return u64::from(sum == goal); }
        (f(a, goal, i + 1, sum) + f(a, goal, i + 1, sum + a[i])) % MODULUS
    } => (&data.weights, 5000, 0, 0);

    "subset sums upwards, unguarded" [i in 0..=a.len(), sum in 0..=total]
    fn f(a: &[usize], total: usize, i: usize, sum: usize) -> usize {
        if i == a.len() { return total.abs_diff(2 * sum); }
        f(a, total, i + 1, sum).min(f(a, total, i + 1, sum + a[i]))
    } => (&data.weights, data.total, 0, 0);

    "signed differences" [i in 0..=a.len(), d in -total..=total]
    fn f(a: &[i64], total: i64, i: usize, d: i64) -> u64 {
        if i == a.len() { return u64::from(d == 0); }
        (f(a, total, i + 1, d + a[i]) + f(a, total, i + 1, d - a[i]) + f(a, total, i + 1, d)) % MODULUS
    } => (&data.signed, data.total as i64, 0, 0);

    "subsets by their remainder" [i in 0..=a.len(), rest in 0..m]
    fn f(a: &[usize], m: usize, i: usize, rest: usize) -> u64 {
        if i == a.len() { return u64::from(rest == 0); }
        (f(a, m, i + 1, rest) + f(a, m, i + 1, (rest * 2 + a[i]) % m)) % MODULUS
    } => (&data.weights, 5003, 0, 0);

    "coins, overdrawn" [i in 0..=coins.len(), amount in 0..=amount]
    fn f(coins: &[usize], i: usize, amount: i64) -> u64 {
        if amount == 0 { return 1; }
        if amount < 0 || i == coins.len() { return 0; }
        (f(coins, i + 1, amount) + f(coins, i, amount - coins[i] as i64)) % MODULUS
    } => (&data.coins, 0, 100_000);

    "coins in a `for` loop" [amount in 0..=amount]
    fn f(coins: &[usize], amount: usize) -> u32 {
        let mut fewest = if amount == 0 { 0 } else { u32::MAX / 2 };
        for &coin in coins {
            if coin <= amount { fewest = fewest.min(1 + f(coins, amount - coin)); }
        }
        fewest
    } => (&data.coins, 300_000);

    "coins in a chain, overdrawn" [amount in 0..=amount]
    fn f(coins: &[usize], amount: i64) -> u64 {
        match amount {
            ..0 => 0,
            0 => 1,
            _ => coins.iter().map(|&coin| f(coins, amount - coin as i64)).sum::<u64>() % MODULUS,
        }
    } => (&data.coins, 300_000);

    "dice, in a closure, overdrawn" [dice in 0..=dice, sum in 0..=sum]
    fn f(dice: i32, sum: i32) -> u64 {
        if sum < 0 { return 0; }
        if dice == 0 { return u64::from(sum == 0); }
        (1..=6).map(|face| f(dice - 1, sum - face)).sum::<u64>() % MODULUS
    } => (600, 1500);

    "partitions of a number" [n in 0..=n, most in 1..=most]
    fn f(n: usize, most: usize) -> u64 {
        if n == 0 { 1 } else if most == 0 { 0 } else if most > n { f(n, most - 1) } else { (f(n, most - 1) + f(n - most, most)) % MODULUS }
    } => (1500, 1500);
}
