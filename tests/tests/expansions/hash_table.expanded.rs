/// No ranges: a hash table. `towels` is context, and `design` a key by address.
fn ways(towels: &[&str], design: &str) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::Site::<
        &str,
    >::new(
        "ways",
        |design| __dp::keys!("design" = design),
        |__text| ::std::panic::panic_any(__text),
    );
    let __table = &__dp::HashTable::<_, u64>::new(__site, &__dp::by_address());
    __dp::Table::solve(
        __table,
        design,
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let ways = __dp::inlined(
                #[inline(always)]
                move |_: &[&str], design| __recur.call(__caller, design),
            );
            let design = __key;
            towels
                .iter()
                .filter_map(|towel| design.strip_prefix(towel))
                .map(|rest| ways(towels, rest))
                .sum()
        },
    )
}
const _: () = ();
