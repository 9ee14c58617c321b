use std::cell::Cell;
use std::rc::Rc;

use memo_dp::memo_dp;

struct Node(Cell<bool>, Vec<Rc<Node>>);

#[memo_dp]
fn f(n: u32) -> Rc<Node> {
    let mut children = Vec::new();
    for _ in 0..n {
        children.push(f(n - 1));
        children[0].0.set(true);
    }
    Rc::new(Node(Cell::new(false), children))
}

fn main() {
    assert_eq!(f(2).1.iter().filter(|child| child.0.get()).count(), 1);
}

// Advice: build a new value in its place
// Edit: «children[0].0.set(true);» to «children[0] = Rc::new(Node(Cell::new(true), children[0].1.clone()));»
