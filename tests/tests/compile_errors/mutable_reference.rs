use memo_dp::memo_dp;

#[memo_dp]
fn f(seen: &mut Vec<u32>, n: u32) -> u32 {
    if n == 0 { 0 } else { f(seen, n - 1) + 2 }
}

fn main() {}

// Advice: drop the `mut`
// Edit: «&mut » to «&»
// Then: f(&vec![], 3) == 6
// Advice: by value
// Edit: «&mut » to «»
// Then: f(vec![], 3) == 6
// Advice: remove it
// Edit: «seen: &mut Vec<u32>, » to «»
// Edit: «seen, » to «»
// Then: f(3) == 6
// Advice: `ignore(seen)`
// Edit: «#[memo_dp]» to «#[memo_dp(ignore(seen))]»
// Then: f(&mut vec![], 3) == 6
