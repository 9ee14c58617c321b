// lcs
//   context: `a`, because every recursive call passes it on
//   context: `b`, because every recursive call passes it on
//   key: `i`, because it has a range
//   key: `j`, because it has a range
//   storage: an array over `i in 0..=a.len()` and `j in 0..=b.len()`; new for each outermost call; a key outside it spills to a hash table
//   schedule: anti-diagonals; `i` up, then `j` up; keeps 3 anti-diagonals
/// A stencil that reads its own row. The hints let the optimiser drop base cases and bounds checks.
fn lcs(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("lcs", (i, j) : (usize, usize), "i" = i, "j" = j).shallow();
    let __shape = (
        __dp::Line::<usize, __dp::FromZero>::through("i", 0, a.len()),
        __dp::Line::<usize, __dp::FromZero>::through("j", 0, b.len()),
    );
    let mut __table = __dp::ArrayTable::<_, u32>::unallocated(__site, __shape);
    __dp::bottom_up(
        &mut __table,
        &(i, j),
        #[inline(always)]
        move |__recur, __caller, __key| -> u32 {
            let lcs = __dp::inlined(
                #[inline(always)]
                move |_: &[u8], _: &[u8], i, j| __recur.call(__caller, (i, j)),
            );
            let (i, j) = __key;
            if i == 0 || j == 0 {
                return 0;
            }
            let both = lcs(a, b, i - 1, j - 1) + u32::from(a[i - 1] == b[j - 1]);
            both.max(lcs(a, b, i - 1, j)).max(lcs(a, b, i, j - 1))
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .wavefront(
                    __dp::WavefrontPlan {
                        fronts_back: __dp::Count::<2>,
                        rows_back: 1,
                        columns_back: 1,
                        split: ::std::option::Option::None,
                    },
                    #[inline(always)]
                    move |__front| {
                        let __offsets = [
                            __dp::Offset { x: 0, y: 1 },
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
                                    __dp::Line::<
                                        usize,
                                        __dp::FromZero,
                                    >::through("i", 0, a.len()),
                                    __dp::Line::<
                                        usize,
                                        __dp::FromZero,
                                    >::through("j", 0, b.len()),
                                );
                                __dp::Hints {
                                    ranges: __ranges,
                                    slices: (
                                        __dp::Line::through("i", 0, a.len()),
                                        __dp::Line::through("j", 0, b.len()),
                                    ),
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
