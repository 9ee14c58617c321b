// cuts
//   key: `k`, because it has a range
//   key: `n`, because it has a range
//   storage: an array over `k in 0..=k` and `n in 0..=n`; new for each outermost call; a key outside it spills to a hash table
//   schedule: layers, on all cores; `k` up, then `n` up; keeps 2 layers of `k`
/// No cell reads its own layer, so threads share each one.
fn cuts(k: usize, n: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    __dp::require_parallel!();
    let __site = __dp::site!("cuts", (k, n) : (usize, usize), "k" = k, "n" = n)
        .shallow();
    let __shape = (
        __dp::Line::<usize, __dp::FromZero>::through("k", 0, k),
        __dp::Line::<usize, __dp::FromZero>::through("n", 0, n),
    );
    let mut __table = __dp::ArrayTable::<_, u64>::unallocated(__site, __shape);
    __dp::bottom_up(
        &mut __table,
        &(k, n),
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
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .layers_in_parallel(
                    __dp::LayerPlan {
                        layers_back: __dp::Count::<1>,
                        reads_own_layer: __dp::NO,
                        calls_in_closures: __dp::YES,
                        may_leave_ranges: __dp::NO,
                        has_one_shift: __dp::NO,
                    },
                    __copies,
                    body_again!("swept"),
                )
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
