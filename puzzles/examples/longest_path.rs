//! Educational DP Contest G: how many edges has the longest path of an acyclic graph?
//!
//! State: the vertex where the path starts. Cost: vertices plus edges.
//! Shows: a loop of calls that share one table; and recursion 100,000 deep.

use std::io::{read_to_string, stdin};

use memo_dp::capture;

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut edges = vec![Vec::new(); numbers[0]];
    for edge in numbers[2..].chunks(2) {
        edges[edge[0] - 1].push(edge[1] - 1);
    }
    capture! {
        #[memo_dp(from in 0..edges.len())]
        fn longest(from: usize) -> usize {
            edges[from].iter().map(|&to| 1 + longest(to)).max().unwrap_or(0)
        }
    }
    println!("{}", (0..edges.len()).map(longest).max().unwrap());
}
