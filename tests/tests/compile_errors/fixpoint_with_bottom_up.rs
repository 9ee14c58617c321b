use memo_dp::memo_dp;

#[memo_dp(at in 0..3, bottom_up, fixpoint = u32::MAX)]
fn far(next: &[usize], at: usize) -> u32 {
    if at == 0 { 0 } else { far(next, next[at]).saturating_add(1) }
}

fn main() {
    assert_eq!([1, 2].map(|at| far(&[0, 0, 2], at)), [1, u32::MAX]);
}

// Advice: remove `bottom_up`
// Edit: «bottom_up, » to «»
