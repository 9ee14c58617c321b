use memo_dp::memo_dp;

#[memo_dp]
async fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { Box::pin(f(n - 1)).await }
}

fn main() {}

// Advice: ordinary function
// Edit: «async fn f» to «async fn g(n: u32) -> u32 { f(n) } #[memo_dp] fn f»
// Edit: «#[memo_dp]\n» to «»
// Edit: «Box::pin(f(n - 1)).await» to «f(n - 1) + 2»
// Then: f(3) == 6
