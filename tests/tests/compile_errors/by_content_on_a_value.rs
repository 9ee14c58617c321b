use memo_dp::memo_dp;

#[memo_dp(by_content(n))]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: remove it
// Edit: «by_content(n)» to «»
// Then: f(3) == 6
