/// Beside its table, the handle has an archive of checkpoints.
#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up, handle = table, steps = bool)]
fn best(items: &[(usize, u64)], i: usize, room: usize) -> u64 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let skip = step!(false, best(items, i + 1, room));
    if weight > room { skip } else { skip.max(step!(true, value + best(items, i + 1, room - weight))) }
}
