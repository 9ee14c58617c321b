//! Two players move a token along arrows by turns, and whoever cannot move loses. Given `n m` and `m` arrows, print
//! for each of the `n` places how the game ends for the player who starts there. One that never ends is a draw.
//!
//! State: the place. Cost: about the number of arrows.
//! Shows: `fixpoint` from "nothing is known", which is what stays where nobody can force an end.

use std::io::{read_to_string, stdin};

use memo_dp::capture;

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Win,
    Loss,
    Draw,
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut arrows = vec![Vec::new(); numbers[0]];
    numbers[2..].chunks(2).for_each(|arrow| arrows[arrow[0] - 1].push(arrow[1] - 1));
    capture! {
        #[memo_dp(at in 0..arrows.len(), fixpoint = End::Draw)]
        fn end(at: usize) -> End {
            arrows[at].iter().fold(End::Loss, |best, &to| match (best, end(to)) {
                (End::Win, _) | (_, End::Loss) => End::Win,
                (_, End::Draw) => End::Draw,
                (_, End::Win) => best,
            })
        }
    }
    let ends: Vec<_> = (0..arrows.len()).map(|at| format!("{:?}", end(at))).collect();
    println!("{}", ends.join(" "));
}
