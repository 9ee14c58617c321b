//! Fast hash functions for small keys.

use std::hash::Hasher;

/// 2^64 divided by the golden ratio, made odd.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Default)]
pub struct Mixer(u64);

impl Mixer {
    /// Multiplies to 128 bits and folds the halves, so that keys which differ only in their high
    /// bits (masks, floats, addresses) spread as well as counters do.
    #[inline]
    #[allow(clippy::cast_possible_truncation)]
    fn stir(&mut self, word: u64) {
        let wide = u128::from(self.0.wrapping_add(!SPREAD) ^ word) * u128::from(SPREAD);
        self.0 = wide as u64 ^ (wide >> 64) as u64;
    }
}

impl Hasher for Mixer {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let short = |_| chunk.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
            self.stir(chunk.try_into().map_or_else(short, u64::from_le_bytes));
        }
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.stir(word);
    }
}

/// The hash that hashbrown is given for a tag. It takes the place from the low bits, and a check from the highest.
#[inline(always)]
pub(crate) fn spread(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(tag)
}
