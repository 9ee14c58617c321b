//! Educational DP Contest P: in how many ways can a tree's vertices be painted black and white,
//! with no two black ones adjacent?
//!
//! State: a vertex, its parent, and whether the parent is black. Cost: two states a vertex.
//! Shows: no ranges, and so a hash table. An array would have a cell for every pair of vertices.

use std::io::{read_to_string, stdin};

use memo_dp::capture;

const MODULUS: u64 = 1_000_000_007;

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut edges = vec![Vec::new(); numbers[0] + 1];
    for edge in numbers[1..].chunks(2) {
        edges[edge[0]].push(edge[1]);
        edges[edge[1]].push(edge[0]);
    }
    capture! {
        #[memo_dp]
        fn paintings(vertex: usize, parent: usize, under_black: bool) -> u64 {
            let painted = |black| {
                let children = edges[vertex].iter().filter(|&&next| next != parent);
                children.fold(1, |ways, &child| ways * paintings(child, vertex, black) % MODULUS)
            };
            if under_black { painted(false) } else { (painted(false) + painted(true)) % MODULUS }
        }
    }
    println!("{}", paintings(1, 0, false));
}
