// choose
//   key: `n`, because it has a range
//   key: `k`, because it has a range
//   storage: an array over `n in 0..=n` and `k in 0..=n`; new for each outermost call; a key outside it spills to a hash table
//   not stored: base cases outside the ranges that take no loop and no call
/// Ranges: an array. The second is a closure, which makes it a triangle.
fn choose(n: usize, k: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("choose", (n, k) : (usize, usize), "n" = n, "k" = k);
    let __shape = __dp::Ragged::new(
        __dp::Line::<usize, __dp::FromZero>::through("n", 0, n),
        |n| __dp::Line::<usize, __dp::FromZero>::through("k", 0, n),
    );
    let __table = &__dp::ArrayTable::<_, u64>::allocated(__site, __shape);
    __dp::watch_for_loops!(::std::option::Option::Some(__table) => u64, [], []);
    __dp::solve(
        __table,
        (n, k),
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let __recur = __recur
                .with_bases(
                    #[inline(always)]
                    |(n, k)| {
                        let n = *n;
                        let k = *k;
                        let _ = (&n, &k);
                        if k == 0 || k == n {
                            return ::std::option::Option::Some(1);
                        } else {
                            return ::std::option::Option::None;
                        }
                    },
                );
            let choose = __dp::inlined(
                #[inline(always)]
                move |n, k| __recur.call(__caller, (n, k)),
            );
            let (n, k) = __key;
            if k == 0 || k == n { 1 } else { choose(n - 1, k - 1) + choose(n - 1, k) }
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
