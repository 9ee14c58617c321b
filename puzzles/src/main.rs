//! The `puzzles` command.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser};
use memo_dp_puzzles::Puzzle;
use memo_dp_puzzles::closet::Closets;
use memo_dp_puzzles::hanoi::Hanoi;
use memo_dp_puzzles::lock::Lock;

/// Several times the largest valid input, so that an endless one is refused at once.
const MOST_BYTES: u64 = 4 << 20;

/// The limit of a handle's `dot()`.
const MOST_DRAWN_STATES: usize = 10_000;

/// Solves a judge puzzle and prints the answer.
#[derive(Parser)]
#[command(name = "puzzles", version)]
enum Command {
    /// Fewest moves to set a lock. Input: N, the current digits, the goal (`3 555 464`)
    Lock(Options),
    /// Fewest door slides to open closets in turn. Input: n, the two open closets, the list's
    /// length, the list (`7 2 5 4 3 1 6 5`)
    Closet(Options),
    /// Steps of Hanoi with ranked moves. Input: N, the six moves, best first (`2 AB BA CA BC CB AC`)
    Hanoi(Options),
}

#[derive(Args)]
struct Options {
    /// The input; standard input if it is left out or `-`
    file: Option<PathBuf>,
    /// After the answer, print the moves, each with the state after it
    #[arg(long)]
    explain: bool,
    /// Print the table's statistics on standard error
    #[arg(long)]
    stats: bool,
    /// Print the state graph as Graphviz text, in place of the answer
    #[arg(long, conflicts_with = "explain")]
    dot: bool,
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Lock(options) => run::<Lock>(&options),
        Command::Closet(options) => run::<Closets>(&options),
        Command::Hanoi(options) => run::<Hanoi>(&options),
    };
    match outcome {
        // A reader such as `head` may stop whenever it likes.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run<P: Puzzle>(options: &Options) -> Result<(), Box<dyn Error>> {
    let puzzle: P =
        read(options.file.as_deref().filter(|&path| path != Path::new("-")))?.parse()?;
    let (answer, stats) = puzzle.solve();
    if options.dot && stats.states > MOST_DRAWN_STATES {
        return Err(format!(
            "the graph has {} states; --dot draws at most {MOST_DRAWN_STATES}",
            stats.states
        )
        .into());
    }
    if options.stats {
        eprintln!("{stats}");
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if options.dot {
        write!(out, "{}", puzzle.dot())?;
    } else {
        writeln!(out, "{answer}")?;
    }
    if options.explain {
        puzzle.explain(&mut out)?;
    }
    Ok(out.flush()?)
}

fn read(file: Option<&Path>) -> Result<String, String> {
    let mut bytes = Vec::new();
    let outcome = match file {
        Some(path) => {
            File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        }
        None => io::stdin().take(MOST_BYTES + 1).read_to_end(&mut bytes),
    };
    let name = file.map_or_else(|| "standard input".into(), |path| path.display().to_string());
    match outcome {
        Err(error) => Err(format!("cannot read {name}: {error}")),
        Ok(len) if len as u64 > MOST_BYTES => {
            Err(format!("{name} is too long; expected at most {MOST_BYTES} bytes"))
        }
        Ok(_) => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
    }
}
