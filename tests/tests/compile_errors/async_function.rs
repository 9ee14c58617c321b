use memo_dp::memo_dp;

#[memo_dp]
async fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { Box::pin(f(n - 1)).await }
}

fn main() {}
