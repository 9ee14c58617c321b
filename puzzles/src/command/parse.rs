//! The judges' formats: values separated by any white space.

use std::ops::RangeInclusive;
use std::str::{FromStr, SplitWhitespace};

use crate::closet::Closets;
use crate::hanoi::{Hanoi, Move, Peg};
use crate::invalid::Invalid;
use crate::lock::Lock;

/// N, the current digits, the goal.
impl FromStr for Lock {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let mut values = Values(text.split_whitespace());
        let disks = values.number("the number of disks", &Lock::DISKS)?;
        let current = values.digits("the current setting", disks)?;
        let goal = values.digits("the goal", disks)?;
        values.finish()?;
        Lock::new(current, goal)
    }
}

/// n, the two open closets, the list's length, the list.
impl FromStr for Closets {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let mut values = Values(text.split_whitespace());
        let count = values.number("the number of closets", &Closets::COUNTS)?;
        let first = values.number("the first open closet", &(1..=count))?;
        let second = values.number("the second open closet", &(1..=count))?;
        let len = values.number("the list's length", &Closets::LIST_LENGTHS)?;
        let listed = |at| values.number(&format!("closet {at} of the {len} listed"), &(1..=count));
        let list = (1..=len).map(listed).collect::<Result<_, _>>()?;
        values.finish()?;
        Closets::new(count, [first, second], list)
    }
}

/// N, then the six moves, best first, in either case.
impl FromStr for Hanoi {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let mut values = Values(text.split_whitespace());
        let disks = values.number("the number of disks", &Hanoi::DISKS)?;
        let mut ranking = [Move { from: Peg::A, to: Peg::A }; 6];
        for (rank, slot) in (1..).zip(&mut ranking) {
            *slot = values.hanoi_move(&format!("move {rank}"))?;
        }
        values.finish()?;
        Hanoi::new(disks, ranking)
    }
}

struct Values<'a>(SplitWhitespace<'a>);

impl Values<'_> {
    fn number(&mut self, what: &str, range: &RangeInclusive<usize>) -> Result<usize, Invalid> {
        let word = self.0.next();
        let number =
            word.and_then(|word| word.parse().ok()).filter(|number| range.contains(number));
        number.ok_or_else(|| Invalid::out_of(range, what, shown(word)))
    }

    fn digits(&mut self, what: &str, count: usize) -> Result<Vec<u8>, Invalid> {
        let word = self.0.next();
        let fault = match word {
            Some(word) if word.len() == count && word.bytes().all(|byte| byte.is_ascii_digit()) => {
                return Ok(word.bytes().map(|byte| byte - b'0').collect());
            }
            Some(word) => match word.chars().find(|c| !c.is_ascii_digit()) {
                Some(stray) => format!(", which holds {stray:?}"),
                None => format!(", of length {}", word.len()),
            },
            None => String::new(),
        };
        let digits = if count == 1 { "digit" } else { "digits" };
        Err(Invalid(format!("{what} is {}{fault}; expected {count} {digits}", shown(word))))
    }

    fn hanoi_move(&mut self, what: &str) -> Result<Move, Invalid> {
        let word = self.0.next();
        let peg = |letter: u8| {
            Peg::ALL.get(usize::from(letter.to_ascii_uppercase().checked_sub(b'A')?)).copied()
        };
        let parsed = match word.map(str::as_bytes) {
            Some(&[from, to]) => peg(from).zip(peg(to)).map(|(from, to)| Move { from, to }),
            _ => None,
        };
        parsed.ok_or_else(|| {
            Invalid(format!("{what} is {}; expected one of AB AC BA BC CA CB", shown(word)))
        })
    }

    fn finish(mut self) -> Result<(), Invalid> {
        match self.0.next() {
            None => Ok(()),
            extra => Err(Invalid(format!(
                "{} is one value too many; expected the end of the input",
                shown(extra)
            ))),
        }
    }
}

/// A value for a message: short, and with invisible characters spelled out.
fn shown(word: Option<&str>) -> String {
    const LONGEST: usize = 24;
    let Some(word) = word else { return "missing".into() };
    let start: String = word.chars().take(LONGEST).collect();
    format!("`{}{}`", start.escape_debug(), if start.len() < word.len() { "..." } else { "" })
}
