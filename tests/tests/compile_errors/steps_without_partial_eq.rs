use memo_dp::memo_dp;

#[derive(Clone)]
struct Answer;

#[memo_dp(handle = table, steps = ())]
fn f(n: u32) -> Answer {
    if n == 0 { Answer } else { memo_dp::step!((), f(n - 1)) }
}

fn main() {
    f(1);
}

// No advice.
