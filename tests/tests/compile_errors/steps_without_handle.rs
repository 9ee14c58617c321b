use memo_dp::memo_dp;

#[memo_dp(steps = u32)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: add `handle = name`
// Edit: «(steps» to «(handle = table, steps»
// Edit: «f(n - 1) + 2» to «memo_dp::step!(n, f(n - 1) + 2)»
// Then: table(3).steps().eq([3, 2, 1])
