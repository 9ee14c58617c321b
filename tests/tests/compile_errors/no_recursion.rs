use memo_dp::memo_dp;

#[memo_dp]
fn f(n: u32) -> u32 {
    n + 1
}

fn main() {
    f(1);
}

// Advice: add `keep`
// Edit: «#[memo_dp]» to «#[memo_dp(keep)]»
// Then: f(3) == 4
