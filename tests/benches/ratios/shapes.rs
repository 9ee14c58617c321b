//! `bottom_up` on shapes and spellings that a schedule could easily miss.

use std::hint::black_box;

use memo_dp::memo_dp;
use memo_dp_tests::Random;

use crate::baselines::{grids, intervals};
use crate::harness::{Bench, sweep_row};
use crate::inputs::{MODULUS, bases, prefix_sums, sizes, texts};

#[memo_dp(i in 0..=a.len(), sum in 0..=total, bottom_up)]
pub(crate) fn upwards(a: &[usize], total: usize, i: usize, sum: usize) -> u32 {
    if i == a.len() {
        return u32::from(sum == total / 2);
    }
    (upwards(a, total, i + 1, sum) + upwards(a, total, i + 1, sum + a[i])) % MODULUS
}

#[memo_dp(i in 0..=a.len(), sum in 0..=total, bottom_up)]
fn upwards_guarded(a: &[usize], total: usize, i: usize, sum: usize) -> u32 {
    if i == a.len() {
        return u32::from(sum == total / 2);
    }
    let skip = upwards_guarded(a, total, i + 1, sum);
    if sum + a[i] > total {
        skip
    } else {
        (skip + upwards_guarded(a, total, i + 1, sum + a[i])) % MODULUS
    }
}

#[memo_dp(i in 0..=shelf.len(), x in 0..=x, bottom_up)]
fn pages(shelf: &[(usize, u32)], i: usize, x: usize) -> u32 {
    let Some(&(price, count)) = shelf.get(i) else { return 0 };
    let skip = pages(shelf, i + 1, x);
    if price > x { skip } else { skip.max(count + pages(shelf, i + 1, x - price)) }
}

#[memo_dp(i in 0..=shelf.len(), x in 0..=x, bottom_up)]
fn pages_indexed(shelf: &[(usize, u32)], i: usize, x: usize) -> u32 {
    if i == shelf.len() {
        return 0;
    }
    let skip = pages_indexed(shelf, i + 1, x);
    if shelf[i].0 > x {
        skip
    } else {
        skip.max(shelf[i].1 + pages_indexed(shelf, i + 1, x - shelf[i].0))
    }
}

#[memo_dp(i in 0..=i, x in 0..=x, bottom_up)]
fn pages_apart(prices: &[usize], counts: &[u32], i: usize, x: usize) -> u32 {
    if i == 0 {
        0
    } else if prices[i - 1] <= x {
        let take = counts[i - 1] + pages_apart(prices, counts, i - 1, x - prices[i - 1]);
        take.max(pages_apart(prices, counts, i - 1, x))
    } else {
        pages_apart(prices, counts, i - 1, x)
    }
}

macro_rules! lcs {
    ($($name:ident $result:ty;)*) => {$(
        #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
        fn $name(a: &[u8], b: &[u8], i: usize, j: usize) -> $result {
            if i == 0 || j == 0 {
                0
            } else if a[i - 1] == b[j - 1] {
                $name(a, b, i - 1, j - 1) + 1
            } else {
                $name(a, b, i - 1, j).max($name(a, b, i, j - 1))
            }
        }
    )*};
}

lcs!(lcs u32; lcs_16 u16; lcs_8 u8;);

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn lcs_by_helper(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    if i == 0 || j == 0 {
        return 0;
    }
    let go = |i, j| lcs_by_helper(a, b, i, j);
    if a[i - 1] == b[j - 1] { go(i - 1, j - 1) + 1 } else { go(i - 1, j).max(go(i, j - 1)) }
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn lcs_by_match(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    match (i, j) {
        (0, _) | (_, 0) => 0,
        (i, j) if a[i - 1] == b[j - 1] => lcs_by_match(a, b, i - 1, j - 1) + 1,
        (i, j) => lcs_by_match(a, b, i - 1, j).max(lcs_by_match(a, b, i, j - 1)),
    }
}

#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up)]
fn overdrawn(items: &[(i64, i64)], i: usize, room: i64) -> i64 {
    if room < 0 {
        return i64::MIN / 2;
    }
    if i == items.len() {
        return 0;
    }
    overdrawn(items, i + 1, room).max(items[i].1 + overdrawn(items, i + 1, room - items[i].0))
}

#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up)]
fn never_overdrawn(items: &[(i64, i64)], i: usize, room: i64) -> i64 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let skip = never_overdrawn(items, i + 1, room);
    if weight > room {
        skip
    } else {
        skip.max(value + never_overdrawn(items, i + 1, room - weight))
    }
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn narrow_distance(a: &[u8], b: &[u8], i: usize, j: usize) -> u16 {
    if i == 0 || j == 0 {
        return (i + j) as u16;
    }
    let replace = narrow_distance(a, b, i - 1, j - 1) + u16::from(a[i - 1] != b[j - 1]);
    replace.min(narrow_distance(a, b, i - 1, j) + 1).min(narrow_distance(a, b, i, j - 1) + 1)
}

#[memo_dp(i in 0..=a.len(), j in |i| i.saturating_sub(w)..=(i + w).min(b.len()), bottom_up)]
fn banded_letters(a: &[u8], b: &[u8], w: usize, i: usize, j: usize) -> u32 {
    if i > j + w || j > i + w {
        return u32::MAX / 2;
    }
    if i == 0 || j == 0 {
        return 2 * (i + j) as u32;
    }
    let change = banded_letters(a, b, w, i - 1, j - 1) + 3 * u32::from(a[i - 1] != b[j - 1]);
    change.min(banded_letters(a, b, w, i - 1, j) + 2).min(banded_letters(a, b, w, i, j - 1) + 2)
}

/// Each word has the place that it leads to, a cost, and its typos.
#[memo_dp(at in 0..words.len(), typos in 0..=typos, bottom_up)]
fn lattice(words: &[Vec<(usize, u32, usize)>], at: usize, typos: usize) -> u32 {
    let allowed = words[at].iter().filter(|word| word.2 <= typos);
    allowed.map(|&(to, cost, used)| cost + lattice(words, to, typos - used)).min().unwrap_or(0)
}

#[memo_dp(i in 0..=a.len(), j in |i| i.saturating_sub(w)..=(i + w).min(b.len()), bottom_up)]
fn banded(a: &[f32], b: &[f32], w: usize, i: usize, j: usize) -> f32 {
    if i == 0 && j == 0 {
        return 0.0;
    }
    if i == 0 || j == 0 || i.abs_diff(j) > w {
        return f32::INFINITY;
    }
    let nearest = banded(a, b, w, i - 1, j).min(banded(a, b, w, i, j - 1));
    (a[i - 1] - b[j - 1]).abs() + nearest.min(banded(a, b, w, i - 1, j - 1))
}

/// The best score, and the best that end in a gap down or across.
#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn affine(a: &[u8], b: &[u8], i: usize, j: usize) -> (i32, i32, i32) {
    if i == 0 || j == 0 {
        return grids::affine_edge(i + j);
    }
    let (up, left) = (affine(a, b, i - 1, j), affine(a, b, i, j - 1));
    let (down, across) = ((up.0 - 11).max(up.1 - 1), (left.0 - 11).max(left.2 - 1));
    let pair = affine(a, b, i - 1, j - 1).0 + if a[i - 1] == b[j - 1] { 2 } else { -3 };
    (pair.max(down).max(across), down, across)
}

#[memo_dp(i in 0..s.len(), j in 0..s.len(), bottom_up)]
fn folding(s: &[u8], i: usize, j: usize) -> i32 {
    if j <= i + 3 {
        return 0;
    }
    let mut best = folding(s, i + 1, j - 1) + i32::from(s[i] + s[j] == 3);
    for k in i..j {
        best = best.max(folding(s, i, k) + folding(s, k + 1, j));
    }
    best
}

#[memo_dp(i in 0..s.len(), j in |i| i + 1..=s.len(), symbol in 0..rules.len(), bottom_up)]
fn parse(rules: &[Vec<intervals::Rule>], s: &[u8], i: usize, j: usize, symbol: usize) -> i32 {
    if j == i + 1 {
        return i32::from(s[i]) * symbol as i32;
    }
    let mut best = i32::MAX;
    for &(left, right, cost) in &rules[symbol] {
        for k in i + 1..j {
            best = best.min(cost + parse(rules, s, i, k, left) + parse(rules, s, k, j, right));
        }
    }
    best
}

/// The cost of merging, and the best cut, which lies between those of the two shorter intervals.
#[memo_dp(l in 0..sums.len(), r in |l| l + 1..sums.len(), bottom_up)]
fn knuth(sums: &[u64], l: usize, r: usize) -> (u64, usize) {
    if r == l + 1 {
        return (0, l);
    }
    let (low, high) = (knuth(sums, l, r - 1).1.max(l + 1), knuth(sums, l + 1, r).1.min(r - 1));
    let cost = |k| (knuth(sums, l, k).0 + knuth(sums, k, r).0 + sums[r] - sums[l], k);
    (low..=high.max(low)).map(cost).min().unwrap()
}

pub(crate) fn run(bench: &Bench) {
    spellings(bench);
    grids(bench);
    splits(bench);
    directions(bench);
}

fn directions(bench: &Bench) {
    const LEN: usize = 300_000;
    let [backwards, forwards] = &[false, true].map(|is_mirrored| {
        let place = |at| if is_mirrored { LEN - at } else { at };
        let word =
            |at: usize, len| (place(at - len), (at * len % 13) as u32, (at * 5 + len) % 8 / 7);
        (0..=LEN)
            .map(place)
            .map(|at| (1..=at.min(4)).map(|len| word(at, len)).collect())
            .collect::<Vec<_>>()
    });
    (bench.row("A lattice whose words lead forwards, over its mirror image", 1.3))
        .compare(|| lattice(forwards, 0, 3), || lattice(backwards, LEN, 3));
}

fn spellings(bench: &Bench) {
    let a = &sizes(300, 400);
    let total = a.iter().sum();
    (bench.row("Subset sums counted upwards, 300 × 60,000, over its guarded twin", 3.0))
        .compare(|| upwards(a, total, 0, 0), || upwards_guarded(a, total, 0, 0));

    let (prices, counts) =
        (&sizes(300, 1000), &sizes(300, 777).iter().map(|&count| count as u32).collect::<Vec<_>>());
    let (shelf, x) = (
        &prices.iter().copied().zip(counts.iter().copied()).collect::<Vec<_>>(),
        black_box(100_000),
    );
    (bench.row("A knapsack that indexes its items, over one that destructures them", 1.5))
        .compare(|| pages_indexed(shelf, 0, x), || pages(shelf, 0, x));
    (bench.row("A knapsack that indexes two slices, over the same", 1.5))
        .compare(|| pages_apart(prices, counts, 300, x), || pages(shelf, 0, x));

    let ([a, b], n) = (&texts(5000), 5000);
    (bench.row("LCS through a helper closure, over direct calls", 1.5))
        .compare(|| lcs_by_helper(a, b, n, n), || lcs(a, b, n, n));
    (bench.row("LCS through a `match`, over direct calls", 1.5))
        .compare(|| lcs_by_match(a, b, n, n), || lcs(a, b, n, n));

    for (name, heaviest) in [("light", 1000), ("heavy", 100_000)] {
        let items = &sizes(100, heaviest)
            .iter()
            .zip(counts)
            .map(|(&weight, &value)| (weight as i64, value.into()))
            .collect::<Vec<_>>();
        (bench.row(
            &format!("A knapsack of {name} items that overdraws, over its guarded twin"),
            2.0,
        ))
        .compare(|| overdrawn(items, 0, x as i64), || never_overdrawn(items, 0, x as i64));
    }
}

fn grids(bench: &Bench) {
    let [a, b] = &bases(3000);
    (bench.row("LCS in `u16`, over `u32`", 1.0))
        .compare(|| lcs_16(a, b, 3000, 3000).into(), || lcs(a, b, 3000, 3000));
    let short = |lcs: &dyn Fn(&[u8]) -> u32| b.chunks(250).map(lcs).sum::<u32>();
    (bench.row("LCS in `u8`, 3,000 × 250, over `u32`", 1.0))
        .compare(|| short(&|b| lcs_8(a, b, 3000, 250).into()), || short(&|b| lcs(a, b, 3000, 250)));

    let [a, b] = &texts(20_000);
    bench.row("Edit distance in `u16`, 20,000², over the `rapidfuzz` crate", 2.5).compare(
        || usize::from(narrow_distance(a, b, a.len(), b.len())),
        || rapidfuzz::distance::levenshtein::distance(a.iter().copied(), b.iter().copied()),
    );

    let [p, q] = &texts(50_000)
        .map(|text| text.iter().map(|&letter| f32::from(letter) / 7.0).collect::<Vec<_>>());
    let (name, w) = ("Time warping in a band, 50,000 × ±200", black_box(200));
    sweep_row!(bench, name, 0.7, banded(p, q, w, p.len(), q.len()), grids::banded(p, q, w));

    let ([a, b], w, name) = (&bases(30_000), black_box(300), "Letters in a band, 30,000 × ±300");
    sweep_row!(
        bench,
        name,
        0.7,
        banded_letters(a, b, w, a.len(), b.len()),
        grids::banded_letters(a, b, w)
    );

    let [a, b] = &bases(10_000);
    let name = "Affine gaps with a tuple result, 10,000²";
    sweep_row!(bench, name, 0.3, affine(a, b, a.len(), b.len()).0, grids::affine(a, b));
}

fn splits(bench: &Bench) {
    let s = &Random(12)
        .letters(black_box(1000), 4)
        .iter()
        .map(|letter| letter - b'a')
        .collect::<Vec<_>>();
    sweep_row!(bench, "RNA folding, 1,000", 1.0, folding(s, 0, s.len() - 1), intervals::folding(s));

    let mut random = Random(13);
    let mut rule = || (random.below(8), random.below(8), random.below(9) as i32);
    let rules = &(0..8).map(|_| vec![rule(), rule(), rule(), rule()]).collect::<Vec<_>>();
    let (name, s) = ("The cheapest parse, 300 letters × 32 rules", &s[..300]);
    sweep_row!(bench, name, 1.5, parse(rules, s, 0, s.len(), 0), intervals::parse(rules, s));

    let (name, sums) = ("Merging within Knuth's bounds, 5,000", &prefix_sums(5000));
    sweep_row!(bench, name, 1.5, knuth(sums, 0, sums.len() - 1).0, intervals::knuth(sums));
}
