// jump
//   context: `next`, because every recursive call passes it on
//   key: `steps`, because it has a range
//   key: `v`, because it has a range
//   storage: an array over `steps in 1..=steps` and `v in 0..next.len()`; new for each outermost call; a key outside it spills to a hash table
//   schedule: nested loops, on all cores; `steps` up, then `v` up; keeps the whole table
//     in the way: `jump(next, steps / 2, v)` moves `steps` by a distance with no small literal bound
/// Threads share each layer, and every earlier one is held.
fn jump(next: &[usize], steps: usize, v: usize) -> usize {
    use ::memo_dp::__private as __dp;
    __dp::require_parallel!();
    let __site = __dp::site!(
        "jump", (steps, v) : (usize, usize), "steps" = steps, "v" = v
    )
        .shallow();
    let __shape = (
        __dp::Line::<usize, __dp::Up>::through("steps", 1, steps),
        __dp::Line::<usize, __dp::FromZero>::until("v", 0, next.len()),
    );
    let mut __table = __dp::ArrayTable::<_, usize>::unallocated(__site, __shape);
    __dp::bottom_up(
        &mut __table,
        &(steps, v),
        #[inline(always)]
        move |__recur, __caller, __key| -> usize {
            let jump = __dp::inlined(
                #[inline(always)]
                move |_: &[usize], steps, v| __recur.call(__caller, (steps, v)),
            );
            let (steps, v) = __key;
            if steps == 1 {
                next[v]
            } else {
                jump(next, steps / 2, jump(next, steps / 2, v))
            }
        },
        body_again!("on demand"),
        |__sweep, __copies| {
            __sweep.nested_loops_in_parallel(__copies, body_again!("swept"))
        },
    )
}
/// Checks that the function is a free one: an `impl` would refuse this item.
const _: () = ();
