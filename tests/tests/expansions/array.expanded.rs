/// Ranges: an array. The second is a closure, which makes it a triangle.
fn choose(n: usize, k: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::Site::<
        (usize, usize),
    >::new(
        "choose",
        |(n, k)| __dp::keys!("n" = n, "k" = k),
        |__text| ::std::panic::panic_any(__text),
    );
    let __table = &__dp::ArrayTable::<
        _,
        u64,
    >::new(
        __site,
        __dp::Ragged::new(
            __dp::Line::<usize, __dp::FromZero>::through("n", 0, n),
            |n| __dp::Line::<usize, __dp::FromZero>::through("k", 0, n),
        ),
    );
    __dp::Table::solve(
        __table,
        (n, k),
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let choose = __dp::inlined(
                #[inline(always)]
                move |n, k| __recur.call(__caller, (n, k)),
            );
            let (n, k) = __key;
            if k == 0 || k == n { 1 } else { choose(n - 1, k - 1) + choose(n - 1, k) }
        },
    )
}
const _: () = ();
