use memo_dp::memo_dp;

#[memo_dp(handle = table)]
fn f(k: impl Copy + Eq + std::hash::Hash, n: u32) -> u32 {
    if n == 0 { 0 } else { f([k][0], n - 1) + 2 }
}

fn main() {}

// Advice: a type parameter
// Edit: «f(k: impl Copy + Eq + std::hash::Hash,» to «f<T: Copy + Eq + std::hash::Hash>(k: T,»
// Then: table(1, 3).value() == 6
