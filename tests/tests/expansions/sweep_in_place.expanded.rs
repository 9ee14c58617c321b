// depth
//   context: `parents`, because every recursive call passes it on
//   key: `v`, because it has a range
//   storage: an array over `v in 0..parents.len()`; new for each outermost call; a key outside it spills to a hash table
//   schedule: top-down; `v` up; keeps the whole table
//     in the way: no order of the keys is known to serve `depth(parents, parent)` with the other calls
/// No order is known, so the one copy of the body runs for each key in turn.
fn depth(parents: &[Option<usize>], v: usize) -> u32 {
    use ::memo_dp::__private as __dp;
    let __site = __dp::site!("depth", v : usize, "v" = v).shallow();
    let __shape = __dp::Line::<usize, __dp::FromZero>::until("v", 0, parents.len());
    let mut __table = __dp::ArrayTable::<_, u32>::unallocated(__site, __shape)
        .unordered();
    __dp::bottom_up(
        &mut __table,
        &v,
        #[inline(always)]
        move |__recur, __caller, __key| -> u32 {
            let depth = __dp::inlined(
                #[inline(always)]
                move |_: &[Option<usize>], v| __recur.call(__caller, v),
            );
            let v = __key;
            parents[v].map_or(0, #[inline(always)] |parent| depth(parents, parent) + 1)
        },
        body_again!("on demand"),
        |__sweep, __copies| __sweep.in_place(),
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
