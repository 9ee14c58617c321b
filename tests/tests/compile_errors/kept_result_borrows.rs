use memo_dp::{Kept, memo_dp};

#[memo_dp(keep = names)]
fn longest(names: &Kept<Vec<String>>) -> &str {
    names.iter().max_by_key(|name| name.len()).unwrap()
}

fn main() {
    assert_eq!(longest(&vec!["a".into(), "bc".into()].into()), "bc");
}

// Advice: an owned value
// Edit: «-> &str» to «-> String»
// Edit: «unwrap()» to «unwrap().clone()»
