/// The body twice: for the loop, and for any call that the loop cannot serve.
fn fib(n: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::Site::<
        usize,
    >::new("fib", |n| __dp::keys!("n" = n), |__text| ::std::panic::panic_any(__text));
    let __table = &__dp::ArrayTable::<
        _,
        u64,
    >::unallocated(__site, __dp::Line::<usize, __dp::FromZero>::through("n", 0, n));
    __table
        .bottom_up(
            false,
            n,
            #[inline(always)]
            move |__recur, __caller, __key| -> u64 {
                let fib = __dp::inlined(
                    #[inline(always)]
                    move |n| __recur.call(__caller, n),
                );
                let n = __key;
                if n < 2 { 1 } else { fib(n - 1) + fib(n - 2) }
            },
            |__sweep| {
                __sweep
                    .window::<
                        2,
                        _,
                    >(
                        #[inline(always)]
                        move |__recur, __caller, __key| -> u64 {
                            let fib = __dp::inlined(
                                #[inline(always)]
                                move |n| __recur.call(__caller, n),
                            );
                            let n = __key;
                            if n < 2 { 1 } else { fib(n - 1) + fib(n - 2) }
                        },
                    )
            },
        )
}
const _: () = ();
