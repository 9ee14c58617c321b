// choose
//   key: `n`, because it has a range
//   key: `k`, because it has a range
//   storage: an array over `n in 0..=n` and `k in 0..=k`; new for each outermost call; a key outside it spills to a hash table
//   schedule: rows; `n` up, then `k` up; keeps 2 rows
/// A stencil that never reads its own row.
fn choose(n: usize, k: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("choose", (n, k) : (usize, usize), "n" = n, "k" = k)
        .shallow();
    let __shape = (
        __dp::Line::<usize, __dp::FromZero>::through("n", 0, n),
        __dp::Line::<usize, __dp::FromZero>::through("k", 0, k),
    );
    let mut __table = __dp::ArrayTable::<_, u64>::unallocated(__site, __shape);
    __dp::bottom_up(
        &mut __table,
        &(n, k),
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let choose = __dp::inlined(
                #[inline(always)]
                move |n, k| __recur.call(__caller, (n, k)),
            );
            let (n, k) = __key;
            if k == 0 || n == 0 {
                u64::from(k == 0)
            } else {
                choose(n - 1, k - 1) + choose(n - 1, k)
            }
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .rows(
                    __dp::RowPlan {
                        rows_back: __dp::Count::<1>,
                        reads_own_row: __dp::NO,
                        reads_ahead: false,
                    },
                    #[inline(always)]
                    move |__front| {
                        let __offsets = [
                            __dp::Offset { x: 1, y: 0 },
                            __dp::Offset { x: 1, y: 1 },
                        ];
                        let __margins = __dp::Margins {
                            x_back: 1,
                            y_back: 1,
                            y_ahead: 0,
                        };
                        let __hints = __dp::inlined(
                            #[inline(always)]
                            || {
                                let __ranges = (
                                    __dp::Line::<usize, __dp::FromZero>::through("n", 0, n),
                                    __dp::Line::<usize, __dp::FromZero>::through("k", 0, k),
                                );
                                __dp::Hints {
                                    ranges: __ranges,
                                    slices: (__ranges.0, __ranges.1),
                                    through_pointers: __dp::NO,
                                }
                            },
                        );
                        __front
                            .fill(__offsets, __margins, __hints, body_again!("swept"));
                    },
                )
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
