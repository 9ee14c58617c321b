//! The closets, against a search over door slides.

use std::collections::{HashSet, VecDeque};

use memo_dp_puzzles::Puzzle;
use memo_dp_puzzles::closet::Closets;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// How far down `list` one gets, from `done`, without a move.
fn progress(list: &[usize], done: usize, open: [usize; 2]) -> usize {
    done + list[done..].iter().take_while(|closet| open.contains(closet)).count()
}

fn search(count: usize, open: [usize; 2], list: &[usize]) -> usize {
    let (mut queue, mut seen) =
        (VecDeque::from([(open, progress(list, 0, open), 0)]), HashSet::new());
    loop {
        let (open, done, moves) = queue.pop_front().unwrap();
        if done == list.len() {
            return moves;
        }
        for (hole, other) in [(open[0], open[1]), (open[1], open[0])] {
            for door in [hole - 1, hole + 1]
                .into_iter()
                .filter(|&door| (1..=count).contains(&door) && door != other)
            {
                let next = ([door, other], progress(list, done, [door, other]));
                if seen.insert(next) {
                    queue.push_back((next.0, next.1, moves + 1));
                }
            }
        }
    }
}

/// Carries out the printed slides, checks each picture, and counts them.
fn replay(count: usize, mut open: [usize; 2], list: &[usize], explanation: &str) -> usize {
    let mut done = progress(list, 0, open);
    for line in explanation.lines().skip(1) {
        let words: Vec<_> = line.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let (door, onto): (usize, usize) = (words[3].parse().unwrap(), words[5].parse().unwrap());
        assert!(
            door.abs_diff(onto) == 1 && (1..=count).contains(&door) && !open.contains(&door),
            "{line}"
        );
        *open.iter_mut().find(|hole| **hole == onto).unwrap() = door;
        assert_eq!(
            words[0],
            (1..=count).map(|at| if open.contains(&at) { '_' } else { '#' }).collect::<String>()
        );
        done = progress(list, done, open);
    }
    assert_eq!(done, list.len());
    explanation.lines().count() - 1
}

fn inputs() -> impl Strategy<Value = (usize, [usize; 2], Vec<usize>)> {
    (2..10usize).prop_flat_map(|count| {
        let open = (0..count, 1..count)
            .prop_map(move |(first, gap)| [first + 1, (first + gap) % count + 1]);
        (Just(count), open, prop::collection::vec(1..=count, 0..8))
    })
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn answers_and_slides_match_the_search((count, open, list) in inputs()) {
        let (closets, mut explanation) = (Closets::new(count, open, list.clone()).unwrap(), Vec::new());
        closets.explain(&mut explanation).unwrap();
        let slides = replay(count, open, &list, &String::from_utf8(explanation).unwrap());
        prop_assert_eq!([closets.fewest_moves(), slides], [search(count, open, &list); 2]);
    }
}

#[test]
fn the_nearer_opening_is_not_always_right() {
    assert_eq!(Closets::new(9, [1, 9], vec![5, 1]).unwrap().fewest_moves(), 4);
}

#[test]
fn states_grow_with_the_list_and_not_the_row() {
    let list = (0..300).map(|at| at * 314_159 % 1_000_000 + 1).collect();
    let stats = Closets::new(1_000_000, [1, 2], list).unwrap().solve().1;
    assert!(stats.states <= 302 * 303 / 2, "{stats}");
}
