//! Educational DP Contest R: how many walks of a given length, up to 10^18, has a directed graph?
//!
//! State: a length. Halving meets at most two lengths at each of 60 levels. Cost: `120 * n^3`.
//! Shows: a key far too large for an array, and a result that is a whole matrix.

use std::io::{read_to_string, stdin};

use memo_dp::memo_dp;

const MODULUS: u64 = 1_000_000_007;

/// The number of walks from each vertex to each other.
#[memo_dp]
fn walks(edges: &[Vec<u64>], length: u64) -> Vec<Vec<u64>> {
    if length == 1 {
        return edges.to_vec();
    }
    let (first, second) = (walks(edges, length / 2), walks(edges, length - length / 2));
    let joined = |row: &[u64], to: usize| {
        row.iter().zip(&second).fold(0, |sum, (there, onward)| (sum + there * onward[to]) % MODULUS)
    };
    first.iter().map(|row| (0..edges.len()).map(|to| joined(row, to)).collect()).collect()
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let edges: Vec<_> =
        numbers[2..].chunks(numbers[0].try_into().unwrap()).map(Vec::from).collect();
    println!("{}", walks(&edges, numbers[1]).concat().iter().sum::<u64>() % MODULUS);
}
