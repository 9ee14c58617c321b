use std::cell::Cell;
use std::rc::Rc;

use memo_dp::memo_dp;

#[memo_dp]
fn f(n: u32) -> Vec<Rc<Cell<u32>>> {
    if n == 0 { vec![Rc::default()] } else { [f(n - 1), f(n - 1)].concat() }
}

fn main() {
    assert_eq!(f(3).len(), 8);
}

// Advice: take the cell out of the result
// Edit: «Cell<u32>» to «u32»
// Advice: `shared_results`
// Edit: «#[memo_dp]» to «#[memo_dp(shared_results)]»
