//! Runs a loop compiled for the best instructions that this processor has.
//!
//! Each level has a module, because rustc compiles the generic code of one module on one core.
#![allow(unsafe_code)]
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, unused))]

mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;

use std::sync::OnceLock;

use self::avx2::{with_avx2, with_avx2_masks};
#[cfg(target_arch = "x86_64")]
use self::avx512::{with_avx512, with_avx512_masks};
use crate::switches::{switch, switches};

/// Instructions that were detected; the private field is the proof.
#[derive(Clone, Copy)]
pub(crate) struct Level(u8);

const AVX2: u8 = 1;
const AVX512: u8 = 2;

/// A copy for each level would only make a debug build slower to compile. A loop that is for some levels alone keeps one
/// copy there, so that its assumptions are still checked.
const COMPILES_EACH_LEVEL: bool = !cfg!(debug_assertions);

/// For tests and benchmarks: holds this thread's sweeps to 0 (baseline), 1 (AVX2) or 2 (AVX-512).
/// Returns the level that they will use in a release build.
pub fn limit_level(highest: u8) -> u8 {
    switch(|switches| switches.highest_level = highest);
    Level::best().0
}

/// For benchmarks: runs a baseline, which must be `#[inline(always)]`, as a sweep's loop is run.
pub fn with_sweeps_instructions<R>(work: impl Fn() -> R) -> R {
    let mut result = [None];
    Level::best().run_loop(
        &(),
        &work,
        &mut result,
        (),
        #[inline(always)]
        |(), work, result, ()| result[0] = Some(work()),
    );
    result[0].take().expect("`run_loop` calls its work")
}

impl Level {
    #[inline]
    pub(crate) fn best() -> Self {
        static DETECTED: OnceLock<u8> = OnceLock::new();
        Level(switches().highest_level.min(*DETECTED.get_or_init(detected_level)))
    }

    /// Calls `work`, which should be `#[inline(always)]`, with the four other arguments.
    ///
    /// They are arguments, not captures, because only then does the optimiser know that writing
    /// `out` or `more` changes neither the shape nor the body's context, and hoist their loads.
    #[inline(always)]
    pub(crate) fn run_loop<S, G, V, M, R>(
        self,
        shape: &S,
        body: &G,
        out: &mut [V],
        more: M,
        work: impl FnOnce(&S, &G, &mut [V], M) -> R,
    ) -> R {
        #[cfg(target_arch = "x86_64")]
        if COMPILES_EACH_LEVEL && self.0 == AVX512 {
            // SAFETY: a level is never above the detected one.
            return unsafe { with_avx512(shape, body, out, more, work) };
        }
        #[cfg(target_arch = "x86_64")]
        if COMPILES_EACH_LEVEL && self.0 == AVX2 {
            // SAFETY: a level is never above the detected one, and each includes those below.
            return unsafe { with_avx2(shape, body, out, more, work) };
        }
        with_baseline(shape, body, out, more, work)
    }

    /// [`Level::run_loop`] for a loop that is of use only where masked loads are wanting. `None` for AVX-512, and for the
    /// few processors that have less than AVX2, which are not worth the time to compile it.
    #[inline(always)]
    pub(crate) fn run_unmasked<S, G, V, R>(
        self,
        shape: &S,
        body: &G,
        out: &mut [V],
        work: impl FnOnce(&S, &G, &mut [V], ()) -> Option<R>,
    ) -> Option<R> {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a level is never above the detected one.
        return (self.0 == AVX2).then(|| unsafe { with_avx2(shape, body, out, (), work) })?;
        #[cfg(not(target_arch = "x86_64"))]
        with_baseline(shape, body, out, (), work)
    }

    /// [`Level::run_loop`] for a loop that is of use only with masked loads. `None` if this
    /// level has none.
    #[inline(always)]
    pub(crate) fn run_masked<S, G, D, V, M, R>(
        self,
        (shape, body, on_demand): (&S, &G, &D),
        out: &mut [V],
        marks: &mut [M],
        work: impl FnOnce((&S, &G, &D), &mut [V], &mut [M]) -> Option<R>,
    ) -> Option<R> {
        #[cfg(target_arch = "x86_64")]
        if COMPILES_EACH_LEVEL && self.0 == AVX512 {
            // SAFETY: a level is never above the detected one.
            return unsafe { with_avx512_masks(shape, body, on_demand, out, marks, work) };
        }
        #[cfg(target_arch = "x86_64")]
        if self.0 >= AVX2 {
            // SAFETY: a level is never above the detected one, and each includes those below.
            return unsafe { with_avx2_masks(shape, body, on_demand, out, marks, work) };
        }
        None
    }
}

fn detected_level() -> u8 {
    #[cfg(target_arch = "x86_64")]
    {
        macro_rules! has {
            ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
        }
        if has!("avx2" "bmi1" "bmi2" "popcnt") {
            if has!("avx512f" "avx512vl" "avx512bw" "avx512dq") {
                return AVX512;
            }
            return AVX2;
        }
    }
    0
}

/// [`Level::run_loop`] for a loop that no instructions would vectorise, which is then compiled once.
#[inline(never)]
pub(crate) fn with_baseline<S, G, V, M, R>(
    shape: &S,
    body: &G,
    out: &mut [V],
    more: M,
    work: impl FnOnce(&S, &G, &mut [V], M) -> R,
) -> R {
    work(shape, body, out, more)
}
