use memo_dp::memo_dp;

struct Node(Vec<Node>);

#[memo_dp(by_address(node))]
fn f(node: &Node) -> usize {
    1 + node.0.iter().map(|child| f(child)).sum::<usize>()
}

fn main() {
    assert_eq!(f(&Node(vec![Node(Vec::new())])), 2);
}

// rustc repeats it where the key is cloned.
// Advice: take it out of `by_address`
// Edit: «by_address(node)» to «»
