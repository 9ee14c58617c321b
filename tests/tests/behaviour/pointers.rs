//! `by_address`: an `Rc` or an `Arc` as a key.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use memo_dp::{capture, memo_dp};
use memo_dp_tests::{counted, ran};

type Tree = Option<Rc<RefCell<Node>>>;

struct Node {
    weight: u64,
    left: Tree,
    right: Tree,
}

/// Both children of a node are one node, so it has `2^height` leaves.
fn shared(height: u64) -> Tree {
    (1..=height).fold(None, |below, weight| {
        Some(Rc::new(RefCell::new(Node { weight, left: below.clone(), right: below })))
    })
}

fn heaviest_by_levels(height: u64) -> u64 {
    (1..=height)
        .fold((0, 0), |(best, without), weight| ((2 * best).max(weight + 2 * without), 2 * best))
        .0
}

#[test]
#[allow(clippy::ref_option)]
fn a_tree_behind_a_reference_and_an_option() {
    #[memo_dp(by_address(tree), handle = table)]
    fn heaviest(tree: &Option<Rc<RefCell<Node>>>, may_take: bool) -> u64 {
        ran();
        let Some(node) = tree else { return 0 };
        let node = node.borrow();
        let below = |may_take| heaviest(&node.left, may_take) + heaviest(&node.right, may_take);
        if may_take { below(true).max(node.weight + below(false)) } else { below(true) }
    }
    let tree = shared(50);
    assert_eq!(counted(|| heaviest(&tree, true)), (heaviest_by_levels(50), 2 * 51 - 1));
    let table = table(&tree, true);
    let child = tree.as_ref().unwrap().borrow().left.clone();
    assert_eq!(table.value(), heaviest_by_levels(50));
    assert_eq!(counted(|| table.get(&child, true)), (heaviest_by_levels(49), 0));
}

#[test]
fn owned_lent_and_aliased_pointers() {
    #[memo_dp(by_address(tree))]
    fn owned(tree: Tree) -> u64 {
        ran();
        tree.map_or(1, |node| {
            owned(node.borrow().left.clone()) + owned(node.borrow().right.clone())
        })
    }
    #[memo_dp(by_address(node))]
    fn lent(node: Option<&Rc<RefCell<Node>>>) -> u64 {
        ran();
        node.map_or(1, |node| {
            lent(node.borrow().left.as_ref()) + lent(node.borrow().right.as_ref())
        })
    }
    let tree = shared(40);
    assert_eq!(counted(|| (owned(tree.clone()), lent(tree.as_ref()))), ((1 << 40, 1 << 40), 82));
}

#[test]
fn a_receiver_may_be_the_pointer() {
    struct Link(Mutex<Vec<Arc<Link>>>);
    impl Link {
        #[memo_dp(by_address(self))]
        fn paths(self: &Arc<Self>) -> u64 {
            ran();
            let next = self.0.lock().unwrap().clone();
            #[allow(clippy::redundant_closure_for_method_calls)]
            next.iter().map(|link| link.paths()).sum::<u64>().max(1)
        }
    }
    let last = Arc::new(Link(Mutex::default()));
    let first = (0..40).fold(last, |next, _| Arc::new(Link(Mutex::new(vec![next.clone(), next]))));
    assert_eq!(counted(|| first.paths()), (1 << 40, 41));
}

#[test]
fn the_table_keeps_a_pointer_alive_so_no_address_comes_back() {
    capture! {
        #[memo_dp(by_address(text))]
        fn length(text: &Rc<str>) -> usize { text.len() }
    }
    assert!((1..9).all(|len| length(&"a".repeat(len).into()) == len));

    #[memo_dp(by_address(count))]
    fn down(count: Rc<u32>) -> u32 {
        if *count == 0 { 0 } else { down(Rc::new(*count - 1)) + down(Rc::new(0)) + 1 }
    }
    let start = Rc::new(9);
    assert_eq!((down(start.clone()), Rc::strong_count(&start)), (9, 1));
}

#[test]
fn a_slice_of_pointers_and_a_tuple_with_one() {
    #[memo_dp(by_address(cells))]
    fn total(cells: &[Rc<RefCell<u64>>]) -> u64 {
        ran();
        cells.first().map_or(0, |first| *first.borrow() + total(&cells[1..]) + total(&cells[1..]))
    }
    #[memo_dp(by_address(state))]
    fn repeated(state: (Rc<RefCell<u64>>, u32)) -> u64 {
        ran();
        let (cell, left) = state;
        if left == 0 {
            *cell.borrow()
        } else {
            repeated((cell.clone(), left - 1)) + repeated((cell, left - 1))
        }
    }
    let cell = Rc::new(RefCell::new(1));
    assert_eq!(
        counted(|| (total(&vec![cell.clone(); 40]), repeated((cell, 40)))),
        (((1 << 40) - 1, 1 << 40), 82)
    );
}
