// longest
//   context: `a`, because every recursive call passes it on
//   key: `i`, because it has a range
//   storage: an array over `i in 0..a.len()`; new for each outermost call; a key outside it spills to a hash table
//   range query: over `0..i`, in a tree by value while a sweep makes it grow; shared by all states
//   schedule: nested loops; `i` up; keeps the whole table
//     in the way: `longest(a, k)` moves `i` by a distance with no small literal bound
fn longest(a: &[u32], i: usize) -> u32 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("longest", i : usize, "i" = i);
    let __folds0 = &__dp::ValueFolds::unshared();
    let __checks = &__dp::Checks::fresh();
    let __shape = __dp::Line::<usize, __dp::FromZero>::until("i", 0, a.len());
    let mut __table = __dp::ArrayTable::<_, u32>::unallocated(__site, __shape);
    __dp::bottom_up(
        &mut __table,
        &i,
        #[inline(always)]
        move |__recur, __caller, __key| -> u32 {
            let longest = __dp::inlined(
                #[inline(always)]
                move |_: &[u32], i| __recur.call(__caller, i),
            );
            let i = __key;
            1
                + range_query!(
                    __dp::inlined_filter(0..i, | & k | a[k] < a[i], #[inline(always)] | k
                    | longest(a, k)).max()
                )
                    .unwrap_or(0)
        },
        body_again!("on demand"),
        |__sweep, __copies| __sweep.padded_nested_loops(body_again!("swept")),
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
