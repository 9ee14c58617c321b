//! The types that a range can run over.

use std::fmt::Debug;
use std::hash::Hash;

/// All arithmetic wraps in the type's own width. A range never wraps, so a key outside it has a
/// gap past its length, and one comparison checks both ends.
#[diagnostic::on_unimplemented(
    message = "a range needs an integer or `char` key, and this one is `{Self}`",
    label = "remove the range; a field-less enum needs only `#[derive(Finite)]`"
)]
pub trait Discrete: Copy + Ord + Hash + Debug + Send + Sync {
    /// `self - from`, or `usize::MAX` if that does not fit.
    fn gap(self, from: Self) -> usize;
    fn plus(self, steps: usize) -> Self;
    fn minus(self, steps: usize) -> Self;
    fn zero() -> Self;

    #[inline(always)]
    fn shifted(self, by: isize) -> Self {
        if by < 0 { self.minus(by.unsigned_abs()) } else { self.plus(by.unsigned_abs()) }
    }
}

macro_rules! integers {
    ($($int:ty, $unsigned:ty;)*) => {$(
        #[allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::cast_sign_loss)]
        impl Discrete for $int {
            #[inline(always)]
            fn gap(self, from: Self) -> usize {
                usize::try_from(self.wrapping_sub(from) as $unsigned).unwrap_or(usize::MAX)
            }

            #[inline(always)]
            fn plus(self, steps: usize) -> Self {
                self.wrapping_add(steps as Self)
            }

            #[inline(always)]
            fn minus(self, steps: usize) -> Self {
                self.wrapping_sub(steps as Self)
            }

            #[inline(always)]
            fn zero() -> Self {
                0
            }
        }
    )*};
}

integers!(
    u8, u8; u16, u16; u32, u32; u64, u64; u128, u128; usize, usize;
    i8, u8; i16, u16; i32, u32; i64, u64; i128, u128; isize, usize;
);

/// The code points that are no `char`. Ranges step over them.
const SURROGATES: u32 = 0x800;

#[inline]
fn char_rank(c: char) -> u32 {
    u32::from(c) - if c > '\u{d7ff}' { SURROGATES } else { 0 }
}

#[inline]
fn ranked_char(rank: u32) -> char {
    let code = if rank > 0xd7ff { rank.wrapping_add(SURROGATES) } else { rank };
    char::from_u32(code).unwrap_or(char::MAX)
}

impl Discrete for char {
    #[inline]
    fn gap(self, from: Self) -> usize {
        char_rank(self).gap(char_rank(from))
    }

    #[inline]
    fn plus(self, steps: usize) -> Self {
        ranked_char(char_rank(self).plus(steps))
    }

    #[inline]
    fn minus(self, steps: usize) -> Self {
        ranked_char(char_rank(self).minus(steps))
    }

    #[inline]
    fn zero() -> Self {
        '\0'
    }
}
