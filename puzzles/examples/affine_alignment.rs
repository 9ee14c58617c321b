//! `affine_alignment FILE..`: the best alignment of the two sequences in some FASTA files. A match
//! scores 2, a mismatch -3, and a gap -10 and then -1 for each letter.
//!
//! State: a place in each sequence, and whether a gap ends there. Cost: the product of their lengths.
//! Shows: a group that is swept and traced as one table, and a progress bar.

use std::error::Error;
use std::io::{Write, stdout};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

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
        let pair = Some([a[i - 1], b'-']);
        step!(pair, best(a, b, i - 1, j) - 11).max(step!(pair, down(a, b, i - 1, j) - 1))
    }

    #[memo_dp(i in 0..=a.len(), j in 0..=b.len())]
    fn across(a: &[u8], b: &[u8], i: usize, j: usize) -> i32 {
        if j == 0 {
            return NEVER;
        }
        let pair = Some([b'-', b[j - 1]]);
        step!(pair, best(a, b, i, j - 1) - 11).max(step!(pair, across(a, b, i, j - 1) - 1))
    }
}

fn read_fasta(path: &Path) -> Result<Vec<Vec<u8>>, Box<dyn Error>> {
    let text = encoding_rs::UTF_8.decode(&std::fs::read(path)?).0.replace('\r', "\n");
    let text = text.trim().strip_prefix('>').ok_or("no `>` line first")?.to_ascii_uppercase();
    let letters = |record: &str| record.lines().skip(1).flat_map(str::split_whitespace).collect();
    let sequences: Vec<String> = text.split("\n>").map(letters).collect();
    match sequences.concat().chars().find(|c| !matches!(c, 'A'..='Z' | '*')) {
        Some(other) => Err(format!("{other:?} is no letter").into()),
        None => Ok(sequences.into_iter().map(String::into_bytes).collect()),
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let read =
        |path: PathBuf| read_fasta(&path).map_err(|error| format!("{}: {error}", path.display()));
    let paths = std::env::args_os().skip(1).map(PathBuf::from);
    let sequences = paths.map(read).collect::<Result<Vec<_>, _>>()?.concat();
    let [a, b] = &sequences[..] else { Err(format!("{} sequences, not 2", sequences.len()))? };

    let (table, bar) = (score::table(a, b, a.len(), b.len()), ProgressBar::no_length());
    let score = table.try_value_with(|stats| {
        bar.set_length(stats.cells.unwrap_or(0) as u64);
        bar.set_position(stats.states as u64);
        ControlFlow::Continue(())
    })?;
    bar.finish_and_clear();
    let columns = table.steps().flatten().collect::<Vec<_>>();
    let row = |at: usize| columns.iter().rev().map(|pair| char::from(pair[at])).collect::<String>();
    writeln!(stdout(), "{score}\n{}\n{}", row(0), row(1))?;
    Ok(())
}

fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}
