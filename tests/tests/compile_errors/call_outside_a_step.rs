use memo_dp::memo_dp;

#[memo_dp(handle = table, steps = ())]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: wrap the whole candidate
// Edit: «f(n - 1) + 2» to «memo_dp::step!((), f(n - 1) + 2)»
// Then: (table(3).value(), table(3).steps().count()) == (6, 3)
