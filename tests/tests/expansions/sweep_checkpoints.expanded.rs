// best
//   context: `items`, because every recursive call passes it on
//   key: `i`, because it has a range
//   key: `room`, because it has a range
//   storage: an array over `i in 0..=items.len()` and `room in 0..=room`; new for each outermost call; a key outside it spills to a hash table
//   schedule: layers; `i` down, then `room` up; keeps 2 layers of `i`
//   schedule of the handle: layers; `i` down, then `room` up; keeps checkpoints, or a small table whole
/// Beside its table, the handle has an archive of checkpoints.
fn best(items: &[(usize, u64)], i: usize, room: usize) -> u64 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("best", (i, room) : (usize, usize), "i" = i, "room" = room)
        .shallow();
    let __shape = (
        __dp::Line::<usize, __dp::Down>::through("i", 0, items.len()),
        __dp::Line::<usize, __dp::FromZero>::through("room", 0, room),
    );
    let mut __table = __dp::ArrayTable::<_, u64>::unallocated(__site, __shape);
    __dp::bottom_up(
        &mut __table,
        &(i, room),
        #[inline(always)]
        move |__recur, __caller, __key| -> u64 {
            let best = __dp::inlined(
                #[inline(always)]
                move |_: &[(usize, u64)], i, room| __recur.call(__caller, (i, room)),
            );
            let (i, room) = __key;
            let Some(&(weight, value)) = items.get(i) else { return 0 };
            let skip = step!(false, best(items, i + 1, room));
            if weight > room {
                skip
            } else {
                skip.max(step!(true, value + best(items, i + 1, room - weight)))
            }
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep
                .layers(
                    __dp::LayerPlan {
                        layers_back: __dp::Count::<1>,
                        reads_own_layer: __dp::NO,
                        calls_in_closures: __dp::NO,
                        may_leave_ranges: __dp::NO,
                        has_one_shift: __dp::YES,
                    },
                    __copies,
                    body_again!("swept"),
                )
        },
    )
}
/// Fixes the context and the ranges of `best`, and returns a handle that keeps its table.
fn table<'__memo>(
    items: &'__memo [(usize, u64)],
    i: usize,
    room: usize,
) -> ::memo_dp::__private::Handle<
    (::memo_dp::__private::AsIs<usize>, ::memo_dp::__private::AsIs<usize>),
    impl ::memo_dp::__private::Memo<
        Key = (usize, usize),
        Value = u64,
        Step = bool,
    > + ::memo_dp::__private::HasRoot + ::memo_dp::__private::HasRanges + ::memo_dp::__private::Borrows<
        (&'__memo (),),
    >,
    true,
> {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("best", (i, room) : (usize, usize), "i" = i, "room" = room)
        .shallow();
    let __shape = (
        __dp::Line::<usize, __dp::Down>::through("i", 0, items.len()),
        __dp::Line::<usize, __dp::FromZero>::through("room", 0, room),
    );
    let __table = __dp::ArrayTable::<_, u64>::unallocated(__site, __shape);
    let __archive = __dp::Archive::with(__dp::Checkpoints {
        layers_back: 1,
        is_costly: false,
        may_narrow: true,
    });
    let __probing = __dp::probing_steps!(u64, bool);
    __dp::handle(
        __table,
        (i, room),
        |(i, room)| (i, room),
        |(i, room)| ((i, room), true),
        __probing,
        #[inline(always)]
        move |__table, __task| {
            let __archive = &__archive;
            let (__recur, __key) = match __task {
                __dp::Task::Replay(__tracer, __key) => (__tracer, __key),
                __dp::Task::Solve(__query) => {
                    return __dp::bottom_up_kept(
                        (__table, __archive),
                        __query,
                        body_again!("top-down"),
                        body_again!("on demand"),
                        |__sweep, __copies| {
                            __sweep
                                .layers(
                                    __dp::LayerPlan {
                                        layers_back: __dp::Count::<1>,
                                        reads_own_layer: __dp::NO,
                                        calls_in_closures: __dp::NO,
                                        may_leave_ranges: __dp::NO,
                                        has_one_shift: __dp::YES,
                                    },
                                    __copies,
                                    body_again!("swept"),
                                )
                        },
                    );
                }
            };
            let __caller = ::std::option::Option::None;
            ::std::option::Option::Some(
                __dp::inlined(#[inline(always)] || -> u64 { body_again!("traced") })(),
            )
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
