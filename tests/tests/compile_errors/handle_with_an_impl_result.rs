use memo_dp::memo_dp;

#[memo_dp(handle = table)]
fn f(n: u32) -> impl Clone {
    if n == 0 { 0 } else { f(n - 1); 1 }
}

fn main() {}

// Advice: write it out
// Edit: «impl Clone» to «u32»
// Then: table(3).value() == 1
