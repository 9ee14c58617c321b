use std::rc::Rc;

use memo_dp::memo_dp;

struct Node(Vec<Rc<Node>>);

#[memo_dp]
fn f(node: Rc<Node>) -> u32 {
    1 + node.0.iter().map(|child| f(child.clone())).sum::<u32>()
}

fn main() {
    assert_eq!(f(Rc::new(Node(vec![Rc::new(Node(Vec::new())); 2]))), 3);
}

// Advice: `by_address(node)`
// Edit: «#[memo_dp]» to «#[memo_dp(by_address(node))]»
