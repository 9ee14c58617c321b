// least
//   context: `sums`, because every recursive call passes it on
//   key: `parts`, because it has a range
//   key: `end`, because it has a range
//   storage: an array over `parts in 1..=parts` and `end in 0..=end`; new for each outermost call; a key outside it spills to a hash table
//   schedule: layers by halving; `parts` up, then `end` up; keeps 2 layers of `parts`
fn least(sums: &[u64], parts: usize, end: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!(
        "least", (parts, end) : (usize, usize), "parts" = parts, "end" = end
    );
    let __checks = &__dp::Checks::fresh();
    let __shape = (
        __dp::Line::<usize, __dp::Up>::through("parts", 1, parts),
        __dp::Line::<usize, __dp::FromZero>::through("end", 0, end),
    );
    let mut __table = __dp::ArrayTable::<_, u64>::unallocated(__site, __shape)
        .guided(__dp::RowReach::Back);
    __dp::bottom_up(
        &mut __table,
        &(parts, end),
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let least = __dp::inlined(
                #[inline(always)]
                move |_: &[u64], parts, end| __recur.call(__caller, (parts, end)),
            );
            let (parts, end) = __key;
            if parts == 1 {
                return sums[end].pow(2);
            }
            monotone!(
                __dp::inlined_map(0..= end, #[inline(always)] | k | least(sums, parts -
                1, k) + (sums[end] - sums[k]).pow(2)).min()
            )
                .unwrap()
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .by_halving(
                    __dp::HalvingPlan {
                        layers_back: __dp::Count::<1>,
                        markers: __dp::Count::<1>,
                    },
                    __copies,
                    body_again!("swept"),
                )
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
