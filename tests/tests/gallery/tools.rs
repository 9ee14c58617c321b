//! The examples that read real files, and solve no judge's task.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use memo_dp_tests::Random;
use memo_dp_tests::scratch::{built, output, succeed, workspace};

use crate::{SCRATCH, bundled};

pub(crate) const NAMES: [&str; 3] = ["unified_diff", "affine_alignment", "viterbi_decoder"];

/// An example, and a folder for one test's files.
struct Tool {
    program: PathBuf,
    folder: PathBuf,
}

impl Tool {
    fn new(name: &str, test: &str) -> Self {
        let folder = Path::new(SCRATCH).join("tools").join(format!("{name}_{test}"));
        fs::create_dir_all(&folder).unwrap();
        Tool { program: built(SCRATCH).join("examples").join(name), folder }
    }

    /// Its command, for the files `one` and `two` with these contents.
    fn on(&self, one: impl AsRef<[u8]>, two: impl AsRef<[u8]>) -> Command {
        fs::write(self.folder.join("one"), one).unwrap();
        fs::write(self.folder.join("two"), two).unwrap();
        let mut command = Command::new(&self.program);
        command.args(["one", "two"]).current_dir(&self.folder);
        command
    }

    fn print(&self, one: impl AsRef<[u8]>, two: impl AsRef<[u8]>) -> String {
        succeed(&mut self.on(one, two), "")
    }
}

pub(crate) fn the_error(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = output(command, "");
    let error = String::from_utf8(stderr).unwrap();
    assert_eq!((status.code(), stdout.len(), error.lines().count()), (Some(1), 0, 1), "{error}");
    error.strip_prefix("error: ").unwrap().trim_end().into()
}

/// `text` as other editors save it.
pub(crate) fn as_saved(text: &str) -> [Vec<u8>; 5] {
    let marked = format!("\u{feff}{text}");
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let [crlf, cr, loose] = ["\r\n", "\r", " \t\n\n"].map(|end| text.replace('\n', end).into());
    [marked.into(), wide, crlf, cr, loose]
}

#[test]
fn a_missing_file_is_named() {
    for name in NAMES {
        let tool = Tool::new(name, "missing");
        let mut command = tool.on(">a\n", "");
        fs::remove_file(tool.folder.join("two")).unwrap();
        assert!(the_error(&mut command).starts_with("two: "), "{name}");
        the_error(&mut Command::new(tool.program));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn odd_names_and_a_full_disk() {
    use std::os::unix::ffi::OsStrExt;

    let names = [&b"old \"file\"\n+++ \\"[..], b"caf\xe9"].map(std::ffi::OsStr::from_bytes);
    let inputs = [["a\n", "b\n"], [">a\nG", ">b\nG"], ["start s 1\nshow s w 1", "w"]];
    for (name, texts) in NAMES.into_iter().zip(inputs) {
        let Tool { program, folder } = Tool::new(name, "names");
        for (name, text) in names.iter().zip(texts) {
            fs::write(folder.join(name), text).unwrap();
        }
        let mut command = Command::new(program);
        let printed = succeed(command.args(names).current_dir(&folder), "");
        let failed = command.stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert!(failed.status.code() == Some(1) && failed.stderr.starts_with(b"error: "), "{name}");
        if name == "unified_diff" {
            fs::remove_file(folder.join(names[1])).unwrap();
            succeed(Command::new("patch").arg("--force").current_dir(&folder), &printed);
            assert_eq!(fs::read_to_string(folder.join(names[0])).unwrap(), texts[1]);
        }
    }
}

#[test]
fn patch_applies_a_shortest_diff() {
    let (tool, random) = (Tool::new("unified_diff", "random"), &mut Random(1));
    let source = fs::read_to_string(workspace().join("puzzles/examples/unified_diff.rs")).unwrap();
    let bundle = Tool { program: bundled("unified_diff", &source).1, folder: tool.folder.clone() };
    let lines = ["a\n", "b\n", "a\r\n", "\n", "-- c\n", "@@ d\n", "\\ é\n"];
    for size in (0..40).chain([1500]) {
        let old: Vec<_> = (0..size).map(|_| random.pick(&lines)).collect();
        let mut new = old.clone();
        for _ in 0..=random.below(2 + size / 8) {
            let at = random.below(new.len() + 1);
            let added: Vec<_> = (0..random.below(3)).map(|_| random.pick(&lines)).collect();
            new.splice(at..new.len().min(at + random.below(3)), added);
        }
        let [old, new] = [old, new].map(|file| [file, vec!["end"; random.below(2)]].concat());
        let diff = tool.print(old.concat(), new.concat());
        assert_eq!(bundle.print(old.concat(), new.concat()), diff);
        let changed = diff.lines().skip(2).filter(|line| line.starts_with(['+', '-'])).count();
        assert_eq!(changed, old.len() + new.len() - 2 * common_lines(&old, &new), "{diff}");

        let args = ["--binary", "--fuzz=0", "--force", "one"];
        let report = succeed(Command::new("patch").args(args).current_dir(&tool.folder), &diff);
        assert!(!report.contains("offset"), "{report}");
        assert_eq!(fs::read_to_string(tool.folder.join("one")).unwrap(), new.concat(), "{diff}");
    }
    assert_eq!(tool.print("same\n", "same\n"), "");
    assert_eq!(tool.print("gone\n", ""), "--- one\n+++ two\n@@ -1,1 +0,0 @@\n-gone\n");
    assert_eq!(the_error(&mut tool.on("a\0", "")), "one: binary or UTF-16, not plain text");
}

fn common_lines(old: &[&str], new: &[&str]) -> usize {
    let mut row = vec![0; new.len() + 1];
    for line in old {
        let above = row.clone();
        for (j, other) in new.iter().enumerate() {
            row[j + 1] = if line == other { above[j] + 1 } else { above[j + 1].max(row[j]) };
        }
    }
    row[new.len()]
}

/// The score of a column, after a column that had a gap in these rows.
fn column_score(column: [u8; 2], gaps: [bool; 2]) -> i32 {
    match column.iter().position(|&letter| letter == b'-') {
        Some(row) => [-11, -1][usize::from(gaps[row])],
        None => [-3, 2][usize::from(column[0] == column[1])],
    }
}

/// Tries every alignment.
fn best_score(a: &[u8], b: &[u8], gaps: [bool; 2]) -> i32 {
    let scores = [[1, 1], [1, 0], [0, 1]].into_iter().filter_map(|[i, j]| {
        let (rest_a, rest_b) = (a.get(i..)?, b.get(j..)?);
        let column = [(a, i), (b, j)].map(|(row, taken)| if taken == 1 { row[0] } else { b'-' });
        Some(column_score(column, gaps) + best_score(rest_a, rest_b, [i == 0, j == 0]))
    });
    scores.max().unwrap_or(0)
}

#[test]
fn an_alignment_has_its_score_and_none_is_better() {
    let (tool, random) = (Tool::new("affine_alignment", "random"), &mut Random(1));
    for size in (0..32).map(|case| case % 8).chain([700]) {
        let (a, other_size) = (random.letters(size, 2), size / 2 + random.below(4));
        let b = random.letters(other_size, 2);
        let printed = tool.print([b">a\n", &a[..]].concat(), [b">b\n", &b[..]].concat());
        let [score, top, bottom] = printed.lines().collect::<Vec<_>>()[..] else {
            panic!("{printed}")
        };
        let letters = [top, bottom].map(|row| row.replace('-', "").to_lowercase().into_bytes());
        assert_eq!((&letters[0], &letters[1], top.len()), (&a, &b, bottom.len()));
        let (mut sum, mut gaps) = (0, [false; 2]);
        for column in top.bytes().zip(bottom.bytes()).map(<[u8; 2]>::from) {
            (sum, gaps) = (sum + column_score(column, gaps), column.map(|letter| letter == b'-'));
        }
        assert_eq!(score, sum.to_string(), "{printed}");
        assert!(size > 7 || sum == best_score(&a, &b, [false; 2]), "{printed}");
    }
}

#[test]
fn fasta_as_it_is_saved() {
    let (tool, other) = (Tool::new("affine_alignment", "saved"), ">b\nGATTACA\n");
    for file in as_saved(">a -> b\nGAT ccc\nTACA\n") {
        assert_eq!(tool.print(file, other), "1\nGATCCCTACA\nGAT---TACA\n");
    }
    let errors = ["GAT\n", "", ">a\nGA7\n", ">a\nG\n>c\nC\n"];
    assert_eq!(
        errors.map(|file| the_error(&mut tool.on(file, other))),
        [
            "one: no `>` line first",
            "one: no `>` line first",
            "one: '7' is no letter",
            "3 sequences, not 2"
        ]
    );
}

#[test]
fn no_states_are_likelier_than_those_decoded() {
    let (tool, random) = (Tool::new("viterbi_decoder", "random"), &mut Random(1));
    for length in (0..18).map(|case| 1 + case % 6).chain([2000]) {
        // In hundredths. Row 3 of the moves is for starting.
        let [moves, shows] =
            [4, 3].map(|rows| (0..rows).map(|_| random.numbers(3, 99)).collect::<Vec<_>>());
        let rule = |at: usize| {
            let (r, s) = (at / 3, at % 3);
            match r {
                3 => format!("start {s} 0.{:02}\n", moves[r][s]),
                _ => format!(
                    "move {r} {s} 0.{:02}\nshow {r} w{s} 0.{:02}\n",
                    moves[r][s], shows[r][s]
                ),
            }
        };
        let words: Vec<_> = (0..length).map(|_| random.below(3)).collect();
        let text = words.iter().map(|word| format!("w{word}")).collect::<Vec<_>>().join(" ");
        let model = (0..12).map(rule).collect::<Vec<_>>().concat();
        let path = crate::numbers(&tool.print(&model, &text));
        assert_eq!(path.len(), length);
        if length > 6 {
            continue;
        }
        let odds = |path: &[usize]| -> u128 {
            let before = |t: usize| t.checked_sub(1).map_or(3, |t| path[t]);
            (0..length)
                .map(|t| u128::from(moves[before(t)][path[t]] * shows[path[t]][words[t]]))
                .product()
        };
        let digits = |number: usize| [1, 3, 9, 27, 81, 243].map(|unit| number / unit % 3);
        let every =
            (0..3_usize.pow(length.try_into().unwrap())).map(|number| odds(&digits(number)));
        let mut every = every.collect::<Vec<_>>();
        every.sort_by_key(|&odds| std::cmp::Reverse(odds));
        assert_eq!(odds(&path), every[0]);
        let ranked = succeed(tool.on(model, text).arg("10"), "");
        let paths = ranked.lines().map(|line| crate::numbers(line.split_once('\t').unwrap().1));
        assert_eq!(paths.map(|path| odds(&path)).collect::<Vec<_>>(), every[..every.len().min(10)]);
    }
}

#[test]
fn a_model_as_it_is_saved() {
    let tool = Tool::new("viterbi_decoder", "saved");
    let model = "start dry 1\nmove dry wet 1\nshow dry sun 1\nshow wet rain 0.5\n";
    for (model, words) in as_saved(model).into_iter().zip(as_saved("sun\nrain\n")) {
        assert_eq!(tool.print(model, words), "dry wet\n");
    }
    assert_eq!(succeed(tool.on(model, "sun rain").arg("3"), ""), "-0.6931\tdry wet\n");
    assert_eq!(the_error(tool.on(model, "sun").arg("0")), "the count must be 1 or more");
    let faults =
        [("start dry 0,5", "sun"), ("start a 1\r\nstart a 0", "sun"), (model, "snow"), (model, "")];
    assert_eq!(
        faults.map(|(model, words)| the_error(&mut tool.on(model, words))),
        [
            "one:1: expected a rule and a probability, as in 0.5",
            "one:2: this rule is given twice",
            "the model cannot show these words",
            "there are no words"
        ]
    );
}
