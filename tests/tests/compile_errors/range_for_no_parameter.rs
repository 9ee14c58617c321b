use memo_dp::memo_dp;

#[memo_dp(m in 0..9, handle = table)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    table(1).value();
}

// Advice: it has `n`
// Edit: «m in» to «n in»
// Then: f(3) == 6
