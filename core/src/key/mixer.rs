//! Fast hash functions for small keys.

use std::hash::Hasher;

/// 2^64 divided by the golden ratio, made odd.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// The low bits of a key's last two integers that choose a place within a block of the table.
const NEAR_BITS: u32 = 2;
const NEAR_MASK: u64 = (1 << NEAR_BITS) - 1;

/// Hashes keys that differ only in those bits to neighbouring numbers. A recurrence calls its
/// neighbours, so this turns most of a large table's cache misses into hits.
#[derive(Default)]
pub struct Mixer {
    block: u64,
    near: u64,
}

impl Mixer {
    /// Multiplies to 128 bits and folds the halves, so that keys which differ only in their high
    /// bits (masks, floats, addresses) spread as well as counters do.
    #[inline]
    #[allow(clippy::cast_possible_truncation)]
    fn stir(&mut self, word: u64) {
        let wide = u128::from(self.block.wrapping_add(!SPREAD) ^ word) * u128::from(SPREAD);
        self.block = wide as u64 ^ (wide >> 64) as u64;
    }
}

impl Hasher for Mixer {
    #[inline]
    fn finish(&self) -> u64 {
        (self.block.wrapping_mul(SPREAD).rotate_left(32)).wrapping_add(self.near)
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
        // The bits that leave `near` take the place of those that enter it.
        self.stir(word & !NEAR_MASK | self.near >> NEAR_BITS);
        self.near = (self.near & NEAR_MASK) << NEAR_BITS | word & NEAR_MASK;
    }
}

/// The hash that hashbrown is given for a tag. It takes the place from the low bits, and a check from the highest.
#[inline(always)]
pub(crate) fn spread(tag: u32) -> u64 {
    u64::from(tag).wrapping_mul(SPREAD << 32 | 1)
}
