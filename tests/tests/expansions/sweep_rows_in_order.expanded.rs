// cheapest
//   context: `grid`, because every recursive call passes it on
//   key: `r`, because it has a range
//   key: `c`, because it has a range
//   storage: an array over `r in 0..=r` and `c in 0..=c`; new for each outermost call; a key outside it spills to a hash table
//   schedule: rows, cell by cell; `r` up, then `c` up; keeps 2 rows
//     in the way: the body indexes data by both keys, which anti-diagonals would read out of order
fn cheapest(grid: &[Vec<u32>], r: usize, c: usize) -> u32 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("cheapest", (r, c) : (usize, usize), "r" = r, "c" = c);
    let __shape = (
        __dp::Line::<usize, __dp::FromZero>::through("r", 0, r),
        __dp::Line::<usize, __dp::FromZero>::through("c", 0, c),
    );
    let mut __table = __dp::ArrayTable::<_, u32>::unallocated(__site, __shape);
    __dp::bottom_up(
        &mut __table,
        &(r, c),
        #[inline(always)]
        move |__recur, __caller, __key| -> u32 {
            let cheapest = __dp::inlined(
                #[inline(always)]
                move |_: &[Vec<u32>], r, c| __recur.call(__caller, (r, c)),
            );
            let (r, c) = __key;
            let above = __dp::InlinedBool(r > 0)
                .then(#[inline(always)] || cheapest(grid, r - 1, c));
            let left = __dp::InlinedBool(c > 0)
                .then(#[inline(always)] || cheapest(grid, r, c - 1));
            grid[r][c] + above.into_iter().chain(left).min().unwrap_or(0)
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .rows(
                    __dp::RowPlan {
                        rows_back: __dp::Count::<1>,
                        reads_own_row: __dp::YES,
                        reads_ahead: false,
                    },
                    #[inline(always)]
                    move |__front| {
                        let __offsets = [
                            __dp::Offset { x: 0, y: 1 },
                            __dp::Offset { x: 1, y: 0 },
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
                                    __dp::Line::<usize, __dp::FromZero>::through("r", 0, r),
                                    __dp::Line::<usize, __dp::FromZero>::through("c", 0, c),
                                );
                                __dp::Hints {
                                    ranges: __ranges,
                                    slices: (__dp::Line::until("r", 0, grid.len()), __ranges.1),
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
