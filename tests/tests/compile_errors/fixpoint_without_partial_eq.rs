use memo_dp::memo_dp;

#[derive(Clone)]
struct Top(u32);

#[memo_dp(fixpoint = Top(0))]
fn top(at: u32) -> Top {
    Top(top((at + 1) % 3).0.max(at))
}

fn main() {
    assert_eq!(top(0).0, 2);
}

// Advice: #[derive(PartialEq)]
// Edit: «derive(Clone)» to «derive(Clone, PartialEq)»
