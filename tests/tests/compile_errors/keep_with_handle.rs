use memo_dp::memo_dp;

#[memo_dp(keep, handle = table)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    table(1).value();
}

// Advice: remove one
// Edit: «keep, » to «»
// Then: f(3) == 6
