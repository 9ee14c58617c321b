memo_dp::capture! {
    #[memo_dp(i in 0..=houses.len())]
    fn loot(i: usize) -> u64 {
        if i >= houses.len() { 0 } else { loot(i + 1).max(houses[i] + loot(i + 2)) }
    }
}
