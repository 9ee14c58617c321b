use std::cell::RefCell;
use std::rc::Rc;

use memo_dp::memo_dp;

struct Node(Option<Rc<RefCell<Node>>>);

#[memo_dp]
fn f(tree: &Option<Rc<RefCell<Node>>>) -> u32 {
    tree.as_ref().map_or(0, |node| f(&node.borrow().0) + 2)
}

fn main() {
    assert_eq!(f(&(0..3).fold(None, |rest, _| Some(Rc::new(RefCell::new(Node(rest)))))), 6);
}

// Advice: `by_address(tree)`
// Edit: «#[memo_dp]» to «#[memo_dp(by_address(tree))]»
