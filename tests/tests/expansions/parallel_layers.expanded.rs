// cuts
//   key: `k`, because it has a range
//   key: `n`, because it has a range
//   storage: an array over `k in 0..=k` and `n in 0..=n`; new for each outermost call; a key outside it spills to a hash table
//   schedule: layers, on all cores; `k` up, then `n` up; keeps 2 layers of `k`
/// No cell reads its own layer, so threads share each one.
fn cuts(k: usize, n: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    __dp::require_parallel!();
    let __site = __dp::site!("cuts", (k, n) : (usize, usize), "k" = k, "n" = n);
    static __HISTORY: __dp::History = __dp::History::blank();
    let __shape = (
        __dp::Line::<usize, __dp::FromZero>::through("k", 0, k),
        __dp::Line::<usize, __dp::FromZero>::through("n", 0, n),
    );
    let __table = __dp::ArrayTable::<_, u64>::unallocated(__site, __shape);
    __dp::bottom_up(
        __table,
        &__HISTORY,
        (k, n),
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let cuts = __dp::inlined(
                #[inline(always)]
                move |k, n| __recur.call(__caller, (k, n)),
            );
            let (k, n) = __key;
            if k == 0 {
                1
            } else {
                __dp::inlined_map(0..n, #[inline(always)] |last| cuts(k - 1, last)).sum()
            }
        },
        body_again!("detour"),
        |__sweep| __sweep.layers_in_parallel::<1, false, false>(body_again!("swept")),
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
