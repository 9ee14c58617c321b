use memo_dp::{memo_dp, range_query};

#[memo_dp(fixpoint = 0)]
fn top(at: u32) -> u32 {
    range_query!((0..=at + at % 2).map(|other| top(other)).max()).unwrap().max(at)
}

fn main() {
    assert_eq!(top(3), 4);
}

// Advice: write the chain without its marker
// Edit: «range_query!» to «»
// Edit: «, range_query}» to «}»
