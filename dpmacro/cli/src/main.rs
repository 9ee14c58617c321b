//! The `memo-dp` command.

mod annotated;
mod bundle;
mod expand;
mod source;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Tools for programs that use `#[memo_dp]`.
#[derive(Parser)]
#[command(name = "memo-dp", version)]
enum Command {
    /// Print one self-contained Rust file that needs only `std`, for an online judge
    Bundle {
        /// The program's root file; the files of its `mod` declarations are inlined
        file: PathBuf,
    },
    /// Print what the attribute decided for each function, and the code that it writes
    Expand {
        /// A Rust source file
        file: PathBuf,
        /// Show only this function
        function: Option<String>,
    },
}

fn main() -> ExitCode {
    let output = match Command::parse() {
        Command::Bundle { file } => bundle::bundle(&file).map(|bundle| {
            bundle.warnings.iter().for_each(|warning| eprintln!("{warning}"));
            bundle.text
        }),
        Command::Expand { file, function } => expand::expand(&file, function.as_deref()),
    };
    let printed = output.and_then(|text| match io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` may stop whenever it likes.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("error: cannot write: {error}"))
        }
        _ => Ok(()),
    });
    printed.map_or_else(
        |message| {
            eprintln!("{message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
