//! `viterbi_decoder MODEL WORDS [K]`: the likeliest hidden states behind a file of words, or the `K` likeliest
//! sequences of them, each after the logarithm of its probability. Each line of the model is
//! `start STATE P`, `move STATE STATE P` or `show STATE WORD P`; what it omits has P = 0.
//!
//! State: a word, and the hidden state there. Cost: the square of the hidden states for each word.
//! Shows: `ranked_by`, from one last state that every ending leads to.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use memo_dp::{capture, step};

fn run() -> Result<(), String> {
    let paths = std::env::args_os().map(PathBuf::from).collect::<Vec<_>>();
    let ([_, model, words] | [_, model, words, _]) = &paths[..] else {
        return Err("give two files, and perhaps a count".into());
    };
    let count = |text: &PathBuf| text.to_str()?.trim().parse().ok().filter(|&count| count > 0);
    let count =
        paths.get(3).map(|text| count(text).ok_or("the count must be 1 or more")).transpose()?;
    let read = |path: &Path| fs::read(path).map_err(|error| format!("{}: {error}", path.display()));
    let (files, model) = ([read(model)?, read(words)?], model.display());
    let [rules, words] = [0, 1].map(|at| UTF_8.decode(&files[at]).0.replace("\r\n", "\n"));
    let (mut logs, mut states) = (HashMap::new(), BTreeSet::new());
    for (line, number) in rules.split(['\n', '\r']).zip(1..).filter(|rule| rule.0.trim() != "") {
        let mut parts = line.split_whitespace().collect::<Vec<_>>();
        let p = parts.pop().and_then(|p| p.parse::<f64>().ok()).filter(|p| (0.0..=1.0).contains(p));
        let (Some(p), ["start", _] | ["move" | "show", _, _]) = (p, &parts[..]) else {
            return Err(format!("{model}:{number}: expected a rule and a probability, as in 0.5"));
        };
        states.insert(parts[1]);
        if logs.insert(parts, p.ln()).is_some() {
            return Err(format!("{model}:{number}: this rule is given twice"));
        }
    }
    let log = |rule: &[&str]| logs.get(rule).copied().unwrap_or(f64::NEG_INFINITY);
    let states = Vec::from_iter(states);
    let into =
        |s| states.iter().map(|r| log(&["move", r, s])).chain([log(&["start", s])]).collect();
    let showing = |word| states.iter().map(|s| log(&["show", s, word])).collect();
    let moves = states.iter().copied().map(into).collect::<Vec<Vec<_>>>();
    let shows = words.split_whitespace().map(showing).collect::<Vec<Vec<_>>>();

    let (end, ending) = (shows.len(), vec![0.0; states.len()]);
    if end == 0 {
        return Err("there are no words".into());
    }
    capture! {
        /// In logarithms. The last of `moves[s]` is for starting in `s`; `shows[t]` is for word `t`.
        #[memo_dp(t in 0..=end, s in 0..states.len(), bottom_up, handle = table, steps = usize)]
        fn odds(t: usize, s: usize) -> f64 {
            let (into, here) = if t == end { (&ending, 0.0) } else { (&moves[s], shows[t][s]) };
            if t == 0 {
                return into[moves.len()] + here;
            }
            let ways = (0..moves.len()).map(|r| step!(r, odds(t - 1, r) + into[r] + here));
            ways.fold(f64::NEG_INFINITY, f64::max)
        }
    }
    if !odds(end, 0).is_finite() {
        return Err("the model cannot show these words".into());
    }
    let ranked = table.at(end, 0).ranked_by(|a, b| b.total_cmp(a));
    for (odds, path) in ranked.take(count.unwrap_or(1)).take_while(|found| found.0.is_finite()) {
        let names = path.iter().rev().map(|&s| states[s]).collect::<Vec<_>>().join(" ");
        let line = if count.is_some() { format!("{odds:.4}\t{names}") } else { names };
        writeln!(stdout(), "{line}").map_err(|error| error.to_string())?;
    }
    Ok(())
}

fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}
