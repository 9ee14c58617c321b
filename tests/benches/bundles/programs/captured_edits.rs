//! An edit script, from `capture!`.

use memo_dp::{capture, step};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<Vec<u8>> = text.split_whitespace().map(Vec::from).collect();
    let (a, b) = (&words[0], &words[1]);
    capture! {
        #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = table, steps = char)]
        fn edits(i: usize, j: usize) -> u32 {
            if i == 0 || j == 0 {
                return (i + j) as u32;
            }
            let change = step!('=', edits(i - 1, j - 1) + u32::from(a[i - 1] != b[j - 1]));
            change.min(step!('-', edits(i - 1, j) + 1)).min(step!('+', edits(i, j - 1) + 1))
        }
    }
    println!("{}", table.at(a.len(), b.len()).steps().collect::<String>());
}
