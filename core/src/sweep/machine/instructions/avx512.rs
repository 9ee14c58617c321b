//! Loops compiled for AVX-512.

/// # Safety
/// The processor must have these features.
#[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq,avx2,bmi1,bmi2,popcnt")]
#[inline(never)]
pub(super) unsafe fn with_avx512<S, G, V, M, R>(
    shape: &S,
    body: &G,
    out: &mut [V],
    more: M,
    work: impl FnOnce(&S, &G, &mut [V], M) -> R,
) -> R {
    work(shape, body, out, more)
}

/// # Safety
/// The processor must have these features.
#[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq,avx2,bmi1,bmi2,popcnt")]
#[inline(never)]
pub(super) unsafe fn with_avx512_masks<S, G, D, V, M, R>(
    shape: &S,
    body: &G,
    on_demand: &D,
    out: &mut [V],
    marks: &mut [M],
    work: impl FnOnce((&S, &G, &D), &mut [V], &mut [M]) -> R,
) -> R {
    work((shape, body, on_demand), out, marks)
}
