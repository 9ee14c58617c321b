//! Ranges of `char`, which step over the code points that are none.

use crate::discrete::Discrete;

/// An expansion names it if a key may be a `char`.
pub type MayBeChar<T> = T;

fn char_rank(c: char) -> u32 {
	u32::from(c) - if c > '\u{d7ff}' { 0x800 } else { 0 }
}

fn ranked_char(rank: u32) -> char {
	char::from_u32(if rank > 0xd7ff { rank.wrapping_add(0x800) } else { rank }).unwrap_or(char::MAX)
}

impl Discrete for char {
	fn gap(self, from: Self) -> usize {
		char_rank(self).gap(char_rank(from))
	}

	fn plus(self, steps: usize) -> Self {
		ranked_char(char_rank(self).plus(steps))
	}
}
