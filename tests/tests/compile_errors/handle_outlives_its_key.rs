use memo_dp::memo_dp;

#[memo_dp(handle = table)]
fn f(word: &str) -> usize {
    word.get(1..).map_or(0, f)
}

fn main() {
    let table = table("a");
    table.get(&String::from("b"));
    table.value();
}

// Advice: Use `by_content`
// Edit: «(handle» to «(by_content(word), handle»
// Edit: «map_or(0, f)» to «map_or(0, |rest| f(rest) + 2)»
// Then: f("abc") == 6
