// even
//   shares its solve with: `odd`
//   key: `n`, because a recursive call passes `n - 1`
//   storage: a hash table, because there are no ranges, and an array once the keys prove dense; new for each outermost call
/// A plain function on the cycle is compiled inside the annotated one.
mod parity {
    pub fn even(n: u32) -> bool {
        use ::memo_dp::__private as __dp;
        let __site = __dp::site!("even", n : u32, "n" = n);
        let __table = &__dp::unranged_table!(__site, __dp::by_value(), u32 => bool);
        __dp::watch_for_loops!(::std::option::Option::Some(__table) => bool, [], []);
        __dp::solve(
            __table,
            n,
            #[inline(always)]
            move |__recur, __caller, __key| -> bool {
                let __link1 = &__dp::Link::<
                    dyn ::std::ops::Fn(__dp::Caller<'_>, _) -> _,
                >::unbound();
                let __body1: &dyn ::std::ops::Fn(__dp::Caller<'_>, _) -> _ = &|
                    __caller,
                    __given0|
                { __dp::with_room(&__site, __caller, || -> bool { body_of!(odd) }) };
                __link1.bind(__body1);
                let odd = __dp::inlined(
                    #[inline(always)]
                    move |__given0| -> bool {
                        let __given0: u32 = __given0;
                        __link1.bound()(__caller, __given0)
                    },
                );
                let n = __key;
                n == 0 || odd(n - 1)
            },
        )
    }
    fn odd(n: u32) -> bool {
        n != 0 && even(n - 1)
    }
}
