// distance
//   context: `roads`, because every recursive call passes it on
//   key: `town`, because it has a range
//   storage: an array over `town in 0..roads.len()`; new for each outermost call; a key outside it spills to a hash table
//   cycles: states start at `u64::MAX`, and run again until none changes, for at most `roads.len() + 1` rounds; the best change first, if results are `PartialOrd`
/// The body has a copy for first runs, one for later runs, and one for blind rounds.
fn distance(roads: &[Vec<(usize, u64)>], town: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("distance", town : usize, "town" = town).with_cycles();
    let __shape = __dp::Line::<usize, __dp::FromZero>::until("town", 0, roads.len());
    let __table = &__dp::ArrayTable::<_, u64>::allocated(__site, __shape);
    __dp::watch_for_loops!(::std::option::Option::Some(__table) => u64, [roads], []);
    __dp::solve_cycles(
        __table,
        town,
        __dp::fixpoint::<
            usize,
            u64,
            _,
            _,
            _,
        >(
            |__key| u64::MAX,
            (),
            ::std::option::Option::Some(roads.len() + 1),
            {
                use __dp::{MayBeDebug as _, MayBeOrdered as _};
                let __results = &&&__dp::results::<u64, u64>();
                (__results.__ranking(), __results.__text())
            },
        ),
        (
            #[inline(always)]
            move |__recur, __caller, __key| -> u64 {
                let distance = __dp::inlined(
                    #[inline(always)]
                    move |_: &[Vec<(usize, u64)>], town| __recur.call(__caller, town),
                );
                let town = __key;
                let ways = roads[town]
                    .iter()
                    .map(
                        #[inline(always)]
                        |&(to, length)| distance(roads, to).saturating_add(length),
                    );
                ways.min().unwrap_or(0)
            },
            body_again!("top-down"),
            body_again!("top-down"),
        ),
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
