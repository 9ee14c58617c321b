use memo_dp::memo_dp;

#[memo_dp]
fn f(word: &str, n: u32) -> u32 {
    if n == 0 { 0 } else { f(&word.to_uppercase(), n - 1) }
}

fn main() {}
