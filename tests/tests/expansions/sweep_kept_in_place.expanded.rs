// halvings
//   key: `n`, because it has a range
//   storage: an array over `n in 0..=1000`; one per thread; a key outside it spills to a hash table
//   schedule: each key in turn, top-down; `n` up; keeps the whole table
//     in the way: `halvings(n / 2)` moves `n` by a distance with no small literal bound
fn halvings(n: usize) -> u32 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("halvings", n : usize, "n" = n);
    let __table = &*__dp::kept(move || {
        let __shape = __dp::Line::<usize, __dp::FromZero>::through("n", 0, 1000);
        __dp::ArrayTable::<_, u32>::new(__site, __shape)
    });
    __dp::bottom_up_kept(
        __table,
        n,
        #[inline(always)]
        move |__recur, __caller, __key| -> u32 {
            let halvings = __dp::inlined(
                #[inline(always)]
                move |n| __recur.call(__caller, n),
            );
            let n = __key;
            if n < 2 { 0 } else { halvings(n / 2) + 1 }
        },
        body_again!("detour"),
        |__sweep| __sweep.in_place(),
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
