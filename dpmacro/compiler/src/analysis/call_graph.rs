//! The call graph of a group.

use crate::walk::findings::Findings;

/// `entry`, then every function that it both reaches and is reached from.
pub(super) fn cycle_through(entry: usize, found: &[Findings]) -> Vec<usize> {
    let callees = |caller: usize| callees(&found[caller]);
    let mut cycle = reachable([entry], callees);
    cycle.retain(|&function| reachable([function], callees).contains(&entry));
    cycle
}

/// Every function once, gathered by cycle. Each cycle comes after those that it calls.
pub(super) fn callees_first(found: &[Findings]) -> Vec<Vec<usize>> {
    let all = (0..found.len()).map(|entry| cycle_through(entry, found));
    let mut cycles: Vec<_> = all.filter(|cycle| cycle.iter().min() == cycle.first()).collect();
    cycles.sort_by_key(|cycle| reachable([cycle[0]], |caller| callees(&found[caller])).len());
    cycles
}

fn callees(caller: &Findings) -> Vec<usize> {
    caller.calls.iter().map(|call| call.callee.function).collect()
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
