//! Outermost calls that hit in a `Kept`, against a cache in the struct.

use std::cell::RefCell;
use std::hint::black_box;

use memo_dp::{Kept, memo_dp};
use memo_dp_tests::Random;
use rustc_hash::FxHashMap;

use crate::harness::Bench;

struct Firm {
    bosses: Kept<Vec<usize>>,
    ranks: RefCell<FxHashMap<usize, u64>>,
    digits: RefCell<FxHashMap<usize, u64>>,
}

impl Firm {
    fn of(people: usize) -> Self {
        let mut random = Random(5);
        let bosses = Kept::new((0..people).map(|who| random.below(who.max(1))).collect());
        Firm { bosses, ranks: RefCell::default(), digits: RefCell::default() }
    }

    #[memo_dp(keep = self.bosses)]
    fn rank(&self, who: usize) -> u64 {
        if who == 0 { 0 } else { self.rank(self.bosses[who]) + 1 }
    }

    fn rank_by_hand(&self, who: usize) -> u64 {
        if let Some(&known) = self.ranks.borrow().get(&who) {
            return known;
        }
        let rank = if who == 0 { 0 } else { self.rank_by_hand(self.bosses[who]) + 1 };
        self.ranks.borrow_mut().insert(who, rank);
        rank
    }

    /// Its keys are sparse.
    #[memo_dp(keep = self.bosses)]
    fn digits(&self, code: usize) -> u64 {
        if code == 0 { 0 } else { self.digits(code / self.bosses.len()) + 1 }
    }

    fn digits_by_hand(&self, code: usize) -> u64 {
        if let Some(&known) = self.digits.borrow().get(&code) {
            return known;
        }
        let digits = if code == 0 { 0 } else { self.digits_by_hand(code / self.bosses.len()) + 1 };
        self.digits.borrow_mut().insert(code, digits);
        digits
    }
}

/// A million questions, to the `firms` in turn.
fn ask(firms: &[Firm], keys: &[usize], question: impl Fn(&Firm, usize) -> u64) -> u64 {
    let asked = keys.iter().zip(firms.iter().cycle());
    (0..1_000_000 / keys.len())
        .flat_map(|_| asked.clone())
        .map(|(&key, firm)| question(black_box(firm), key))
        .sum()
}

pub(crate) fn run(bench: &Bench) {
    let (firms, mut random) = ([1000; 3].map(Firm::of), Random(6));
    let [people, codes] =
        [1000, 1 << 30].map(|limit| (0..1000).map(|_| random.below(limit)).collect::<Vec<_>>());
    let one = &firms[..1];
    (bench.row("A hit in a `Kept`", 1.5))
        .compare(|| ask(one, &people, Firm::rank), || ask(one, &people, Firm::rank_by_hand));
    (bench.row("A hit in a `Kept`, with sparse keys", 1.5))
        .compare(|| ask(one, &codes, Firm::digits), || ask(one, &codes, Firm::digits_by_hand));
    (bench.row("A hit in a `Kept`, in three by turns", 1.5))
        .compare(|| ask(&firms, &people, Firm::rank), || ask(&firms, &people, Firm::rank_by_hand));
}
