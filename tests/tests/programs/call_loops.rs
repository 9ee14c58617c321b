// Four loops that repeat their work, and then some that do not, or not enough to matter.
use memo_dp::memo_dp;

#[memo_dp]
fn slope(heights: &[Vec<usize>], row: usize, column: usize) -> usize {
    let around = [(row.wrapping_sub(1), column), (row, column.wrapping_sub(1))];
    let is_lower = |&(r, c): &(usize, usize)| heights.get(r).and_then(|line| line.get(c)).is_some_and(|&next| next < heights[row][column]);
    1 + around.into_iter().filter(is_lower).map(|(r, c)| slope(heights, r, c)).max().unwrap_or(0)
}

struct Firm(Vec<Option<usize>>);

impl Firm {
    #[memo_dp(who in 0..self.0.len())]
    fn rank(&self, who: usize) -> usize {
        self.0[who].map_or(0, |boss| self.rank(boss) + 1)
    }

    #[memo_dp]
    fn parity(&self, who: usize) -> bool {
        self.0[who].is_some_and(|boss| !self.parity(boss))
    }

    #[memo_dp]
    fn is_staff(&self, who: usize) -> bool {
        self.0[who].is_none_or(|boss| self.is_staff(boss))
    }
}

#[memo_dp(ignore(log))]
fn logged(word: &str, log: &mut usize) -> usize {
    *log += 1;
    word.get(1..).map_or(0, |rest| logged(rest, log) + 1)
}

#[memo_dp]
fn binomial(n: u32, k: u32) -> u64 {
    if k == 0 || k == n { 1 } else { binomial(n - 1, k - 1).wrapping_add(binomial(n - 1, k)) }
}

/// Most results are the same from case to case.
#[memo_dp]
fn marks(letters: &[u8], from: usize) -> usize {
    letters.get(from).map_or(0, |&letter| marks(letters, from + 1) + usize::from(letter))
}

#[memo_dp]
fn apart(offset: u64, n: u64) -> u64 {
    if n % 1000 == 0 { offset } else { apart(offset, n - 1) + 1 }
}

#[memo_dp]
fn cheap(n: u32) -> u64 {
    if n < 2 { 1 } else { cheap(n - 1) + cheap(n - 2) }
}

fn main() {
    let heights: Vec<Vec<usize>> = (0..30).map(|row| (row..row + 30).collect()).collect();
    assert_eq!((0..900).map(|at| slope(&heights, at / 30, at % 30)).max(), Some(59));
    let mut firm = Firm((0..500_usize).map(|who| who.checked_sub(1)).collect());
    assert!((0..500).all(|who| firm.rank(who) == who));
    let word = "a".repeat(400);
    assert!((0..400).all(|from| logged(&word[from..], &mut 0) == 400 - from));
    assert!((40..100).all(|n| binomial(n, 20) > 0));

    let mut letters = vec![1; 500];
    for case in 0..200 {
        letters[0] = case;
        assert_eq!(marks(&letters, 0), 499 + usize::from(case));
    }
    for case in 1..200 {
        firm.0[case] = None;
        assert!(firm.parity(499) == (case % 2 == 0) && firm.is_staff(499));
    }
    assert!((0..100).all(|case| apart(0, 1000 * case + 999) == 999));
    assert!((0..5000).all(|_| cheap(20) == 10_946));
}
