use memo_dp::memo_dp;

#[memo_dp(handle = table, steps = ())]
fn f(n: u32) -> u32 {
    macro_rules! less {
        () => { f(n - 2) };
    }
    if n < 2 { 0 } else { memo_dp::step!((), f(n - 1) + less!()) }
}

fn main() {
    f(1);
}

// Advice: use a closure
// Edit: «macro_rules! less {\n        () => { f(n - 2) };\n    }» to «»
// Edit: «f(n - 1) + less!()» to «{ let less = || f(n - 2); f(n - 1) + less() + 1 }»
// Then: table(4).steps().count() == 4
