//! Generic functions, methods and traits.

use std::hash::Hash;
use std::ops::Add;
use std::rc::Rc;

use memo_dp::memo_dp;
use memo_dp_tests::{counted, ran};

use crate::FIB_60;

#[test]
fn type_lifetime_and_const_parameters() {
    #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), handle = distances)]
    fn distance<'a, T, const COST: usize>(a: &'a [T], b: &'a [T], i: usize, j: usize) -> usize
    where
        T: Eq,
    {
        ran();
        if i == a.len() || j == b.len() {
            return COST * (a.len() - i + b.len() - j);
        }
        let both = distance::<T, COST>(a, b, i + 1, j + 1) + COST * usize::from(a[i] != b[j]);
        both.min(
            COST + distance::<_, COST>(a, b, i + 1, j).min(distance::<T, { COST }>(a, b, i, j + 1)),
        )
    }
    assert_eq!(counted(|| distance::<_, 2>(b"kitten", b"sitting", 0, 0)), (6, 56));
    assert_eq!(distances::<_, 1>(&["the", "quick", "fox"], &["the", "fox"], 0, 0).value(), 1);
}

#[test]
fn generic_keys_and_results() {
    #[memo_dp]
    fn walks<N: Hash + Eq + Clone, V: Clone + Add<Output = V> + From<u8>>(
        next: &impl Fn(&N) -> Option<[N; 2]>,
        at: N,
    ) -> V {
        ran();
        next(&at).map_or_else(|| V::from(1), |[a, b]| walks::<N, V>(next, a) + walks(next, b))
    }
    #[memo_dp]
    fn by_value(base: impl Fn(u64) -> u64 + Copy, tag: impl Hash + Eq + Clone, n: u64) -> u64 {
        ran();
        if n < 2 {
            base(n)
        } else {
            by_value(base, tag.clone(), n - 1) + by_value(base, tag, n - 2)
        }
    }
    let next = |n: &u32| (*n > 2).then(|| [n - 1, n - 2]);
    assert_eq!(counted(|| walks::<_, u64>(&next, 60)), (FIB_60, 60));
    assert_eq!(counted(|| by_value(|n| n, "tag", 60)), (FIB_60, 61));
}

struct Weights<'a, T>(&'a [T]);

impl<T: Copy + Into<u64>> Weights<'_, T> {
    #[memo_dp(i in 0..=self.0.len() + 1, handle = table)]
    fn best(&self, i: usize) -> u64 {
        ran();
        self.0
            .get(i)
            .map_or(0, |&weight| self.best(i + 1).max(weight.into() + Self::best(self, i + 2)))
    }
}

#[test]
fn a_method_of_a_generic_impl() {
    let weights = Weights(&[2u8; 80]);
    assert_eq!(counted(|| weights.best(0)), (80, 82));
    assert_eq!(weights.table(0).get(78), 2);
}

trait Sequence {
    fn seed(&self) -> u64;
    fn required(&self, n: u64) -> u64;

    #[memo_dp]
    fn provided(&self, n: u64) -> u64 {
        ran();
        if n < 2 { n * self.seed() } else { self.provided(n - 1) + self.provided(n - 2) }
    }
}

impl Sequence for u64 {
    fn seed(&self) -> u64 {
        *self
    }

    #[memo_dp(n in 0..=n)]
    fn required(&self, n: u64) -> u64 {
        ran();
        if n < 2 { n * self } else { self.required(n - 1) + Sequence::required(self, n - 2) }
    }
}

#[test]
fn trait_methods() {
    let sequence: &dyn Sequence = &2u64;
    assert_eq!(counted(|| sequence.provided(60)), (2 * FIB_60, 61));
    assert_eq!(counted(|| sequence.required(60)), (2 * FIB_60, 61));
}

struct Node {
    weight: u64,
    children: Vec<Rc<Node>>,
}

impl Node {
    #[memo_dp(handle = totals)]
    fn total(&self) -> u64 {
        ran();
        assert!(self.children.len() <= 2, "{}", self.weight);
        self.weight + self.children.iter().map(|child| child.total()).sum::<u64>()
    }

    #[memo_dp]
    fn leaves(self: &Rc<Self>) -> u64 {
        ran();
        self.children.iter().map(Self::leaves).sum::<u64>().max(1)
    }
}

#[test]
fn a_receiver_that_changes_is_a_key() {
    let leaf = Rc::new(Node { weight: 1, children: Vec::new() });
    let root = (0..50)
        .fold(leaf, |below, _| Rc::new(Node { weight: 1, children: vec![below.clone(), below] }));
    assert_eq!(counted(|| root.total()), ((1 << 51) - 1, 51));
    assert_eq!(counted(|| root.leaves()), (1 << 50, 101));
    assert_eq!(root.totals().get(&root.children[0]), (1 << 50) - 1);
}

#[test]
fn a_receiver_by_value() {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    struct Stairs(u64);
    impl Stairs {
        #[memo_dp]
        fn ways(mut self) -> u64 {
            ran();
            if self.0 < 2 {
                return self.0;
            }
            self.0 -= 1;
            self.ways()
                + [Stairs(self.0 - 1)]
                    .iter()
                    .map(|lower| lower.ways() + self.0 - self.0)
                    .sum::<u64>()
        }
    }
    assert_eq!(counted(|| Stairs(60).ways()), (FIB_60, 61));
}
