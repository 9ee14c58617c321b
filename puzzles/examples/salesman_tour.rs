//! The travelling salesman: given `n` and a matrix of distances, print the length of the shortest
//! round trip through every city, and then its route.
//!
//! State: the cities seen, and the one we are in (Held–Karp). Cost: `n^2 * 2^n`.
//! Shows: a method, and steps from a `bottom_up` table.

use std::io::{read_to_string, stdin};

use memo_dp::{memo_dp, step};

struct Map<'a> {
    roads: Vec<&'a [u32]>,
}

impl Map<'_> {
    /// The shortest way from `at` through the unseen cities and back to city 0.
    #[memo_dp(seen in 0..1 << self.roads.len(), at in 0..self.roads.len(), bottom_up, handle = tours, steps = usize)]
    fn shortest(&self, seen: usize, at: usize) -> u32 {
        let unseen = (0..self.roads.len()).filter(|next| seen >> next & 1 == 0);
        let onward = unseen
            .map(|next| step!(next, self.roads[at][next] + self.shortest(seen | 1 << next, next)));
        onward.min().unwrap_or(self.roads[at][0])
    }
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let map = Map { roads: numbers[1..].chunks(numbers[0] as usize).collect() };
    let tours = map.tours(1, 0);
    let route: Vec<_> = tours.steps().map(|city| (city + 1).to_string()).collect();
    println!("{}\n1 {} 1", tours.value(), route.join(" "));
}
