// hops
//   key: `n`, because it has a range
//   storage: an array over `n in 0..=1000`; one per thread; a key outside it spills to a hash table
//   schedule: each key in turn, top-down; `n` up; keeps the whole table
//     in the way: no order of the keys is known to serve `hops(next(n))` with the other calls
fn hops(n: usize) -> u32 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("hops", n : usize, "n" = n);
    let (__table, (__archive,)) = &*__dp::kept(move || {
        let __shape = __dp::Line::<usize, __dp::FromZero>::through("n", 0, 1000);
        (
            __dp::ArrayTable::<_, u32>::unallocated(__site, __shape),
            (__dp::Archive::whole(),),
        )
    });
    __dp::find_or(
        __table,
        n,
        |__query| __dp::bottom_up_kept(
            (__table, __archive),
            __query,
            #[inline(always)]
            move |__recur, __caller, __key| -> u32 {
                let hops = __dp::inlined(
                    #[inline(always)]
                    move |n| __recur.call(__caller, n),
                );
                let n = __key;
                if n < 2 { 0 } else { hops(next(n)) + 1 }
            },
            body_again!("on demand"),
            |__sweep, __copies| __sweep.in_place(),
        ),
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
