use memo_dp::memo_dp;

type Fees = Vec<std::sync::Mutex<u32>>;

#[memo_dp]
fn f(fees: &Fees, n: u32) -> u32 {
    if n == 0 { 0 } else { f(fees, n - 1) + *fees[0].lock().unwrap() }
}

fn main() {
    assert_eq!(f(&vec![2.into()], 3), 6);
}

// Advice: pass what it holds by value
// Edit: «&Fees» to «u32»
// Edit: «*fees[0].lock().unwrap()» to «fees»
// Edit: «&vec![2.into()]» to «2»
// Advice: `by_address(fees)`
// Edit: «#[memo_dp]» to «#[memo_dp(by_address(fees))]»
// Advice: `ignore(fees)`
// Edit: «#[memo_dp]» to «#[memo_dp(ignore(fees))]»
