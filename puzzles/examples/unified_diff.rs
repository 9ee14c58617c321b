//! `unified_diff OLD NEW`: the fewest changed lines between two text files, as `patch` takes them.
//!
//! State: a line of each file. Cost: the product of their lengths.
//! Shows: steps through a table that is far larger than the memory that they take.

use std::collections::HashMap;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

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

/// The name as `patch` reads it: quoted, with octal escapes, unless it is plain.
fn header(path: &Path) -> String {
    let escape = |&byte: &u8| match byte {
        b'!' | b'#'..=b'[' | b']'..=b'~' => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    };
    let name: String = path.as_os_str().as_encoded_bytes().iter().map(escape).collect();
    if name.contains('\\') { format!("\"{name}\"") } else { name }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let text = match std::fs::read(path) {
        Ok(text) if text.contains(&0) => Err("binary or UTF-16, not plain text".into()),
        other => other.map_err(|error| error.to_string()),
    };
    text.map_err(|error| format!("{}: {error}", path.display()))
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let paths = std::env::args_os().map(PathBuf::from).collect::<Vec<_>>();
    let [_, old, new] = &paths[..] else { Err("give two files")? };
    let texts = [read(old)?, read(new)?];
    let lines =
        [0, 1].map(|at| texts[at].split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let numbers: HashMap<_, _> = lines.iter().flatten().zip(0..).collect();
    let [a, b] = [0, 1].map(|at| lines[at].iter().map(|line| numbers[line]).collect::<Vec<_>>());

    let steps = table(&a, &b, 0, 0).steps().collect::<Vec<_>>();
    let is_shown =
        |at: usize| steps[at.max(3) - 3..steps.len().min(at + 4)].iter().any(|s| s.0 != b' ');
    let mut head = format!("--- {}\n+++ {}\n", header(old), header(new));
    let (mut out, mut at) = (stdout().lock(), 0);
    while let Some(first) = (at..steps.len()).find(|&at| is_shown(at)) {
        at = (first..steps.len()).find(|&at| !is_shown(at)).unwrap_or(steps.len());
        let (hunk, (_, i, j)) = (&steps[first..at], steps[first]);
        let [was, now] = [b'+', b'-'].map(|other| hunk.iter().filter(|s| s.0 != other).count());
        writeln!(out, "{head}@@ -{},{was} +{},{now} @@", i + was.min(1), j + now.min(1))?;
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
