//! In the style of Advent of Code: the first line lists pieces, separated by commas, and each
//! later line is a word. In how many ways, in all, can the words be put together from the pieces?
//!
//! State: the rest of the word. Cost: its length times the number of pieces.
//! Shows: a `&str` as a key. It is compared by address, so a long suffix costs no more than a short one.

use std::io::{read_to_string, stdin};

use memo_dp::capture;

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let (pieces, words) = text.split_once('\n').unwrap();
    let pieces: Vec<_> =
        pieces.split(',').map(str::trim).filter(|piece| !piece.is_empty()).collect();
    capture! {
        #[memo_dp]
        fn ways(word: &str) -> u64 {
            let rests = pieces.iter().filter_map(|piece| word.strip_prefix(piece));
            if word.is_empty() { 1 } else { rests.map(ways).sum() }
        }
    }
    println!("{}", words.split_whitespace().map(ways).sum::<u64>());
}
