use memo_dp::memo_dp;

#[memo_dp(handle = table, steps = ())]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { memo_dp::step!((), 1 + memo_dp::step!((), f(n - 1))) }
}

fn main() {
    f(1);
}

// Advice: mark each whole candidate once
// Edit: «memo_dp::step!((), f(n - 1))» to «f(n - 1)»
// Then: table(3).steps().count() == 3
