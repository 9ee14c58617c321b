//! `unified_diff OLD NEW`: the fewest changed lines between two text files, as `patch` takes them.
//!
//! State: a line of each file. Cost: the product of their lengths.
//! Shows: steps through a table that is far larger than the memory that they take.

use std::collections::HashMap;
use std::io::{Write, stdout};

use memo_dp::{memo_dp, step};

/// A step has its sign, and how many lines of each file come before it.
#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = table, steps = (u8, usize, usize))]
fn changes(a: &[u32], b: &[u32], i: usize, j: usize) -> u32 {
    let (has_old, has_new) = (i < a.len(), j < b.len());
    if has_old && has_new && a[i] == b[j] {
        return step!((b' ', i, j), changes(a, b, i + 1, j + 1));
    }
    let cut = if has_old { step!((b'-', i, j), 1 + changes(a, b, i + 1, j)) } else { !0 };
    let add = if has_new { step!((b'+', i, j), 1 + changes(a, b, i, j + 1)) } else { !0 };
    if has_old || has_new { cut.min(add) } else { 0 }
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let [_, old, new] = &Vec::from_iter(std::env::args())[..] else { Err("give two files")? };
    let read = |path| match std::fs::read(path) {
        Ok(text) if text.contains(&0) => Err(format!("{path}: binary or UTF-16, not plain text")),
        other => other.map_err(|error| format!("{path}: {error}")),
    };
    let texts = [read(old)?, read(new)?];
    let lines = [0, 1].map(|at| Vec::from_iter(texts[at].split_inclusive(|&byte| byte == b'\n')));
    let numbers: HashMap<_, _> = lines.iter().flatten().zip(0..).collect();
    let [a, b] = [0, 1].map(|at| Vec::from_iter(lines[at].iter().map(|line| numbers[line])));

    let steps = Vec::from_iter(table(&a, &b, 0, 0).steps());
    let is_shown =
        |at: usize| steps[at.max(3) - 3..steps.len().min(at + 4)].iter().any(|s| s.0 != b' ');
    let (mut out, mut at, mut head) = (stdout().lock(), 0, format!("--- {old}\n+++ {new}\n"));
    while let Some(first) = (at..steps.len()).find(|&at| is_shown(at)) {
        at = (first..steps.len()).find(|&at| !is_shown(at)).unwrap_or(steps.len());
        let (hunk, (_, i, j)) = (&steps[first..at], steps[first]);
        let [m, n] = [b'+', b'-'].map(|other| hunk.iter().filter(|s| s.0 != other).count());
        writeln!(out, "{head}@@ -{},{m} +{},{n} @@", i + m.min(1), j + n.min(1))?;
        head.clear();
        for &(sign, i, j) in hunk {
            let line = if sign == b'+' { lines[1][j] } else { lines[0][i] };
            let end = if line.ends_with(b"\n") { "" } else { "\n\\ No newline at end of file\n" };
            out.write_all(&[&[sign], line, end.as_bytes()].concat())?;
        }
    }
    Ok(())
}

fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}
