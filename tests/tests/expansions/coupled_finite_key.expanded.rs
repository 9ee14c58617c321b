// sparse_sets
//   key: `n`, because it has a range
//   key: `was_taken`, because a recursive call passes `false`
//   storage: an array over `n in 0..=n` and `every was_taken`; new for each outermost call; a key outside it spills to a hash table
//   schedule: one loop; `n` up; keeps the last 1 of the results; each cell holds all the values of `was_taken`
//   schedule if those are more than 8: layers; `n` up, then `was_taken` down; keeps 2 layers of `n`
//     in the way: `sparse_sets(n, true)` may keep `n`, so cells are filled one by one
//     in the way: `sparse_sets(n - 1, false)` has no small constant offsets, which anti-diagonals need
/// The values of `was_taken` are the lanes of one cell.
fn sparse_sets(n: usize, was_taken: bool) -> u64 {
    use ::memo_dp::__private as __dp;
    use __dp::Uncounted as _;
    const __LANES: usize = __dp::lanes_for(__dp::Counted::<(bool,)>::VALUES);
    let __site = __dp::site!(
        "sparse_sets", (n, was_taken) : (usize, bool), "n" = n, "was_taken" = was_taken
    )
        .shallow();
    let __shape = (
        __dp::Line::<usize, __dp::FromZero>::through("n", 0, n),
        __dp::FiniteAxis::<bool, __dp::Down>::new("was_taken"),
    );
    let mut __table = __dp::ArrayTable::<_, u64>::unallocated(__site, __shape);
    if __LANES > 0 {
        __dp::bottom_up_coupled(
            (
                &mut __table,
                &mut {
                    let __site = __dp::site!("sparse_sets", n : usize, "n" = n)
                        .shallow();
                    let __shape = __dp::Line::<
                        usize,
                        __dp::FromZero,
                    >::through("n", 0, n);
                    __dp::ArrayTable::<_, [u64; __LANES]>::unallocated(__site, __shape)
                },
                __dp::coupling(
                    __dp::Counted::<bool>::lane_axis(),
                    |(n, was_taken)| (n, was_taken),
                    |(n, was_taken)| (n, was_taken),
                ),
            ),
            &(n, was_taken),
            #[inline(always)]
            move |__recur, __caller, __key| -> u64 {
                let sparse_sets = __dp::inlined(
                    #[inline(always)]
                    move |n, was_taken| __recur.call(__caller, (n, was_taken)),
                );
                let (n, was_taken) = __key;
                match (n, was_taken) {
                    (0, _) => 1,
                    (_, true) => sparse_sets(n - 1, false),
                    (_, false) => sparse_sets(n, true) + sparse_sets(n - 1, true),
                }
            },
            body_again!("on demand"),
            |__sweep, __copies| {
                __sweep
                    .window(
                        __dp::WindowPlan {
                            cells_back: __dp::Count::<1>,
                        },
                        body_again!("swept"),
                    )
            },
        )
    } else {
        __dp::bottom_up(
            &mut __table,
            &(n, was_taken),
            body_again!("top-down"),
            body_again!("on demand"),
            |__sweep, __copies| {
                __sweep
                    .layers(
                        __dp::LayerPlan {
                            layers_back: __dp::Count::<1>,
                            reads_own_layer: __dp::YES,
                            calls_in_closures: __dp::NO,
                            may_leave_ranges: __dp::YES,
                            has_one_shift: __dp::NO,
                        },
                        __copies,
                        body_again!("swept"),
                    )
            },
        )
    }
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
