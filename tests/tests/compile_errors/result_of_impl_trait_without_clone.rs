use memo_dp::memo_dp;

#[memo_dp]
fn f(n: u32) -> impl Iterator<Item = u32> {
    let below: Vec<_> = if n == 0 { Vec::new() } else { f(n - 1).collect() };
    below.into_iter().chain([n])
}

fn main() {
    assert_eq!(f(3).sum::<u32>(), 6);
}

// Advice: add `+ Clone`
// Edit: «u32> {» to «u32> + Clone {»
