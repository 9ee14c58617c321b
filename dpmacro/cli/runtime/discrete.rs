//! The types that a range can run over.

use std::fmt::Debug;
use std::hash::Hash;

/// All arithmetic wraps. So a key outside a range has a gap past its length, and one comparison checks both ends.
pub trait Discrete: Copy + Ord + Hash + Debug + Default {
	/// `self - from`, or `usize::MAX` if that does not fit.
	fn gap(self, from: Self) -> usize;
	fn plus(self, steps: usize) -> Self;

	fn minus(self, steps: usize) -> Self {
		self.plus(steps.wrapping_neg())
	}
}

macro_rules! integers {
	($($int:ty)*) => {$(
		impl Discrete for $int {
			fn gap(self, from: Self) -> usize { (self.wrapping_sub(from) as u128 & !0 >> 128 - Self::BITS).min(usize::MAX as _) as _ }
			fn plus(self, steps: usize) -> Self { self.wrapping_add(steps as isize as Self) }
		}
	)*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
