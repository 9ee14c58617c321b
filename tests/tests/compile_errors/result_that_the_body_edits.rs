use std::cell::RefCell;
use std::rc::Rc;

use memo_dp::memo_dp;

#[derive(Clone)]
struct Node(Rc<RefCell<u32>>);

#[memo_dp]
fn f(n: u32) -> Node {
    if n == 0 {
        return Node(Rc::default());
    }
    let below = f(n - 1);
    *below.0.borrow_mut() += 2; below
}

fn main() {
    assert_eq!(*f(3).0.borrow(), 6);
}

// Advice: build a new value in its place
// Edit: «*below.0.borrow_mut() += 2; below» to «Node(Rc::new(RefCell::new(*below.0.borrow() + 2)))»
// Advice: `shared_results`
// Edit: «#[memo_dp]» to «#[memo_dp(shared_results)]»
