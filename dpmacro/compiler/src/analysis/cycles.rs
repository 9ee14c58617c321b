//! The call graph of a group.

use std::rc::Rc;

use crate::walk::findings::Findings;

/// `entry`, then every function that it both reaches and is reached from.
pub(super) fn cycle_through(entry: usize, found: &[Rc<Findings>]) -> Vec<usize> {
    let callees =
        |caller: usize| found[caller].calls.iter().map(|call| call.callee.function).collect();
    let mut cycle = reachable([entry], callees);
    cycle.retain(|&function| reachable([function], callees).contains(&entry));
    cycle
}

/// `starts`, then whatever `next` leads to from them, each once.
pub(super) fn reachable(
    starts: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> Vec<usize>,
) -> Vec<usize> {
    let mut pending: Vec<_> = starts.into_iter().collect();
    let mut seen = Vec::new();
    while let Some(node) = pending.pop() {
        if !seen.contains(&node) {
            seen.push(node);
            pending.extend(next(node));
        }
    }
    seen
}
