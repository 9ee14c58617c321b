// What generated functions with markers run on, and how they are compared with their unmarked twins.
#![allow(warnings)]
use std::collections::HashSet;
use std::num::Wrapping;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use memo_dp::__private::{check_terms, force_chunks, share_eagerly};
use memo_dp::{Error, FailureKind, capture, memo_dp, monotone, range_query, step};

const LAYERS: usize = 3;

struct Data {
    n: usize,
    width: usize,
    /// Ends of ranges for each key: in any order, and never moving back.
    any: Vec<(usize, usize)>,
    rising: Vec<(usize, usize)>,
    noise: Vec<u64>,
    /// It rises, with ties.
    x: Vec<i64>,
    /// The states that do not run the chain.
    skips: Vec<bool>,
    terms: AtomicUsize,
    /// The terms that the plain chains have visited. Once it is sealed, any other panics.
    reach: Mutex<HashSet<[usize; 3]>>,
    is_sealed: AtomicBool,
}

impl Data {
    fn new(seed: u64, n: usize) -> Self {
        let mut state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
        let mut below = |limit: usize| {
            state ^= state << 13; state ^= state >> 7; state ^= state << 17;
            (state >> 20) as usize % limit
        };
        let (width, step, period, rest) = (below(n + 2), 1 + below(20), 1 + below(5), below(5));
        let any = (0..=n).map(|_| (below(n + 1), below(n + 1))).collect();
        let (mut lows, mut highs): (Vec<_>, Vec<_>) = (0..=n).map(|_| (below(n + 1) * below(n + 1) / (n + 1), below(n + 1))).unzip();
        lows.sort();
        highs.sort();
        let noise = (0..=n + LAYERS).map(|_| below(if seed % 2 == 0 { 4 } else { 1000 }) as u64).collect();
        let mut x = vec![0];
        (0..=n).for_each(|at| x.push(x[at] + below(step) as i64));
        let skips = (0..=n).map(|at| if rest == 4 { below(3) > 0 } else { period > 1 && at % period != rest % period }).collect();
        let (terms, reach, is_sealed) = Default::default();
        Data { n, width, any, rising: lows.into_iter().zip(highs).collect(), noise, x, skips, terms, reach, is_sealed }
    }

    /// Counts the term `k` of a marker, for the states that share it.
    fn term(&self, marker: usize, group: usize, k: usize) {
        self.terms.fetch_add(1, Relaxed);
        let is_new = self.reach.lock().unwrap().insert([marker, group, k]);
        if is_new && self.is_sealed.load(Relaxed) {
            eprintln!("no plain chain visits {k} of marker {marker} for {group}");
            std::process::abort();
        }
    }
}

/// Its order ignores the second field, so it shows how ties fall.
#[derive(Clone, Copy, Debug)]
struct Tied(u64, usize);
impl PartialEq for Tied { fn eq(&self, other: &Self) -> bool { self.0 == other.0 } }
impl Eq for Tied {}
impl PartialOrd for Tied { fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> { Some(self.cmp(other)) } }
impl Ord for Tied { fn cmp(&self, other: &Self) -> std::cmp::Ordering { self.0.cmp(&other.0) } }

/// Of two maps `x * a + b`. It does not commute.
fn composed(first: (u64, u64), then: (u64, u64)) -> (u64, u64) {
    (first.0.wrapping_mul(then.0), first.1.wrapping_mul(then.0).wrapping_add(then.1))
}

/// Results, and then labels.
type Answers = (Vec<i64>, Vec<Vec<usize>>);

struct Case {
    seed: u64,
    plain: fn(&Data) -> Result<Answers, Error>,
    marked: fn(&Data) -> Result<Answers, Error>,
    /// The most terms for a size, if the cost is sound.
    most_terms: Option<fn(usize) -> usize>,
    large: usize,
}

fn log(n: usize) -> usize { n.max(2).ilog2() as usize }

fn check(case: Case) {
    share_eagerly();
    let mut caught = 0;
    for (turn, n) in [0, 1, 2, 5, 9, 16, 17, 31, 33, 40, case.large].into_iter().enumerate() {
        let (data, seed) = (&Data::new(case.seed * 16 + turn as u64, n), case.seed);
        force_chunks(None);
        let expected = (case.plain)(data).unwrap();
        data.is_sealed.store(true, Relaxed);
        check_terms(usize::MAX);
        match (case.marked)(data) {
            Err(error) if case.most_terms.is_none() && error.kind() == FailureKind::NotMonotone => caught += 1,
            // A wrong guess that changes no result passes the check, and may break a tie another way.
            Ok(found) if case.most_terms.is_none() => assert_eq!(found.0, expected.0, "seed {seed}, n = {n}"),
            found => assert_eq!(found.as_ref(), Ok(&expected), "seed {seed}, n = {n}, checked"),
        }
        let Some(most_terms) = case.most_terms else { continue };
        check_terms(0);
        for blocks in [None, Some(1 + turn % 2)] {
            force_chunks(blocks);
            data.terms.store(0, Relaxed);
            assert_eq!((case.marked)(data).as_ref(), Ok(&expected), "seed {seed}, n = {n}, blocks of {blocks:?}");
            let terms = data.terms.load(Relaxed);
            // A bundle sweeps from the start whenever a question lies past its last sweep.
            let most = if cfg!(bundle) { 2 * most_terms(n + 8) } else { most_terms(n + 8) };
            assert!(blocks.is_some() || terms <= most, "seed {seed}, n = {n}: {terms} terms");
        }
    }
    assert!(caught > 0 || case.most_terms.is_some(), "seed {}: no check failed", case.seed);
}
