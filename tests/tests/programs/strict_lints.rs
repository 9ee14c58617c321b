//! One use of each feature, under the strictest lints.
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, unreachable_pub, unused_results, rust_2018_idioms)]

use dp::{Finite, memo_dp, step};

/// Keeps its docs and its attributes.
#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up, handle = table, steps = Option<usize>, crate = dp)]
#[must_use]
#[inline]
pub fn best(items: &[(usize, u64)], i: usize, room: usize) -> u64 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let taken = Some(i);
    let skip = step!(None, best(items, i + 1, room));
    if weight > room { skip } else { skip.max(step!(taken, value + best(items, i + 1, room - weight))) }
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, crate = dp)]
fn distance<T: Eq>(a: &[T], b: &[T], i: usize, j: usize) -> usize {
    if i == 0 || j == 0 {
        return i + j;
    }
    (distance(a, b, i - 1, j - 1) + usize::from(a[i - 1] != b[j - 1])).min(1 + distance(a, b, i - 1, j).min(distance(a, b, i, j - 1)))
}

#[memo_dp(by_content(word), keep, crate = dp)]
fn splits(word: &str, _unused: bool) -> u64 {
    (1..word.len()).map(|at| splits(&word[at..], true)).sum::<u64>() + 1
}

#[memo_dp(l in 0..=n, r in |l| l..=n, bottom_up, strict, max_stack = 1 << 20, crate = dp)]
fn merge(n: usize, l: usize, r: usize) -> usize {
    (l + 1..r).map(|k| merge(n, l, k) + merge(n, k, r) + r - l).min().unwrap_or(n - 7)
}

/// Its result is large, and it uses the methods that get inlined twins.
#[memo_dp(n in 0..=n, bottom_up, crate = dp)]
#[must_use]
pub fn wide(steps: &[usize], n: usize) -> [usize; 40] {
    let near = steps.iter().filter(|&&step| step <= n).map(|step| wide(steps, n - step)[0]).sum::<usize>();
    let far = n.checked_sub(9).map_or(1, |n| wide(steps, n)[1]);
    let half = (n > 0).then(|| wide(steps, n / 2)[2]).max(Some(1)).unwrap_or_default();
    if (0..n).any(|k| wide(steps, k)[3] > 99) { wide(steps, 0) } else { [near + far + half; 40] }
}

#[derive(Clone, Copy, Finite)]
#[finite(crate = dp)]
enum Side {
    Left,
    Right,
}

#[memo_dp(n in 0..=n, crate = dp)]
fn sides(mut n: u8, _: Side) -> u32 {
    if n == 0 {
        return 1;
    }
    n -= 1;
    sides(n, Side::Left) + crate::sides(n, Side::Right)
}

#[memo_dp]
mod parity {
    use dp::memo_dp;

    #[memo_dp(crate = dp)]
    pub(crate) fn even(n: u32) -> bool {
        n == 0 || odd(n - 1)
    }

    fn odd(n: u32) -> bool {
        n != 0 && even(n - 1)
    }
}

struct Tree<'a>(&'a [Tree<'a>]);

impl Tree<'_> {
    #[memo_dp(handle = sizes, crate = dp)]
    fn size(&self) -> usize {
        let mut size = 1;
        for child in self.0 {
            size += child.size();
        }
        size
    }
}

#[memo_dp(ignore(runs), crate = dp)]
fn fib(n: u32, runs: &mut u32) -> u32 {
    *runs += 1;
    if n < 2 { n } else { fib(n - 1, runs) + fib(n - 2, runs) }
}

#[memo_dp(crate = dp)]
fn owned(words: Vec<String>, n: usize) -> usize {
    if n == 0 { words.len() } else { owned(words, n - 1) + 1 }
}

#[memo_dp(fixpoint = floor + at, until = |old, new| old == new, handle = tops, crate = dp)]
fn top(floor: u32, at: u32) -> u32 {
    if at > 9 { at } else { top(floor, (at + 1) % 3).max(at) }
}

#[memo_dp]
mod ring {
    #[memo_dp(fixpoint = 0, crate = dp)]
    pub(crate) fn even(len: u32, at: u32) -> u32 {
        if len == 0 { 0 } else { odd(len, (at + 1) % len).max(at) }
    }

    #[memo_dp(fixpoint = size - 4, until = |old, new| old + size == new + size, crate = dp)]
    pub(crate) fn odd(size: u32, at: u32) -> u32 {
        if size == 0 { 0 } else { even(size, (at + 1) % size) }
    }
}

fn main() {
    assert_eq!([top(5, 0), tops(5, 0).value(), ring::even(4, 0), ring::odd(4, 1)], [5, 5, 2, 2]);
    let items = [(3, 30), (4, 50), (5, 60), (2, 15)];
    let taken: Vec<_> = table(&items, 0, 8).steps().flatten().collect();
    print!("{} {taken:?} {} ", best(&items, 0, 8), distance(b"kitten", b"sitting", 6, 7));
    print!("{} {} {} {} ", splits("abcde", false), merge(7, 0, 7), sides(3, Side::Left), parity::even(10));
    dp::capture! {
        /// A doc comment is dropped.
        #[memo_dp(i in 0..=items.len(), bottom_up, handle = sums, crate = dp)]
        fn sum(i: usize) -> u64 { items.get(i).map_or(0, |item| item.1 + rest(i)) }
        fn rest(i: usize) -> u64 { sum(i + 1) }
    }
    assert_eq!(sums.get(0), 155);
    let tree = Tree(&[Tree(&[Tree(&[])]), Tree(&[])]);
    println!("{} {} {}", tree.sizes().value(), fib(10, &mut 0), owned(vec![String::new()], 6));
}
