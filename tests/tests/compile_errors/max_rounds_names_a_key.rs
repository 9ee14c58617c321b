use memo_dp::memo_dp;

#[memo_dp(fixpoint = u32::MAX, max_rounds = at + 1)]
fn far(next: &[usize], at: usize) -> u32 {
    if at == 0 { 0 } else { far(next, next[at]).saturating_add(1) }
}

fn main() {
    assert_eq!([1, 2].map(|at| far(&[0, 0, 2], at)), [1, u32::MAX]);
}

// Advice: a parameter that every call passes on
// Edit: «at + 1» to «next.len() + 1»
