// free
//   shares its solve with: `holding`
//   context: `prices`, because every recursive call passes it on
//   key: `day`, because it has a range
//   storage: an array over `day in 0..=prices.len()`; new for each outermost call; a key outside it spills to a hash table
//   shares its table with: `holding`
//   schedule: one loop; `day` up; keeps the last 1 of the results; each cell holds all the functions
// holding
//   shares its solve with: `free`
//   context: `prices`, because every recursive call passes it on
//   key: `day`, because it has a range
//   storage: an array over `day in 0..=prices.len()`; new for each outermost call; a key outside it spills to a hash table
//   shares its table with: `free`
//   schedule: one loop; `day` up; keeps the last 1 of the results; each cell holds all the functions
/// The members are the lanes of one cell, in an order in which none waits for another.
mod trading {
    pub fn free(prices: &[i64], day: usize) -> i64 {
        use ::memo_dp::__private as __dp;
        const __LANES: usize = 2;
        let __site = __dp::site!(
            "free", (day, __member) : (usize, usize), "function" = & ["free", "holding"]
            [* __member], "day" = day
        )
            .shallow();
        let __shape = (
            __dp::Line::<usize, __dp::FromZero>::through("day", 0, prices.len()),
            __dp::Line::<usize, __dp::FromZero>::until("function", 0, 2),
        );
        let mut __table = __dp::ArrayTable::<_, i64>::unallocated(__site, __shape);
        __dp::bottom_up_coupled(
            (
                &mut __table,
                &mut {
                    let __site = __dp::site!("free", day : usize, "day" = day).shallow();
                    let __shape = __dp::Line::<
                        usize,
                        __dp::FromZero,
                    >::through("day", 0, prices.len());
                    __dp::ArrayTable::<_, [i64; __LANES]>::unallocated(__site, __shape)
                },
                __dp::coupling(
                    __dp::Line::<usize, __dp::FromZero>::until("function", 0, 2),
                    |(day, __member)| (day, __member),
                    |(day, __member)| (day, __member),
                ),
            ),
            &(day, 0),
            #[inline(always)]
            move |__recur, __caller, __key| -> i64 {
                let (__key, __member) = __key;
                match __member {
                    0 => {
                        let free = __dp::inlined(
                            #[inline(always)]
                            move |_: &[i64], day| __recur.call(__caller, (day, 0)),
                        );
                        let holding = __dp::inlined(
                            #[inline(always)]
                            move |_: &[i64], day| __recur.call(__caller, (day, 1)),
                        );
                        let day = __key;
                        if day == 0 {
                            0
                        } else {
                            free(prices, day - 1)
                                .max(holding(prices, day) + prices[day - 1])
                        }
                    }
                    _ => body_of!(holding),
                }
            },
            body_again!("on demand"),
            |__sweep, __copies| {
                __sweep
                    .window(
                        __dp::WindowPlan {
                            cells_back: __dp::Count::<1>,
                        },
                        body_again!("swept"),
                    )
            },
        )
    }
    fn holding(prices: &[i64], day: usize) -> i64 {
        use ::memo_dp::__private as __dp;
        const __LANES: usize = 2;
        let __site = __dp::site!(
            "holding", (day, __member) : (usize, usize), "function" = & ["holding",
            "free"] [* __member], "day" = day
        )
            .shallow();
        let __shape = (
            __dp::Line::<usize, __dp::FromZero>::through("day", 0, prices.len()),
            __dp::Line::<usize, __dp::FromZero>::until("function", 0, 2),
        );
        let mut __table = __dp::ArrayTable::<_, i64>::unallocated(__site, __shape);
        __dp::bottom_up_coupled(
            (
                &mut __table,
                &mut {
                    let __site = __dp::site!("holding", day : usize, "day" = day)
                        .shallow();
                    let __shape = __dp::Line::<
                        usize,
                        __dp::FromZero,
                    >::through("day", 0, prices.len());
                    __dp::ArrayTable::<_, [i64; __LANES]>::unallocated(__site, __shape)
                },
                __dp::coupling(
                    __dp::Line::<usize, __dp::FromZero>::until("function", 0, 2),
                    |(day, __member)| (day, __member),
                    |(day, __member)| (day, __member),
                ),
            ),
            &(day, 0),
            #[inline(always)]
            move |__recur, __caller, __key| -> i64 {
                let (__key, __member) = __key;
                match __member {
                    0 => {
                        let holding = __dp::inlined(
                            #[inline(always)]
                            move |_: &[i64], day| __recur.call(__caller, (day, 0)),
                        );
                        let free = __dp::inlined(
                            #[inline(always)]
                            move |_: &[i64], day| __recur.call(__caller, (day, 1)),
                        );
                        let day = __key;
                        if day == 0 {
                            return i64::MIN;
                        }
                        holding(prices, day - 1)
                            .max(free(prices, day - 1) - prices[day - 1])
                    }
                    _ => body_of!(free),
                }
            },
            body_again!("on demand"),
            |__sweep, __copies| {
                __sweep
                    .window(
                        __dp::WindowPlan {
                            cells_back: __dp::Count::<1>,
                        },
                        body_again!("swept"),
                    )
            },
        )
    }
}
