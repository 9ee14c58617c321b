// ways
//   context: `most`, because every recursive call passes it on
//   key: `i`, because it has a range
//   key: `left`, because it has a range
//   storage: an array over `i in 0..=most.len()` and `left in 0..=left`; new for each outermost call; a key outside it spills to a hash table
//   range query: over `left.saturating_sub(taken)..=left`; shared by the states with the same `i`
//   schedule: layers; `i` down, then `left` up; keeps 2 layers of `i`
fn ways(most: &[usize], i: usize, left: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("ways", (i, left) : (usize, usize), "i" = i, "left" = left);
    let __folds0 = &__dp::SharedFolds::unshared();
    let __checks = &__dp::Checks::fresh();
    let __shape = (
        __dp::Line::<usize, __dp::Down>::through("i", 0, most.len()),
        __dp::Line::<usize, __dp::FromZero>::through("left", 0, left),
    );
    let mut __table = __dp::ArrayTable::<_, u64>::unallocated(__site, __shape);
    __dp::bottom_up(
        &mut __table,
        &(i, left),
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let ways = __dp::inlined(
                #[inline(always)]
                move |_: &[usize], i, left| __recur.call(__caller, (i, left)),
            );
            let (__copy0, __copy1) = &__key;
            let __copy0 = &__dp::copy_of(&__dp::by_value(), __copy0);
            let __copy1 = &__dp::copy_of(&__dp::by_value(), __copy1);
            let (i, left) = __key;
            let Some(&taken) = most.get(i) else { return u64::from(left == 0) };
            range_query!(
                { let __outcome = __dp::checked!({ use __dp::MayBeInteger as _; let
                __chain = __dp::terms_of(left.saturating_sub(taken), left, true)
                .map(#[inline(always)] | k | ways(most, i + 1, k)).own_sum(); let
                __conversions = (&& __chain.sum_type()).__conversions(); __chain
                .by_subtracting(__folds0, & __dp::no_keys().and_key(__copy0), & <
                __dp::Sharing < '_ >> ::Lasting, __conversions) }, __checks, __folds0
                .scrutiny(), "ways", "i" = & __copy0.to_show(), "left" = & __copy1
                .to_show()) .into_outcome(); __outcome }
            )
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .scalar_layers(
                    __dp::LayerPlan {
                        layers_back: __dp::Count::<1>,
                        reads_own_layer: __dp::NO,
                        calls_in_closures: __dp::YES,
                        may_leave_ranges: __dp::NO,
                        has_one_shift: __dp::NO,
                    },
                    __copies,
                    body_again!("swept"),
                )
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
