use memo_dp::memo_dp;

#[memo_dp(handle = f)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: `f_table`
// Edit: «= f)» to «= f_table)»
// Then: f_table(3).value() == 6
