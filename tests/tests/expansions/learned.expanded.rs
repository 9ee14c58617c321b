// paths
//   key: `x`, because a recursive call passes `x - 1`
//   key: `y`, because a recursive call passes `y - 1`
//   storage: a hash table, because there are no ranges, and an array once the keys prove dense; new for each outermost call
//   not stored: base cases that take no loop and no call
/// No ranges, and keys that rustc finds to be integers. The base case is also tested apart, and so not stored.
fn paths(x: u32, y: u32) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("paths", (x, y) : (u32, u32), "x" = x, "y" = y);
    let __table = &__dp::unranged_table!(
        __site, (__dp::by_value(), __dp::by_value()), (u32, u32) => u64
    );
    __dp::watch_for_loops!(::std::option::Option::Some(__table) => u64, [], []);
    __dp::solve(
        __table,
        (x, y),
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let __recur = __recur
                .with_bases(
                    #[inline(always)]
                    |(x, y)| {
                        let x = *x;
                        let y = *y;
                        let _ = (&x, &y);
                        if x == 0 || y == 0 {
                            return ::std::option::Option::Some(1);
                        } else {
                            return ::std::option::Option::None;
                        }
                    },
                );
            let paths = __dp::inlined(
                #[inline(always)]
                move |x, y| __recur.call(__caller, (x, y)),
            );
            let (x, y) = __key;
            if x == 0 || y == 0 { 1 } else { paths(x - 1, y) + paths(x, y - 1) }
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
