//! Educational DP Contest C: each day has three activities with a score, and none may be done two
//! days running. What is the best total?
//!
//! State: the day, and yesterday's activity. Cost: 4 states a day.
//! Shows: an enum in an `Option` as a key, which needs no range.

use std::io::{read_to_string, stdin};

use memo_dp::{Finite, capture};

#[derive(Clone, Copy, PartialEq, Finite)]
enum Activity {
    Swim,
    Hunt,
    Study,
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let scores: Vec<_> = numbers[1..].chunks(3).collect();
    capture! {
        #[memo_dp(day in 0..=scores.len())]
        fn best(day: usize, yesterday: Option<Activity>) -> u32 {
            let Some(score) = scores.get(day) else { return 0 };
            let choices = [Activity::Swim, Activity::Hunt, Activity::Study].into_iter();
            let allowed = choices.filter(|&today| Some(today) != yesterday);
            allowed.map(|today| score[today as usize] + best(day + 1, Some(today))).max().unwrap()
        }
    }
    println!("{}", best(0, None));
}
