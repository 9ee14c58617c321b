use memo_dp::memo_dp;

#[memo_dp(handle = table)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) }
}

fn main() {
    table(3).for_each(|_, _| {});
}
