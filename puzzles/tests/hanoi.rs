//! Ranked Hanoi, against a simulation of its rules under all 720 rankings.

use memo_dp_puzzles::Puzzle;
use memo_dp_puzzles::hanoi::{Hanoi, Move, Peg};

fn rankings() -> impl Iterator<Item = [Move; 6]> {
    let pegs = [Peg::A, Peg::B, Peg::C];
    (0..720).map(move |mut number| {
        let all = pegs.into_iter().flat_map(|from| pegs.map(|to| Move { from, to }));
        let mut left: Vec<_> = all.filter(|step| step.from != step.to).collect();
        [6, 5, 4, 3, 2, 1].map(|choices| {
            let chosen = left.remove(number % choices);
            number /= choices;
            chosen
        })
    })
}

fn simulate(disks: usize, ranking: [Move; 6]) -> Vec<Move> {
    let mut pegs: [Vec<usize>; 3] = [(1..=disks).rev().collect(), Vec::new(), Vec::new()];
    let (mut moves, mut latest) = (Vec::new(), 0);
    while pegs[1].len() < disks && pegs[2].len() < disks {
        let is_legal = |step: &Move| {
            let below = pegs[step.to as usize].last();
            pegs[step.from as usize]
                .last()
                .is_some_and(|disk| *disk != latest && below.is_none_or(|below| disk < below))
        };
        let step = ranking.into_iter().find(is_legal).unwrap();
        latest = pegs[step.from as usize].pop().unwrap();
        pegs[step.to as usize].push(latest);
        moves.push(step);
    }
    moves
}

#[test]
fn steps_and_moves_match_the_simulation() {
    for (ranking, disks) in
        rankings().flat_map(|ranking| (1..=5).map(move |disks| (ranking, disks)))
    {
        let (hanoi, expected, mut moves) =
            (Hanoi::new(disks, ranking).unwrap(), simulate(disks, ranking), Vec::new());
        let finished = hanoi.try_for_each_move(|step| {
            moves.push(step);
            Ok::<(), ()>(())
        });
        assert_eq!(
            (finished, hanoi.steps(), moves),
            (Ok(()), expected.len() as u128, expected),
            "{hanoi:?}"
        );
    }
}

#[test]
fn eighty_disks_follow_the_three_known_laws() {
    let laws = [(1 << 80) - 1, 3u128.pow(79), 2 * 3u128.pow(79) - 1];
    for ranking in rankings().step_by(7) {
        let (answer, stats) = Hanoi::new(80, ranking).unwrap().solve();
        let law = [7, 9, 17].iter().position(|&steps| steps == simulate(3, ranking).len()).unwrap();
        assert!(answer == laws[law] && stats.states <= 6 * 80, "{ranking:?}: {answer}, {stats}");
    }
}
