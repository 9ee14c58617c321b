//! Educational DP Contest D: which items, within a total weight, are worth the most?
//!
//! State: the next item, and the room left. Cost: `n * room`.
//! Shows: `bottom_up`, which here keeps two rows and fills them with vector instructions.

use std::io::{read_to_string, stdin};

use memo_dp::memo_dp;

#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up)]
fn best(items: &[(usize, u64)], i: usize, room: usize) -> u64 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let skip = best(items, i + 1, room);
    if weight > room { skip } else { skip.max(value + best(items, i + 1, room - weight)) }
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let items: Vec<_> = numbers[2..].chunks(2).map(|item| (item[0], item[1] as u64)).collect();
    println!("{}", best(&items, 0, numbers[1]));
}
