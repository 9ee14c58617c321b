/// The body has a copy for first runs, one for later runs, and one for blind rounds.
#[memo_dp(town in 0..roads.len(), fixpoint = u64::MAX, max_rounds = roads.len() + 1)]
fn distance(roads: &[Vec<(usize, u64)>], town: usize) -> u64 {
    let ways = roads[town].iter().map(|&(to, length)| distance(roads, to).saturating_add(length));
    ways.min().unwrap_or(0)
}
