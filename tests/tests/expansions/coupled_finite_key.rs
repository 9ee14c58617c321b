/// The values of `was_taken` are the lanes of one cell.
#[memo_dp(n in 0..=n, bottom_up)]
fn sparse_sets(n: usize, was_taken: bool) -> u64 {
    match (n, was_taken) {
        (0, _) => 1,
        (_, true) => sparse_sets(n - 1, false),
        (_, false) => sparse_sets(n, true) + sparse_sets(n - 1, true),
    }
}
