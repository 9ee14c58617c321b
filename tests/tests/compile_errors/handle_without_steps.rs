use memo_dp::memo_dp;

#[memo_dp(handle = table)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    table(1).steps();
}

// Advice: add `steps = LabelType`
// Edit: «table)]» to «table, steps = u32)]»
// Edit: «f(n - 1) + 2» to «memo_dp::step!(n, f(n - 1) + 2)»
// Then: table(3).steps().eq([3, 2, 1])
