//! One use of each feature. Without its attributes it passes every lint of rustc's.

use memo_dp::{Finite, capture, memo_dp, monotone, range_query, step};

#[memo_dp]
fn fib(n: u32) -> u64 {
    if n < 2 { n.into() } else { fib(n - 1) + fib(n - 2) }
}

#[memo_dp(to in 0..=to, bottom_up, handle = leaps, steps = u64)]
fn leap(to: u64) -> u64 {
    monotone!((0..to).map(|from| step!(from, leap(from) + (to - from).pow(2) + 9)).min()).unwrap_or(0)
}

#[memo_dp(parts in 1..=parts, end in 0..=end, parallel)]
fn split(parts: u32, end: u32) -> f64 {
    if parts == 1 {
        return f64::from(end * end);
    }
    monotone!((0..=end).map(|k| split(parts - 1, k) + f64::from(end - k).powi(2)).min_by(f64::total_cmp)).unwrap()
}

#[memo_dp(l in 0..=r, r in 0..=r, bottom_up, strict, handle = merges)]
fn merge(l: usize, r: usize) -> usize {
    if l + 1 == r {
        return 0;
    }
    r - l + (l + 1..r).map(|k| merge(l, k) + merge(k, r)).min().unwrap_or(0)
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = distances, steps = Option<usize>)]
fn distance<T: Eq>(a: &[T], b: &[T], i: usize, j: usize) -> usize {
    if i == 0 || j == 0 {
        return i + j;
    }
    let label = Some(i);
    let both = step!(label, distance(a, b, i - 1, j - 1) + usize::from(a[i - 1] != b[j - 1]));
    both.min(step!(None, 1 + distance(a, b, i - 1, j).min(distance(a, b, i, j - 1))))
}

#[memo_dp(by_content(word), keep)]
fn splits(word: &str, _unused: bool) -> u64 {
    static ONE: u64 = 1;
    (1..word.len()).map(|at| splits(&word[at..], true)).sum::<u64>() + ONE
}

#[derive(Clone, Copy, Finite)]
enum Side {
    Left,
    Right,
}

#[memo_dp(n in 0..=n, bottom_up)]
fn sides(mut n: u8, _: Side) -> (u32, u32) {
    if n == 0 {
        return (1, 1);
    }
    n -= 1;
    (sides(n, Side::Left).0 + sides(n, Side::Right).1, range_query!((0..3).map(|k| k + 1).sum::<u32>()))
}

#[memo_dp]
mod parity {
    use memo_dp::memo_dp;

    #[memo_dp(n in 0..=n, bottom_up, handle = table)]
    pub(crate) fn even(n: u32) -> bool {
        n == 0 || odd(n - 1)
    }

    #[memo_dp(n in 0..=n)]
    fn odd(n: u32) -> bool {
        n != 0 && between(n - 1)
    }

    fn between(n: u32) -> bool {
        even(n)
    }
}

struct Tree(Vec<Tree>);

impl Tree {
    #[memo_dp(handle = sizes)]
    fn size(&self) -> usize {
        1 + self.0.iter().map(|child| child.size()).sum::<usize>()
    }

    #[memo_dp]
    fn depth(&self, n: usize) -> usize {
        fn below(tree: &Tree, n: usize) -> usize {
            tree.depth(n - 1)
        }
        if n == 0 { self.0.len() } else { below(self, n) + 1 }
    }
}

trait Counted {
    fn count(&self, n: u32) -> u32;
}

#[memo_dp]
impl Counted for Tree {
    #[memo_dp]
    fn count(&self, n: u32) -> u32 {
        if n == 0 { 0 } else { self.count(n - 1) + 1 }
    }
}

#[memo_dp(ignore(runs), by_address(list))]
fn counted(list: std::rc::Rc<Vec<u32>>, (n, scale): (u32, f32), runs: &mut u32) -> u32 {
    *runs += 1;
    if n == 0 { list[0] } else { counted(std::rc::Rc::clone(&list), (n - 1, scale), runs) }
}

#[memo_dp(fixpoint = floor + at % 2, until = |old, new| old == new, max_rounds = 99)]
fn top(floor: u32, at: u32, _turn: bool) -> u32 {
    static LEN: u32 = 3;
    top(floor, (at + 1) % LEN, true).max(at)
}

#[memo_dp]
mod ring {
    #[memo_dp(on_cycle = at, handle = evens)]
    pub(crate) fn even(len: u32, at: u32) -> u32 {
        odd(len, (at + 1) % len)
    }

    #[memo_dp(on_cycle = 0)]
    pub(crate) fn odd(size: u32, at: u32) -> u32 {
        even(size, (at + 1) % size)
    }
}

fn main() {
    assert_eq!([top(0, 0, false), ring::even(4, 2), ring::evens(4, 2).value(), ring::odd(4, 1)], [2, 2, 2, 0]);
    let (items, runs) = ([3, 4, 5], std::cell::Cell::new(0));
    capture! {
        #[memo_dp(i in 0..=items.len(), bottom_up, handle = sums)]
        fn sum(i: usize) -> u64 {
            runs.set(runs.get() + 1);
            items.get(i).map_or(0, |item| item + rest(i))
        }
        fn rest(i: usize) -> u64 { sum(i + 1) }
    }
    assert_eq!([sum(0), sums.get(1), fib(20), leap(9), leaps(9).value(), splits("abcde", false)], [12, 9, 6765, 54, 54, 16]);
    let (tree, [a, b]) = (Tree(vec![Tree(vec![])]), [b"kitten", b"sittin"]);
    assert_eq!([merge(0, 4), merges(0, 4).value(), distance(a, b, 6, 6), distances(a, b, 6, 6).value()], [8, 8, 2, 2]);
    assert_eq!([tree.size(), tree.sizes().value(), tree.depth(3)], [2, 2, 4]);
    assert_eq!([tree.count(4), sides(1, Side::Left).0, counted(vec![5].into(), (3, 0.5), &mut 0)], [4, 2, 5]);
    assert!(parity::even(10) && !parity::table(9).value() && split(2, 4) < 9.0);
}
