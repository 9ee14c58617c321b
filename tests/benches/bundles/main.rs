//! Bundles beside the same programs on the library: their bytes, and the time and memory of the whole process.
//!
//! `cargo bench --bench bundles -- WORD` runs the rows whose name holds `WORD`. `OLD_RUSTC` names a further
//! compiler, which builds each bundle with `-O`.
#![allow(clippy::cast_precision_loss)]

mod inputs;

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use memo_dp_tests::Random;
use memo_dp_tests::scratch::{Crate, built, succeed, workspace};
use nix::sys::resource::{UsageWho, getrusage};

use crate::inputs::{GALLERY, Input, OTHERS};

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
/// The sides take turns, at least this often and for at least this long; the best time counts.
const ROUNDS: usize = 7;
const PATIENCE: Duration = Duration::from_secs(1);

const MOST_TIME: f64 = 1.5;
/// For the gallery's median and its largest, and for both markers with steps and `capture!`.
const MOST_BYTES: [usize; 3] = [16_000, 32_000, 48_000];

fn main() {
    let args: Vec<_> = std::env::args().skip(1).collect();
    if let [child, program, input] = &args[..]
        && child == "child"
    {
        return println!("{}", peak_of(Path::new(program), Path::new(input)));
    }
    let filter = args.iter().find(|arg| !arg.starts_with('-')).map_or("", String::as_str);
    println!(
        "| Program | Bytes | Library, ms | Bundle over that | With the old Rust | Library, MiB | Bundle, MiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let sizes = |folder: &str, programs: &[(&str, Input)]| -> Vec<_> {
        let wanted = programs.iter().filter(|(name, _)| name.contains(filter));
        wanted
            .map(|&(name, input)| {
                measure(name, &workspace().join(format!("{folder}/{name}.rs")), input)
            })
            .collect()
    };
    let (mut gallery, others) =
        (sizes("puzzles/examples", &GALLERY), sizes("tests/benches/bundles/programs", &OTHERS));
    gallery.sort_unstable();
    if filter.is_empty() {
        let found =
            [gallery[gallery.len() / 2], gallery[gallery.len() - 1], others[others.len() - 1]];
        println!("\n| Bundle | Bytes | Target |\n|---|--:|--:|");
        for ((name, bytes), most) in ["The gallery's median", "Its largest", "Both markers"]
            .iter()
            .zip(found)
            .zip(MOST_BYTES)
        {
            println!("| {name} | {bytes} | {most}{} |", verdict(bytes > most));
        }
    }
}

fn verdict(is_missed: bool) -> &'static str {
    if is_missed { " MISSED" } else { "" }
}

/// Prints a program's row, and returns the bytes of its bundle.
fn measure(name: &str, source: &Path, make_input: Input) -> usize {
    let folder = Path::new(SCRATCH).join("bundles");
    fs::create_dir_all(&folder).expect("a folder");
    let (input, user) =
        (folder.join(name).with_extension("in"), Crate::new(SCRATCH, name, "2021", "memo-dp", ""));
    fs::write(&input, make_input(&mut Random(1))).expect("an input");
    succeed(
        user.cargo(&fs::read_to_string(source).expect("a program"), "build").arg("--release"),
        "",
    );
    let bundle =
        succeed(Command::new(built(SCRATCH).join("memo-dp")).arg("bundle").arg(source), "");
    let build = |rustc: OsString, level: &str| {
        let program = folder.join(format!("{name}{}", level.len()));
        succeed(
            Command::new(rustc).args([level, "--edition", "2021", "-", "-o"]).arg(&program),
            &bundle,
        );
        program
    };
    let old = std::env::var_os("OLD_RUSTC").map(|rustc| build(rustc, "-O"));
    let programs: Vec<_> = [user.release_program(name), build("rustc".into(), "-Copt-level=3")]
        .into_iter()
        .chain(old)
        .collect();

    let printed = |program| on_input(program, &input).output().expect("it runs").stdout;
    assert!(
        programs.iter().all(|program| printed(program) == printed(&programs[0])),
        "{name}: the outputs differ"
    );
    let times = best_times(&programs, &input);
    let (ratio, old) = (
        times[1] / times[0],
        times.get(2).map_or(String::new(), |time| format!("{:.2}", time / times[0])),
    );
    let [library, bundled] = [0, 1].map(|side| {
        let mut child = Command::new(std::env::current_exe().expect("our own path"));
        succeed(child.arg("child").arg(&programs[side]).arg(&input), "")
            .trim()
            .parse::<f64>()
            .expect("KiB")
            / 1024.0
    });
    let (slow, large) = (verdict(ratio > MOST_TIME), verdict(bundled > 2.0 * library + 16.0));
    println!(
        "| `{name}` | {} | {:.1} | {ratio:.2}{slow} | {old} | {library:.0} | {bundled:.0}{large} |",
        bundle.len(),
        times[0]
    );
    bundle.len()
}

fn on_input(program: &Path, input: &Path) -> Command {
    let mut command = Command::new(program);
    command.stdin(File::open(input).expect("the input"));
    command
}

fn run(program: &Path, input: &Path) {
    assert!(on_input(program, input).stdout(Stdio::null()).status().expect("it runs").success());
}

fn best_times(programs: &[PathBuf], input: &Path) -> Vec<f64> {
    let (start, mut rounds, mut best) = (Instant::now(), 0, vec![f64::MAX; programs.len()]);
    while rounds < ROUNDS || start.elapsed() < PATIENCE {
        for (best, program) in best.iter_mut().zip(programs) {
            let began = Instant::now();
            run(program, input);
            *best = best.min(began.elapsed().as_secs_f64() * 1e3);
        }
        rounds += 1;
    }
    best
}

/// In KiB. The system gives the most of all children, so each is run from a process of its own.
fn peak_of(program: &Path, input: &Path) -> std::ffi::c_long {
    run(program, input);
    getrusage(UsageWho::RUSAGE_CHILDREN).expect("the usage").max_rss()
}
