/// Threads share each layer, and every earlier one is held.
#[memo_dp(steps in 1..=steps, v in 0..next.len(), parallel)]
fn jump(next: &[usize], steps: usize, v: usize) -> usize {
    if steps == 1 { next[v] } else { jump(next, steps / 2, jump(next, steps / 2, v)) }
}
