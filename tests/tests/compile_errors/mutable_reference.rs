use memo_dp::memo_dp;

#[memo_dp]
fn f(seen: &mut Vec<u32>, n: u32) -> u32 {
    if n == 0 { 0 } else { f(seen, n - 1) }
}

fn main() {}
