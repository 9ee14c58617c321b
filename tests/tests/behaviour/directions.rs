//! A key whose direction no call shows is swept the way that its calls turn out to go.

use memo_dp::__private::force_chunks;
use memo_dp::{capture, memo_dp};
use memo_dp_tests::{counted, ran};

const LEN: usize = 3000;
const CELLS: usize = 3 * (LEN + 1);

/// Where a word leads, its cost, and its typos.
type Word = (usize, u32, usize);

/// Words that lead to earlier places, or their mirror image.
fn lattice(is_mirrored: bool) -> Vec<Vec<Word>> {
    let place = |at| if is_mirrored { LEN - at } else { at };
    let word = |at: usize, len| (place(at - len), (at * len % 13) as u32, (at * 5 + len) % 8 / 7);
    (0..=LEN).map(place).map(|at| (1..=at.min(4)).map(|len| word(at, len)).collect()).collect()
}

macro_rules! cheapest {
    ($name:ident($words:ident, $at:ident, $typos:ident): $($options:tt)*) => {
        #[memo_dp($($options)*)]
        fn $name($words: &[Vec<Word>], $at: usize, $typos: usize) -> u32 {
            ran();
            let allowed = $words[$at].iter().filter(|word| word.2 <= $typos);
            allowed.map(|&(to, cost, used)| cost + $name($words, to, $typos - used)).min().unwrap_or(0)
        }
    };
}

cheapest!(top_down(words, at, typos):);
cheapest!(swept(words, at, typos): at in 0..words.len(), typos in 0..=typos, bottom_up, handle = table);

#[test]
fn a_lattice_is_swept_once_either_way() {
    for (words, root) in [(&lattice(false), LEN), (&lattice(true), 0)] {
        assert_eq!(counted(|| swept(words, root, 2)), (top_down(words, root, 2), CELLS));
        let (table, mut seen) = (table(words, root, 2), 0);
        assert_eq!(counted(|| table.value()).1, CELLS);
        table.for_each(|(at, typos), &cost| {
            seen += 1;
            assert!(at % 400 != 7 || cost == top_down(words, at, typos));
        });
        assert_eq!(counted(|| (seen, table.get(1234, 1))), ((CELLS, top_down(words, 1234, 1)), 0));
    }
}

#[test]
fn a_wrong_first_guess_is_soon_put_right() {
    for (words, root) in [(&lattice(false), LEN / 3), (&lattice(true), 2 * LEN / 3)] {
        let expected = top_down(words, root, 2);
        // Top-down would visit a third of the cells.
        for (cost, runs) in
            [counted(|| swept(words, root, 2)), counted(|| table(words, root, 2).value())]
        {
            assert!(
                cost == expected && (3 * CELLS / 4..CELLS + 1000).contains(&runs),
                "{runs} runs"
            );
        }
    }
}

#[test]
fn for_each_may_be_the_first_question_either_way() {
    #[memo_dp(typos in 0..=3, at in 0..=LEN, bottom_up, handle = table)]
    fn cost(words: &[Vec<Word>], typos: usize, at: usize) -> u32 {
        ran();
        let allowed = words[at].iter().filter(|word| word.2 <= typos);
        allowed.map(|word| word.1 + cost(words, typos - word.2.min(1), word.0)).min().unwrap_or(0)
    }
    force_chunks(Some(2));
    for words in [&lattice(false), &lattice(true)] {
        let mut all = Vec::new();
        let ((), runs) =
            counted(|| table(words, 3, 0).for_each(|key, &cost| all.push((key, cost))));
        all.sort_unstable();
        assert!(all.len() == 4 * (LEN + 1) && runs < 4 * all.len(), "{runs} runs");
        assert_eq!(all[2 * (LEN + 1) + 777], ((2, 777), top_down(words, 777, 2)));
    }
}

#[test]
fn layers_and_their_chunks_turn_too() {
    for (words, root) in [(&lattice(false), LEN), (&lattice(true), 0)] {
        #[memo_dp]
        fn plain(words: &[Vec<Word>], typos: usize, at: usize) -> u32 {
            let allowed = words[at].iter().filter(|word| word.2 <= typos);
            allowed.map(|word| word.1 + plain(words, typos - word.2, word.0)).min().unwrap_or(0)
        }
        force_chunks(Some(2));
        capture! {
            #[memo_dp(typos in 0..=6, at in 0..=LEN, bottom_up, handle = table)]
            fn cost(typos: usize, at: usize) -> u32 {
                ran();
                let mut best = None;
                for &(to, price, used) in words[at].iter().filter(|word| word.2 <= typos) {
                    let total = price + cost(typos - used.min(1), to);
                    best = Some(total.min(best.unwrap_or(total)));
                }
                best.unwrap_or(0)
            }
        }
        assert_eq!(counted(|| cost(6, root)), (plain(words, 6, root), 7 * (LEN + 1)));
        assert_eq!(cost(3, 1234), plain(words, 3, 1234));
        let mut sum = 0;
        table.for_each(|(typos, at), &cost| sum += if (typos, at) == (2, 777) { cost } else { 0 });
        assert_eq!(sum, plain(words, 2, 777));
    }
}
