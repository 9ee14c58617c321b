use memo_dp::memo_dp;

#[memo_dp]
const fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: remove `const`
// Edit: «const » to «»
// Then: f(3) == 6
