use memo_dp::memo_dp;

#[memo_dp]
fn f(word: &str, n: u32) -> u32 {
    if n == 0 { 0 } else { f(&word.to_uppercase(), n - 1) + 2 }
}

fn main() {}

// Advice: `by_content(word)`
// Edit: «#[memo_dp]» to «#[memo_dp(by_content(word))]»
// Then: f("a", 3) == 6
