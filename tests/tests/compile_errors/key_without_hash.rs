use memo_dp::memo_dp;

struct State(u32);

#[memo_dp]
fn f(state: State, n: u32) -> u32 {
    if n == 0 { 0 } else { f(State(state.0 + 1), n - 1) + 2 }
}

fn main() {}

// Advice: `Hash + Eq + Clone`
// Edit: «struct State» to «#[derive(Clone, PartialEq, Eq, Hash)] struct State»
// Then: f(State(0), 3) == 6
