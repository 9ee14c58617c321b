// ways
//   context: `towels`, because every recursive call passes it on
//   key: `design` (by address), because a recursive call passes `rest`
//   storage: a hash table, because there are no ranges; new for each outermost call
/// No ranges: a hash table. `towels` is context, and `design` a key by address.
fn ways(towels: &[&str], design: &str) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("ways", design : & str, "design" = design);
    let __table = &__dp::HashTable::<_, u64>::new(__site, &__dp::by_address());
    __dp::watch_for_loops!(::std::option::Option::Some(__table) => u64, [towels], []);
    __dp::solve(
        __table,
        design,
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let ways = __dp::inlined(
                #[inline(always)]
                move |_: &[&str], design| __recur.call(__caller, design),
            );
            let design = __key;
            __dp::inlined_map(
                    __dp::inlined_filter_map(
                        towels.iter(),
                        |towel| design.strip_prefix(towel),
                    ),
                    #[inline(always)]
                    |rest| ways(towels, rest),
                )
                .sum()
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
