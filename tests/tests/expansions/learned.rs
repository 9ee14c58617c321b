/// No ranges, and keys that rustc finds to be integers. The base case is also tested apart, and so not stored.
#[memo_dp]
fn paths(x: u32, y: u32) -> u64 {
    if x == 0 || y == 0 { 1 } else { paths(x - 1, y) + paths(x, y - 1) }
}
