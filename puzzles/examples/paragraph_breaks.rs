//! `paragraph_breaks FILE [WIDTH]`: reflows a text to 72 characters, or `WIDTH`, with the most even
//! right edge. Blank lines part paragraphs. A line costs the square of its unused room, but a
//! paragraph's last is free, and a word that is too long gets a line of its own.
//!
//! State: the first word of a line. Cost: `n log n`, at any width.
//! Shows: `monotone!` over a sliding window, whose end leaves out the lines that do not fit; `step!` in it.

use std::io::{BufWriter, Write, stdout};
use std::num::NonZeroU16;
use std::path::PathBuf;

use encoding_rs::UTF_8;
use memo_dp::{capture, monotone, step};

/// The word after each line.
fn breaks(words: &[&str], width: usize) -> Vec<usize> {
    // Where each word would start on one endless line.
    let mut starts = vec![0];
    for word in words {
        starts.push(starts[starts.len() - 1] + word.chars().count() + 1);
    }
    capture! {
        #[memo_dp(first in 0..=words.len(), bottom_up, handle = table, steps = usize)]
        fn raggedness(first: usize) -> u64 {
            let edge = starts[first] + width + 1;
            if starts[words.len()] <= edge {
                return 0;
            }
            let most = (starts[first + 1..].partition_point(|&start| start <= edge)).max(1);
            let line = |next: usize| (edge.saturating_sub(starts[next]) as u64).pow(2);
            monotone!((first + 1..=first + most).map(|next| step!(next, line(next) + raggedness(next))).min())
                .unwrap()
        }
    }
    let mut breaks: Vec<_> = table.at(0).steps().chain([words.len()]).collect();
    breaks.dedup();
    breaks
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let args = std::env::args_os().map(PathBuf::from).collect::<Vec<_>>();
    let (path, width) = match &args[..] {
        [_, path] => (path, "72".into()),
        [_, path, width] => (path, width.to_string_lossy()),
        _ => Err("give a file, and perhaps a width")?,
    };
    let width: NonZeroU16 =
        width.trim().parse().map_err(|_| "the width must be from 1 to 65535")?;
    let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let (text, _, is_malformed) = UTF_8.decode(&bytes);
    if is_malformed || text.contains('\0') {
        Err(format!("{}: not UTF-8 text, nor UTF-16 with a byte order mark", path.display()))?;
    }

    let text = text.replace("\r\n", "\n");
    let lines: Vec<_> = text.split(['\n', '\r']).collect();
    let paragraphs =
        lines.split(|line| line.trim_ascii().is_empty()).filter(|lines| !lines.is_empty());
    let mut out = BufWriter::new(stdout().lock());
    for (number, lines) in paragraphs.enumerate() {
        let words: Vec<_> = lines.iter().flat_map(|line| line.split_ascii_whitespace()).collect();
        let mut first = 0;
        write!(out, "{}", if number > 0 { "\n" } else { "" })?;
        for next in breaks(&words, width.get().into()) {
            writeln!(out, "{}", words[first..next].join(" "))?;
            first = next;
        }
    }
    Ok(out.flush()?)
}

fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}
