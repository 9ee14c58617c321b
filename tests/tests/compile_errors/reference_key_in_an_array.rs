use memo_dp::memo_dp;

#[memo_dp(n in 0..9)]
fn f(items: &[u32], n: u32) -> u32 {
    let Some((first, items)) = items.split_first() else { return n };
    first + f(items, n)
}

fn main() {}

// Advice: remove the ranges
// Edit: «n in 0..9» to «»
// Then: f(&[1, 2], 3) == 6
