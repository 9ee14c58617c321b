use memo_dp::memo_dp;

#[memo_dp(on_cycle = depth, ignore(depth))]
fn spin(at: u32, depth: u32) -> u32 {
    if at > 1 { at } else { spin(1 - at, depth + 1) }
}

fn main() {
    assert_eq!(spin(0, 0), 0);
}

// Advice: take it out of `on_cycle`
// Edit: «= depth» to «= 0»
