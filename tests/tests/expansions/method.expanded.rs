// size
//   key: `self` (by address), because a recursive call passes `child`
//   storage: a hash table, because there are no ranges; new for each outermost call
/// A receiver that changes is a key, under the name `__self`.
fn size(&self) -> u64 {
    use ::memo_dp::__private as __dp;
    __dp::refuse_if!(
        HoldsCell : (&& __dp::type_of!(self)).__holds_cell(),
        "`self` can be changed between calls, which would make stored results stale; pass what it holds by value, so that it is a key, or write `by_address(self)` if nothing changes it while the table lives. `ignore(self)` suits only a log or a counter: it gives wrong answers if the result depends on `self`, as with push, recurse, pop"
    );
    {
        static __IS_SHADOWED: ::std::sync::atomic::AtomicU8 = ::std::sync::atomic::AtomicU8::new(
            0,
        );
        let __namesake = Self::size;
        if false {
            return __namesake(self);
        }
        if __dp::is_shadowed(&__IS_SHADOWED, "size", &|| (), &__namesake) {
            return body_again!("as written");
        }
    }
    let __site = __dp::site!("size", __arg0 : & Self, "self" = __arg0);
    let __table = &__dp::HashTable::<_, u64>::new(__site, &__dp::by_address());
    __dp::watch_for_loops!(::std::option::Option::Some(__table) => u64, [], []);
    __dp::solve(
        __table,
        self,
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let __fn_size = __dp::inlined(
                #[inline(always)]
                move |__arg0| __recur.call(__caller, __arg0),
            );
            let __self = __key;
            1
                + __self
                    .children
                    .iter()
                    .map(
                        #[inline(always)]
                        |child| __fn_size(
                            __dp::receiver::<
                                Self,
                                _,
                                _,
                            >(&child, __dp::lacks_method!(size))
                                .0,
                        ),
                    )
                    .sum::<u64>()
        },
    )
}
