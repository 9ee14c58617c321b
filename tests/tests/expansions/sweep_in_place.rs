/// No order is known, so the one copy of the body runs for each key in turn.
#[memo_dp(v in 0..parents.len(), bottom_up)]
fn depth(parents: &[Option<usize>], v: usize) -> u32 {
    parents[v].map_or(0, |parent| depth(parents, parent) + 1)
}
