use memo_dp::memo_dp;

#[memo_dp]
#[memo_dp(keep)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: put all options in one
// Edit: «#[memo_dp]» to «»
// Then: f(3) == 6
