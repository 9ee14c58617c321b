//! Educational DP Contest L: two players take turns to take a number from either end of a row. By
//! how much does the first lead, if both play their best?
//!
//! State: the part of the row that is left. Cost: `n * n / 2`.
//! Shows: a triangle, of which `bottom_up` keeps two rows.

use std::io::{read_to_string, stdin};

use memo_dp::memo_dp;

#[memo_dp(l in 0..=row.len(), r in |l| l..=row.len(), bottom_up)]
fn lead(row: &[i64], l: usize, r: usize) -> i64 {
    if l == r { 0 } else { (row[l] - lead(row, l + 1, r)).max(row[r - 1] - lead(row, l, r - 1)) }
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let row = &numbers[1..];
    println!("{}", lead(row, 0, row.len()));
}
