use memo_dp::memo_dp;

#[memo_dp(handle = table)]
fn f(n: u32) -> impl Clone {
    if n == 0 { 0 } else { f(n - 1); 1 }
}

fn main() {}
