//! Numbers of 32 or 64 bits need no state beside them. Their cell holds a *code*: the number less an
//! unlikely one, so that the lowest codes are free to be states. A hit is then one load and one comparison.
#![allow(unsafe_code, clippy::cast_possible_truncation)]

use std::mem::{needs_drop, transmute_copy};

/// It fits an instruction, and is no remainder of the usual moduli.
const UNLIKELY: u64 = 0xffff_ffff_9e37_79b8;

/// The optimiser makes a constant of it.
#[inline(always)]
pub(super) fn is_word<V>() -> bool {
    macro_rules! is_among {
        ($($word:ty)*) => { $(typeid::of::<V>() == typeid::of::<$word>())||* };
    }
    may_be_word::<V>() && is_among!(u64 usize u32 i64 i32 f64 isize f32)
}

#[inline(always)]
pub(super) const fn may_be_word<V>() -> bool {
    !needs_drop::<V>() && matches!(size_of::<V>(), 4 | 8)
}

/// # Safety
/// In these four functions `V` must be a word, and a `cell` must be initialised and free to use.
#[inline(always)]
pub(super) unsafe fn load<V>(cell: *const V) -> u64 {
    // SAFETY: a word is laid out as the integer of its size.
    unsafe { if size_of::<V>() == 4 { (*cell.cast::<u32>()).into() } else { *cell.cast() } }
}

#[inline(always)]
pub(super) unsafe fn store<V>(cell: *mut V, code: u64) {
    // SAFETY: as above.
    unsafe { if size_of::<V>() == 4 { *cell.cast() = code as u32 } else { *cell.cast() = code } }
}

#[inline(always)]
pub(super) unsafe fn encoded<V>(value: &V) -> u64 {
    // SAFETY: as above.
    let code = unsafe { load(value) }.wrapping_sub(UNLIKELY);
    if size_of::<V>() == 4 { (code as u32).into() } else { code }
}

#[inline(always)]
pub(super) unsafe fn decoded<V>(code: u64) -> V {
    let bits = code.wrapping_add(UNLIKELY);
    // SAFETY: any bits are a word.
    unsafe {
        if size_of::<V>() == 4 { transmute_copy(&(bits as u32)) } else { transmute_copy(&bits) }
    }
}
