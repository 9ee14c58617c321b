use memo_dp::memo_dp;

#[memo_dp(on_cycle = u32::MAX, max_rounds = 9)]
fn far(next: &[usize], at: usize) -> u32 {
    if at == 0 { 0 } else { far(next, next[at]).saturating_add(1) }
}

fn main() {
    assert_eq!([1, 2].map(|at| far(&[0, 0, 2], at)), [1, u32::MAX]);
}

// Advice: remove `max_rounds`
// Edit: «, max_rounds = 9» to «»

// Advice: `fixpoint = START`
// Edit: «on_cycle» to «fixpoint»
