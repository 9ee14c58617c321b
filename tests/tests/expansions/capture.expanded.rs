// loot
//   key: `i`, because it has a range
//   storage: an array over `i in 0..=houses.len()`; as long-lived as the function's name; a key outside it spills to a hash table
//   not stored: base cases outside the ranges that take no loop and no call
fn enclosing() {
    let __table_loot = {
        use ::memo_dp::__private as __dp;
        let __site = __dp::site!("loot", i : usize, "i" = i);
        let __shape = __dp::Line::<usize, __dp::FromZero>::through("i", 0, houses.len());
        __dp::ArrayTable::<_, u64>::allocated(__site, __shape)
    };
    let __solver_loot = {
        use ::memo_dp::__private as __dp;
        __dp::solver(
            &__table_loot,
            |__table, __query| {
                __dp::solve_kept(
                    __table,
                    __query,
                    #[inline(always)]
                    |__recur, __caller, __key| -> u64 {
                        let __recur = __recur
                            .with_bases(
                                #[inline(always)]
                                |i| {
                                    let i = *i;
                                    let _ = &i;
                                    if i >= houses.len() {
                                        return ::std::option::Option::Some(0);
                                    } else {
                                        return ::std::option::Option::None;
                                    }
                                },
                            );
                        let loot = __dp::inlined(
                            #[inline(always)]
                            move |i| __recur.call(__caller, i),
                        );
                        let i = __key;
                        if i >= houses.len() {
                            0
                        } else {
                            loot(i + 1).max(houses[i] + loot(i + 2))
                        }
                    },
                )
            },
        )
    };
    let loot = |i: usize| -> u64 { __solver_loot.result_for(i) };
    {
        use ::memo_dp::__private as __dp;
        __dp::refuse_if!(
            LocalHoldsCell : (&& & __dp::type_of!(houses)).__local_holds_cell(),
            "`houses` can be changed between calls, which would make stored results stale; read it into a plain local before `capture!`, or write `ignore(houses)` in the attribute if no change to it alters a result"
        );
    }
}
