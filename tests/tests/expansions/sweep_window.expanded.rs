// fib
//   key: `n`, because it has a range
//   storage: an array over `n in 0..=n`; new for each outermost call; a key outside it spills to a hash table
//   schedule: one loop; `n` up; keeps the last 2 of the results
/// One key: a single loop. The closure written out answers any call that the loop cannot.
fn fib(n: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("fib", n : usize, "n" = n).shallow();
    let __shape = __dp::Line::<usize, __dp::FromZero>::through("n", 0, n);
    let mut __table = __dp::ArrayTable::<_, u64>::unallocated(__site, __shape);
    __dp::bottom_up(
        &mut __table,
        &n,
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let fib = __dp::inlined(
                #[inline(always)]
                move |n| __recur.call(__caller, n),
            );
            let n = __key;
            if n < 2 { 1 } else { fib(n - 1) + fib(n - 2) }
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .window(
                    __dp::WindowPlan {
                        cells_back: __dp::Count::<2>,
                    },
                    body_again!("swept"),
                )
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
