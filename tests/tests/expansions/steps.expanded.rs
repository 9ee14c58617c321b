// halvings
//   key: `n`, because a recursive call passes `n / 2`
//   storage: a hash table, because there are no ranges, and an array once the keys prove dense; new for each outermost call
//   not stored: base cases that take no loop and no call
/// The handle holds the body twice: to solve, and to trace.
fn halvings(n: u32) -> u32 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("halvings", n : u32, "n" = n);
    let __table = &__dp::unranged_table!(__site, __dp::by_value(), u32 => u32);
    __dp::watch_for_loops!(::std::option::Option::Some(__table) => u32, [], []);
    __dp::solve(
        __table,
        n,
        #[inline(always)]
        move |__recur, __caller, __key| -> u32 {
            let __recur = __recur
                .with_bases(
                    #[inline(always)]
                    |n| {
                        let n = *n;
                        let _ = &n;
                        if n == 0 {
                            return ::std::option::Option::Some(0);
                        } else {
                            return ::std::option::Option::None;
                        }
                    },
                );
            let halvings = __dp::inlined(
                #[inline(always)]
                move |n| __recur.call(__caller, n),
            );
            let n = __key;
            if n == 0 { 0 } else { step!(n, 1 + halvings(n / 2)) }
        },
    )
}
/// Fixes the context and the ranges of `halvings`, and returns a handle that keeps its table.
fn table(
    n: u32,
) -> ::memo_dp::__private::Handle<
    (::memo_dp::__private::AsIs<u32>,),
    impl ::memo_dp::__private::Memo<
        Key = u32,
        Value = u32,
        Step = u32,
    > + ::memo_dp::__private::HasRoot,
    true,
> {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("halvings", n : u32, "n" = n).shallow();
    let __table = __dp::unranged_table!(__site, __dp::by_value(), u32 => u32);
    let __probing = __dp::probing_steps!(u32, u32);
    __dp::handle(
        __table,
        n,
        |n| n,
        |n| (n, true),
        __probing,
        #[inline(always)]
        move |__table, __task| {
            let (__recur, __key) = match __task {
                __dp::Task::Replay(__tracer, __key) => (__tracer, __key),
                __dp::Task::Solve(__query) => {
                    return __dp::solve_kept(__table, __query, body_again!("top-down"));
                }
            };
            let __caller = ::std::option::Option::None;
            ::std::option::Option::Some(
                __dp::inlined(#[inline(always)] || -> u32 { body_again!("traced") })(),
            )
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
