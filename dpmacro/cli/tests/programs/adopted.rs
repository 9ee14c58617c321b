//! A `Kept`, functions without ranges, and ranges that cannot be had.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use memo_dp::{Kept, memo_dp};

static RUNS: AtomicUsize = AtomicUsize::new(0);

#[derive(Clone, Default)]
struct Catalogue<'a> {
    parts: Kept<Vec<Vec<usize>>>,
    name: &'a str,
}

impl Catalogue<'_> {
    #[memo_dp(keep = self.parts)]
    fn pieces(&self, part: usize) -> u64 {
        RUNS.fetch_add(1, Relaxed);
        1 + self.parts[part].iter().map(|&inner| self.pieces(inner)).sum::<u64>()
    }
}

#[memo_dp]
mod game {
    #[memo_dp(keep = moves)]
    pub fn wins(moves: &memo_dp::Kept<Vec<u32>>, left: u32) -> bool {
        moves.iter().any(|&taken| taken <= left && loses(moves, left - taken))
    }

    #[memo_dp(keep = moves)]
    fn loses(moves: &memo_dp::Kept<Vec<u32>>, left: u32) -> bool {
        if left == 0 { true } else { moves.iter().all(|&taken| taken > left || wins(moves, left - taken)) }
    }
}

#[memo_dp(i in 0..=words.len(), used in 0..=width)]
fn lines(words: &[usize], width: usize, i: usize, used: usize) -> u32 {
    let Some(&word) = words.get(i) else { return 1 };
    let broken = 1 + lines(words, width, i + 1, word);
    if used + word <= width { broken.min(lines(words, width, i + 1, used + word)) } else { broken }
}

#[memo_dp(i in 0..=words.len(), used in 0..=width, bottom_up)]
fn swept(words: &[usize], width: usize, i: usize, used: usize) -> u32 {
    let Some(&word) = words.get(i) else { return 1 };
    let broken = 1 + swept(words, width, i + 1, word);
    if used + word <= width { broken.min(swept(words, width, i + 1, used + word)) } else { broken }
}

#[memo_dp]
fn paths((x, y): (i32, i32)) -> u64 {
    if x == 0 || y == 0 {
        return 1;
    }
    RUNS.fetch_add(1, Relaxed);
    paths((x + 1, y)) + paths((x, y - 1))
}

#[memo_dp]
fn splits(text: &str, scale: f64) -> u64 {
    if text.len() < 2 || scale > 99.0 { 1 } else { splits(&text[1..], scale) + splits(&text[2..], scale * 2.0) }
}

fn main() {
    let parts = (0..10_usize).map(|part| part.checked_sub(1).map_or(vec![], |inner| vec![inner; 2]));
    let mut toys = Catalogue { parts: Kept::new(parts.collect()), name: "toy" };
    let before = [9, 1, 9].map(|part| toys.pieces(part));
    toys.parts[9].push(0);
    let after = toys.pieces(9);
    memo_dp::clear();
    toys.pieces(0);
    println!("{:?} {}", [before[0], before[1], before[2], after], RUNS.load(Relaxed));
    let (words, wins) = ([3, 5, 2, 7, 4], game::wins(&vec![1, 2].into(), 100_000));
    println!("{} {} {} {}", toys.name.len(), wins, lines(&words, usize::MAX, 0, 0), swept(&words, usize::MAX, 0, 0));
    println!("{} {} {}", paths((-10, 10)), RUNS.load(Relaxed) - 1, splits("abcde", 1.0));
}
