//! The example that reflows a text.

use std::fs;
use std::path::Path;
use std::process::Command;

use memo_dp_tests::Random;
use memo_dp_tests::scratch::{built, succeed};

use crate::tools::{as_saved, the_error};
use crate::{SCRATCH, word};

pub(crate) const NAME: &str = "paragraph_breaks";

/// The command for a file `name` with this `text`.
fn reflow(name: &str, text: impl AsRef<[u8]>) -> Command {
    let folder = Path::new(SCRATCH).join(NAME);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), text).unwrap();
    let mut command = Command::new(built(SCRATCH).join("examples").join(NAME));
    command.arg(name).current_dir(folder);
    command
}

/// What a line costs, if it is allowed.
fn cost(words: &[&str], width: usize, is_last: bool) -> Option<usize> {
    let room = width.checked_sub(words.join(" ").len()).or((words.len() == 1).then_some(0))?;
    Some(if is_last { 0 } else { room * room })
}

#[test]
fn the_right_edge_is_as_even_as_it_can_be() {
    let random = &mut Random(1);
    for count in (1..30).chain([400]) {
        let lengths = random.numbers(count, 9).into_iter();
        let words: Vec<_> = lengths.map(|len| word(random, len.try_into().unwrap())).collect();
        let (words, width) =
            (words.iter().map(String::as_str).collect::<Vec<_>>(), 5 + random.below(30));
        let mut least = vec![0];
        for end in 1..=count {
            let from =
                |first: usize| Some(least[first] + cost(&words[first..end], width, end == count)?);
            least.push((0..end).filter_map(from).min().unwrap());
        }
        let output = succeed(reflow("even", words.join(" ")).arg(width.to_string()), "");
        let lines: Vec<Vec<_>> = output.lines().map(|line| line.split(' ').collect()).collect();
        let costs =
            lines.iter().enumerate().map(|(at, line)| cost(line, width, at + 1 == lines.len()));
        assert_eq!((lines.concat(), costs.sum()), (words, Some(least[count])), "{output}");
    }
}

#[test]
fn a_text_is_read_however_it_was_saved() {
    let (text, even) =
        ("\n ééé  éé\téé\nééééé\n \n\nx\u{a0}y z", "ééé\néé éé\nééééé\n\nx\u{a0}y z\n");
    for saved in as_saved(text).into_iter().take(4).chain([text.into()]) {
        assert_eq!(succeed(reflow("saved", saved).arg("6"), ""), even);
    }
    assert_eq!(succeed(&mut reflow("empty", " \n"), ""), "");
    assert_eq!(succeed(&mut reflow("usual", "a ".repeat(37)), "").find('\n'), Some(71));
}

#[test]
fn bad_input_is_named() {
    assert!(the_error(&mut reflow("latin", b"caf\xe9")).starts_with("latin: not UTF-8"));
    for width in ["0", "65536", "wide"] {
        assert_eq!(the_error(reflow("width", "a").arg(width)), "the width must be from 1 to 65535");
    }
    assert!(
        the_error(&mut Command::new(reflow("none", "").get_program())).starts_with("give a file")
    );
}
