/// No ranges: a hash table. `towels` is context, and `design` a key by address.
#[memo_dp]
fn ways(towels: &[&str], design: &str) -> u64 {
    towels.iter().filter_map(|towel| design.strip_prefix(towel)).map(|rest| ways(towels, rest)).sum()
}
