use memo_dp::memo_dp;

#[memo_dp]
fn f<const MAX: bool>(n: u32) -> u32 {
    if n == 0 { 0 } else { f::<false>(n - 1) + 2 }
}

fn main() {
    f::<true>(1);
}

// Advice: an ordinary parameter
// Edit: «<const MAX: bool>(» to «(max: bool, »
// Edit: «::<false>(» to «(false, »
// Edit: «::<true>(» to «(true, »
// Then: f(true, 3) == 6
