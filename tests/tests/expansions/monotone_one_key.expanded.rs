// leaps
//   context: `h`, because every recursive call passes it on
//   key: `to`, because it has a range
//   storage: an array over `to in 0..=to`; new for each outermost call; a key outside it spills to a hash table
//   schedule: rows by trials; `to` up; keeps the whole table
fn leaps(h: &[u64], to: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("leaps", to : usize, "to" = to);
    let __checks = &__dp::Checks::fresh();
    let __shape = __dp::Line::<usize, __dp::FromZero>::through("to", 0, to);
    let mut __table = __dp::ArrayTable::<_, u64>::unallocated(__site, __shape)
        .guided(__dp::RowReach::Back);
    __dp::bottom_up(
        &mut __table,
        &to,
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let leaps = __dp::inlined(
                #[inline(always)]
                move |_: &[u64], to| __recur.call(__caller, to),
            );
            let to = __key;
            monotone!(
                __dp::inlined_map(0..to, #[inline(always)] | k | leaps(h, k) + (h[to] -
                h[k]).pow(2) + 9).min()
            )
                .unwrap_or(0)
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .by_trials(
                    __dp::MonotonePlan {
                        descends: __dp::NO,
                        markers: __dp::Count::<1>,
                        winners: ::std::option::Option::None,
                    },
                    body_again!("swept"),
                )
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
