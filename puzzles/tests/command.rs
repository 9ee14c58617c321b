//! The `puzzles` command, run as a user runs it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

fn start(args: &str, input: &[u8]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzles"));
    command
        .args(args.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It may refuse an input, and close the pipe, before the end.
    let _ = child.stdin.take().unwrap().write_all(input);
    child
}

/// The exit status, standard output and standard error.
fn run(args: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let output = start(args, input.as_ref()).wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn success(output: &str) -> (i32, String, String) {
    (0, output.into(), String::new())
}

#[test]
fn any_way_of_saving_gives_the_same_answer() {
    for (puzzle, input, answer) in [
        ("lock", "3 055 964", "2\n"),
        ("closet", "7 5 2 4 3 1 6 5", "5\n"),
        ("hanoi", "2 AB BA CA BC CB AC", "5\n"),
    ] {
        let windows = format!("\u{feff}{}\r\n\r\n", input.replace(' ', " \r\n"));
        let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let typed = input.to_lowercase().replace(' ', "\t\u{a0}");
        for bytes in [input.as_bytes(), windows.as_bytes(), &utf16, typed.as_bytes()] {
            assert_eq!(run(puzzle, bytes), success(answer));
        }
    }
}

#[test]
fn it_reads_a_file() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/lock.txt");
    std::fs::write(path, "3\n555\n464\n").unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_puzzles")).args(["lock", path]).output().unwrap();
    assert_eq!(output.stdout, b"2\n");
    assert!(run("lock absent.txt", "").2.starts_with("error: cannot read absent.txt: "));
}

#[test]
fn bad_input_gets_one_line_that_names_the_value() {
    let endless = "1 ".repeat(3 << 20);
    for (puzzle, input, message) in [
        ("lock", "", "the number of disks is missing; expected a whole number from 1 to 100000"),
        (
            "lock",
            "100001 1 1",
            "the number of disks is `100001`; expected a whole number from 1 to 100000",
        ),
        ("lock", "3 555", "the goal is missing; expected 3 digits"),
        ("lock", "3 55 464", "the current setting is `55`, of length 2; expected 3 digits"),
        ("lock", "3 555 4o4", "the goal is `4o4`, which holds 'o'; expected 3 digits"),
        ("lock", "3 555 464 7", "`7` is one value too many; expected the end of the input"),
        ("lock", &endless, "standard input is too long; expected at most 4194304 bytes"),
        ("closet", "7 2 2 0", "both open closets are 2; expected two different ones"),
        (
            "closet",
            "7 2 5 2 3 8",
            "closet 2 of the 2 listed is `8`; expected a whole number from 1 to 7",
        ),
        (
            "closet",
            "7 2 5 99999999999999999999",
            "the list's length is `99999999999999999999`; expected a whole number from 0 to 2000",
        ),
        ("hanoi", "81", "the number of disks is `81`; expected a whole number from 1 to 80"),
        (
            "hanoi",
            "2 AB BA CA BC CB AB",
            "AB is ranked twice; expected each of AB AC BA BC CA CB once",
        ),
        ("hanoi", "2 AB BA CA BC CB AA", "move 6 is AA; expected two different pegs"),
        ("hanoi", "2 AB BD", "move 2 is `BD`; expected one of AB AC BA BC CA CB"),
    ] {
        assert_eq!(run(puzzle, input), (1, String::new(), format!("error: {message}\n")));
    }
}

#[test]
fn explanations_draw_each_state() {
    let lock = "2\n555  start\n444  turn disks 1-3 down by 1\n464  turn disk 2 up by 2\n";
    assert_eq!(run("lock --explain", "3 555 464"), success(lock));
    let closet =
        "2\n_#_##  start\n_##_#  slide door 4 onto 3\n_###_  slide door 5 onto 4, which opens 5\n";
    assert_eq!(run("closet --explain", "5 1 3 1 5"), success(closet));
    let hanoi = "1\nA[1] B[] C[]  start\nA[] B[] C[1]  move disk 1 from A to C\n";
    assert_eq!(run("hanoi --explain", "1 AC AB BA CA BC CB"), success(hanoi));
    let far = run("closet --explain", "1000000 1 500000 1 500001").1;
    assert!(far.ends_with(&format!(
        "...{}_{}...  slide door 500001 onto 500000, which opens 500001\n",
        "#".repeat(20),
        "#".repeat(19)
    )));
}

#[test]
fn hanoi_streams_and_ends_quietly_with_its_reader() {
    let mut child = start("hanoi --explain", b"60 AB BA CA BC CB AC");
    let lines: Vec<_> =
        BufReader::new(child.stdout.take().unwrap()).lines().take(3).map(Result::unwrap).collect();
    assert!(lines[2].ends_with("B[1] C[]  move disk 1 from A to B"));
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn statistics_and_the_graph() {
    assert_eq!(
        run("lock --stats", "3 555 464"),
        (0, "2\n".into(), "256 states, 0 spilled, 1600 bytes\n".into())
    );
    assert!(run("closet --dot", "9 1 9 2 5 1").1.contains("Trip { from: 9, to: 5 }"));
    let (status, graph, error) =
        run("lock --dot", format!("200 {} {}", "0".repeat(200), "5".repeat(200)));
    assert!(
        status == 1 && graph.is_empty() && error.ends_with("--dot draws at most 10000\n"),
        "{error}"
    );
}
