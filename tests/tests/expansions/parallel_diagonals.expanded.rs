// paths
//   key: `x`, because it has a range
//   key: `y`, because it has a range
//   storage: an array over `x in 0..=x` and `y in 0..=y`; new for each outermost call; a key outside it spills to a hash table
//   schedule: anti-diagonals, on all cores; `x` up, then `y` up; keeps 2 anti-diagonals
/// Threads share tiles of the anti-diagonals.
fn paths(x: u32, y: u32) -> f64 {
    use ::memo_dp::__private as __dp;
    __dp::require_parallel!();
    let __site = __dp::site!("paths", (x, y) : (u32, u32), "x" = x, "y" = y).shallow();
    let __shape = (
        __dp::Line::<u32, __dp::FromZero>::through("x", 0, x),
        __dp::Line::<u32, __dp::FromZero>::through("y", 0, y),
    );
    let mut __table = __dp::ArrayTable::<_, f64>::unallocated(__site, __shape);
    __dp::bottom_up(
        &mut __table,
        &(x, y),
        #[inline(always)]
        move |__recur, __caller, __key| -> f64 {
            let paths = __dp::inlined(
                #[inline(always)]
                move |x, y| __recur.call(__caller, (x, y)),
            );
            let (x, y) = __key;
            if x == 0 || y == 0 {
                1.0
            } else {
                (paths(x - 1, y) + paths(x, y - 1)) / 2.0
            }
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .wavefront_in_parallel(
                    __dp::WavefrontPlan {
                        fronts_back: __dp::Count::<1>,
                        rows_back: 1,
                        columns_back: 1,
                        split: ::std::option::Option::None,
                    },
                    __copies,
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
                                    __dp::Line::<u32, __dp::FromZero>::through("x", 0, x),
                                    __dp::Line::<u32, __dp::FromZero>::through("y", 0, y),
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
