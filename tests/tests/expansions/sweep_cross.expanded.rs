// splits
//   key: `l`, because it has a range
//   key: `r`, because it has a range
//   storage: an array over `l in 0..=r` and `r in l..=r`; new for each outermost call; a key outside it spills to a hash table
//   schedule: rows and columns; `l` down, then `r` up; keeps the whole table
//     in the way: `splits(k, r)` moves `l` by a distance with no small literal bound
//     in the way: `splits(l, k)` may keep `l`, so cells are filled one by one
/// Each call moves one key: a cell reads its row and its column.
fn splits(l: usize, r: usize) -> usize {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("splits", (l, r) : (usize, usize), "l" = l, "r" = r)
        .shallow();
    let __shape = __dp::Ragged::new(
        __dp::Line::<usize, __dp::Down>::through("l", 0, r),
        |l| __dp::Line::<usize, __dp::Up>::through("r", l, r),
    );
    let mut __table = __dp::ArrayTable::<_, usize>::unallocated(__site, __shape);
    __dp::bottom_up(
        &mut __table,
        &(l, r),
        #[inline(always)]
        move |__recur, __caller, __key| -> usize {
            let splits = __dp::inlined(
                #[inline(always)]
                move |l, r| __recur.call(__caller, (l, r)),
            );
            let (l, r) = __key;
            __dp::inlined_map(
                    l + 1..r,
                    #[inline(always)]
                    |k| splits(l, k) + splits(k, r) + r - l,
                )
                .min()
                .unwrap_or(0)
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .cross(
                    __dp::CrossPlan {
                        reads_own_point: __dp::NO,
                    },
                    body_again!("swept"),
                )
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
