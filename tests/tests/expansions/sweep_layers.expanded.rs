// subsets
//   context: `a`, because every recursive call passes it on
//   key: `i`, because it has a range
//   key: `sum`, because it has a range
//   storage: an array over `i in 0..=a.len()` and `sum in 0..=sum`; new for each outermost call; a key outside it spills to a hash table
//   schedule: layers; `i` down, then `sum` up; keeps 2 layers of `i`
/// Each layer reads the next. The fast path assumes that it reads nothing else.
fn subsets(a: &[usize], i: usize, sum: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("subsets", (i, sum) : (usize, usize), "i" = i, "sum" = sum)
        .shallow();
    let __shape = (
        __dp::Line::<usize, __dp::Down>::through("i", 0, a.len()),
        __dp::Line::<usize, __dp::FromZero>::through("sum", 0, sum),
    );
    let mut __table = __dp::ArrayTable::<_, u64>::unallocated(__site, __shape);
    __dp::bottom_up(
        &mut __table,
        &(i, sum),
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let subsets = __dp::inlined(
                #[inline(always)]
                move |_: &[usize], i, sum| __recur.call(__caller, (i, sum)),
            );
            let (i, sum) = __key;
            let Some(&size) = a.get(i) else { return u64::from(sum == 0) };
            subsets(a, i + 1, sum)
                + if size > sum { 0 } else { subsets(a, i + 1, sum - size) }
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .layers(
                    __dp::LayerPlan {
                        layers_back: __dp::Count::<1>,
                        reads_own_layer: __dp::NO,
                        calls_in_closures: __dp::NO,
                        may_leave_ranges: __dp::NO,
                        has_one_shift: __dp::YES,
                    },
                    __copies,
                    body_again!("swept"),
                )
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
