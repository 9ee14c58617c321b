use memo_dp::memo_dp;

#[memo_dp]
fn f<const MAX: bool>(n: u32) -> u32 {
    if n == 0 { 0 } else { f::<false>(n - 1) }
}

fn main() {
    f::<true>(1);
}
