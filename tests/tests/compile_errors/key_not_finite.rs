use memo_dp::memo_dp;

struct State(u32);

#[memo_dp(n in 0..9)]
fn f(state: State, n: u32) -> u32 {
    if n == 0 { 0 } else { f(State(state.0 + 1), n - 1) + 2 }
}

fn main() {}

// Advice: remove the ranges
// Edit: «(n in 0..9)» to «»
// Edit: «struct State» to «#[derive(Clone, PartialEq, Eq, Hash)] struct State»
// Then: f(State(0), 3) == 6
