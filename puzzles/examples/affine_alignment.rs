//! `affine_alignment FILE..`: the best alignment of the two sequences in some FASTA files. A match
//! scores 2, a mismatch -3, and a gap -10 and then -1 for each letter.
//!
//! State: a place in each sequence, and whether a gap ends there. Cost: the product of their lengths.
//! Shows: a group that is swept and traced as one table, and a progress bar.

use std::ops::ControlFlow::Continue;

use indicatif::ProgressBar;
use memo_dp::memo_dp;

#[memo_dp]
mod score {
    use memo_dp::{memo_dp, step};

    const NEVER: i32 = i32::MIN / 2;

    #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = table, steps = Option<[u8; 2]>)]
    pub(crate) fn best(a: &[u8], b: &[u8], i: usize, j: usize) -> i32 {
        if i == 0 && j == 0 {
            return 0;
        }
        let gap = step!(None, down(a, b, i, j)).max(step!(None, across(a, b, i, j)));
        if i == 0 || j == 0 {
            return gap;
        }
        let (x, y) = (a[i - 1], b[j - 1]);
        gap.max(step!(Some([x, y]), best(a, b, i - 1, j - 1) + if x == y { 2 } else { -3 }))
    }

    #[memo_dp(i in 0..=a.len(), j in 0..=b.len())]
    fn down(a: &[u8], b: &[u8], i: usize, j: usize) -> i32 {
        if i == 0 {
            return NEVER;
        }
        step!(Some([a[i - 1], b'-']), best(a, b, i - 1, j) - 11)
            .max(step!(Some([a[i - 1], b'-']), down(a, b, i - 1, j) - 1))
    }

    #[memo_dp(i in 0..=a.len(), j in 0..=b.len())]
    fn across(a: &[u8], b: &[u8], i: usize, j: usize) -> i32 {
        if j == 0 {
            return NEVER;
        }
        step!(Some([b'-', b[j - 1]]), best(a, b, i, j - 1) - 11)
            .max(step!(Some([b'-', b[j - 1]]), across(a, b, i, j - 1) - 1))
    }
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let mut sequences = Vec::<Vec<u8>>::new();
    for path in std::env::args().skip(1) {
        let bytes = std::fs::read(&path).map_err(|error| format!("{path}: {error}"))?;
        let (text, first) = (encoding_rs::UTF_8.decode(&bytes).0, sequences.len());
        for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.starts_with(';')) {
            sequences.extend(line.starts_with('>').then(Vec::new));
            for letter in line.chars().filter(|c| !line.starts_with('>') && !c.is_whitespace()) {
                let open = sequences[first..]
                    .last_mut()
                    .ok_or_else(|| format!("{path}: no `>` line first"))?;
                let is_fit = letter.is_ascii_alphabetic() || letter == '*';
                open.push(
                    is_fit
                        .then_some(letter.to_ascii_uppercase() as u8)
                        .ok_or_else(|| format!("{path}: {letter:?} is no letter"))?,
                );
            }
        }
    }
    let [a, b] = &sequences[..] else { Err(format!("{} sequences, not two", sequences.len()))? };

    let (table, bar) = (score::table(a, b, a.len(), b.len()), ProgressBar::no_length());
    let score = table.try_value_with(|stats| {
        bar.set_length(stats.cells.unwrap_or(0) as u64);
        Continue(bar.set_position(stats.states as u64))
    })?;
    bar.finish_and_clear();
    let columns = Vec::from_iter(table.steps().flatten());
    let [top, bottom] = [0, 1]
        .map(|row| String::from_iter(columns.iter().rev().map(|column| char::from(column[row]))));
    println!("{score}\n{top}\n{bottom}");
    Ok(())
}

fn main() -> std::process::ExitCode {
    run().map_or_else(|error| (eprintln!("error: {error}"), 1.into()).1, |()| 0.into())
}
