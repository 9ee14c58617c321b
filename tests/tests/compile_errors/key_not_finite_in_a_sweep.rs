use memo_dp::memo_dp;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Turn {
    Mine,
    Theirs,
}

#[memo_dp(n in 0..9, bottom_up)]
fn f(n: u32, turn: Turn) -> bool {
    if n == 0 { turn == Turn::Mine } else { f(n - 1, Turn::Theirs) }
}

fn main() {
    f(3, Turn::Mine);
}

// Advice: must be `Finite`
// Edit: «Hash)» to «memo_dp::Finite)»
// Then: f(0, Turn::Mine) && !f(1, Turn::Mine)
// Advice: remove the ranges
// Edit: «(n in 0..9, bottom_up)» to «»
// Then: f(0, Turn::Mine) && !f(1, Turn::Mine)
