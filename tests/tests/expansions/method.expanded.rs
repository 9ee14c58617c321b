/// A receiver that changes is a key, under the name `__self`.
fn size(&self) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::Site::<
        &Self,
    >::new(
        "size",
        |__arg0| __dp::keys!("self" = __arg0),
        |__text| ::std::panic::panic_any(__text),
    );
    let __table = &__dp::HashTable::<_, u64>::new(__site, &__dp::by_address());
    __dp::Table::solve(
        __table,
        self,
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let __size = __dp::inlined(
                #[inline(always)]
                move |__arg0| __recur.call(__caller, __arg0),
            );
            let __self = __key;
            1
                + __self
                    .children
                    .iter()
                    .map(|child| __size(
                        __dp::receiver::<Self, _, _>(&child, __dp::lacks_method!(size)).0,
                    ))
                    .sum::<u64>()
        },
    )
}
