use memo_dp::memo_dp;

#[memo_dp(keep)]
fn f(items: &[u32], n: u32) -> u32 {
    if n == 0 { 0 } else { f(items, n - 1) + 2 }
}

fn main() {}

// Advice: pass it by value
// Edit: «&[u32]» to «Vec<u32>»
// Then: f(vec![], 3) == 6
// Advice: `by_content`
// Edit: «keep» to «keep, by_content(items)»
// Then: f(&[], 3) == 6
// Advice: `handle = name`
// Edit: «keep» to «handle = table»
// Then: table(&[], 3).value() == 6
