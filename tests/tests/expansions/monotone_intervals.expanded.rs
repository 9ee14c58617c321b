// merge
//   context: `sums`, because every recursive call passes it on
//   key: `l`, because it has a range
//   key: `r`, because it has a range
//   storage: an array over `l in 0..r` and `r in l + 1..=r`; new for each outermost call; a key outside it spills to a hash table
//   schedule: within Knuth's bounds; `l` down, then `r` up; keeps the whole table
fn merge(sums: &[u64], l: usize, r: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("merge", (l, r) : (usize, usize), "l" = l, "r" = r);
    let __checks = &__dp::Checks::fresh();
    let __shape = __dp::Ragged::new(
        __dp::Line::<usize, __dp::Down>::until("l", 0, r),
        |l| __dp::Line::<usize, __dp::Up>::through("r", l + 1, r),
    );
    let mut __table = __dp::ArrayTable::<_, u64>::unallocated(__site, __shape)
        .guided(__dp::RowReach::Back);
    __dp::bottom_up(
        &mut __table,
        &(l, r),
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let merge = __dp::inlined(
                #[inline(always)]
                move |_: &[u64], l, r| __recur.call(__caller, (l, r)),
            );
            let (l, r) = __key;
            let halves = monotone!(
                __dp::inlined_map(l + 1..r, #[inline(always)] | k | merge(sums, l, k) +
                merge(sums, k, r)).min()
            );
            halves.map_or(0, |halves| halves + sums[r] - sums[l])
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .within_knuths_bounds(
                    __dp::MonotonePlan {
                        descends: __dp::NO,
                        markers: __dp::Count::<1>,
                        winners: ::std::option::Option::None,
                    },
                    body_again!("swept"),
                )
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
