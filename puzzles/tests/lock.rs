//! The lock, against a search over its states.

use std::collections::VecDeque;

use memo_dp_puzzles::Puzzle;
use memo_dp_puzzles::lock::{Lock, Turn, Way};

fn digits(number: usize, disks: usize) -> Vec<u8> {
    format!("{number:0disks$}").bytes().map(|byte| byte - b'0').collect()
}

/// The fewest moves from all zeros to each setting, by the rules alone.
fn distances(disks: usize) -> Vec<Option<u32>> {
    let mut distances = vec![None; (0..disks).map(|_| 10).product()];
    distances[0] = Some(0);
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((number, moves)) = queue.pop_front() {
        let setting = digits(number, disks);
        for (first, width) in
            (0..disks).flat_map(|first| (1..=3.min(disks - first)).map(move |width| (first, width)))
        {
            for places in [1, 2, 3, 7, 8, 9] {
                let mut next = setting.clone();
                next[first..first + width]
                    .iter_mut()
                    .for_each(|digit| *digit = (*digit + places) % 10);
                let next = next.iter().fold(0, |number, &digit| number * 10 + usize::from(digit));
                if distances[next].is_none() {
                    distances[next] = Some(moves + 1);
                    queue.push_back((next, moves + 1));
                }
            }
        }
    }
    distances
}

fn replay(mut setting: Vec<u8>, moves: &[Turn]) -> Vec<u8> {
    for Turn { disks, way, places } in moves {
        assert!((1..=3).contains(&disks.len()) && (1..=3).contains(places));
        for digit in &mut setting[disks.clone()] {
            *digit = (*digit + if *way == Way::Up { *places } else { 10 - places }) % 10;
        }
    }
    setting
}

fn is_thorough() -> bool {
    std::env::var_os("MEMO_DP_THOROUGH").is_some()
}

#[test]
fn answers_and_moves_match_the_search() {
    for (disks, stride) in (1..).zip(if is_thorough() { [1, 1, 1, 13] } else { [1, 1, 13, 131] }) {
        for (number, distance) in distances(disks).into_iter().enumerate().step_by(stride) {
            // Only the difference matters, so start anywhere.
            let current = digits(number * 7 % (0..disks).map(|_| 10).product::<usize>(), disks);
            let goal: Vec<_> =
                current.iter().zip(digits(number, disks)).map(|(a, b)| (a + b) % 10).collect();
            let lock = Lock::new(current.clone(), goal.clone()).unwrap();
            let moves = lock.moves();
            assert_eq!(
                (Some(lock.fewest_moves()), moves.len().try_into().ok()),
                (distance, distance),
                "{lock:?}"
            );
            assert_eq!(replay(current, &moves), goal);
        }
    }
}

#[test]
fn a_long_lock_has_at_most_100_states_a_disk() {
    let disks = if is_thorough() { 3000 } else { 300 };
    let (answer, stats) = Lock::new(vec![0; disks], vec![3; disks]).unwrap().solve();
    assert!(
        answer as usize == disks / 3 && stats.states <= (disks + 1) * 100 && stats.spilled == 0,
        "{answer}, {stats}"
    );
}

#[test]
fn the_constructor_checks_its_digits() {
    assert_eq!(
        Lock::new(vec![10], vec![0]).unwrap_err().to_string(),
        "a digit is 10; expected a whole number from 0 to 9"
    );
    assert_eq!(
        Lock::new(vec![1], vec![]).unwrap_err().to_string(),
        "the goal has 0 digits; expected 1"
    );
}
