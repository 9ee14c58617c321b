//! A B-tree of terms by their values, in which each slot has the fold of all that lies under it.
//!
//! It stands for a Fenwick tree, which would need all the values sorted in advance. Here a value may not be known
//! before its term is. The terms with values in a range are a few slots on each level, in the order of their values;
//! so the operation must commute.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::array::from_fn;
use std::convert::TryInto;
use std::mem::size_of;
use std::ops::Range;

/// More make a range's fold longer, and fewer the tree deeper.
const MOST_SLOTS: usize = 16;

/// The values that a filter lets through.
#[derive(PartialEq)]
pub struct ValueRange<V> {
    /// With whether the bound is left out, so that the greater of two is the tighter.
    low: Option<(V, bool)>,
    /// With whether it is let through.
    high: Option<(V, bool)>,
}

impl<V: Ord + Clone> ValueRange<V> {
    #[inline(always)]
    pub fn unbounded() -> Self {
        ValueRange { low: None, high: None }
    }

    #[inline(always)]
    pub fn over(self, bound: V, or_equal: bool) -> Self {
        ValueRange { low: self.low.max(Some((bound, !or_equal))), ..self }
    }

    #[inline(always)]
    pub fn under(self, bound: V, or_equal: bool) -> Self {
        let high = self.high.into_iter().fold((bound, or_equal), Ord::min);
        ValueRange { high: Some(high), low: self.low }
    }

    #[inline(always)]
    pub fn equal_to(self, bound: V) -> Self {
        self.over(bound.clone(), true).under(bound, true)
    }
}

/// The first `len` of each array are its *slots*, in order. The rest is padding, which is no less than they are.
#[derive(Clone)]
#[repr(C)]
struct TreeNode<V, P> {
    len: usize,
    /// The least value under each. In a leaf, that of all its terms.
    leasts: [V; MOST_SLOTS],
    folds: [P; MOST_SLOTS],
}

impl<V: Ord + Clone, P: Clone> TreeNode<V, P> {
    fn of_one(least: &V, fold: &P) -> Self {
        TreeNode { len: 1, leasts: from_fn(|_| least.clone()), folds: from_fn(|_| fold.clone()) }
    }

    /// How many slots begin before `bound`, or also at it.
    #[inline(always)]
    fn slots_before(&self, (bound, or_at): (&V, bool)) -> usize {
        if or_at {
            self.slots_that(|least| least <= bound)
        } else {
            self.slots_that(|least| least < bound)
        }
    }

    #[inline(always)]
    fn slots_that(&self, passes: impl Fn(&V) -> bool) -> usize {
        if size_of::<V>() > size_of::<u64>() {
            return self.leasts[..self.len].partition_point(passes);
        }
        // Numbers are compared all at once.
        self.len.min(self.leasts.iter().map(|least| usize::from(passes(least))).sum())
    }

    #[inline(always)]
    fn folded(
        &self,
        earlier: Option<P>,
        mut slots: Range<usize>,
        join: &impl Fn(P, P) -> P,
    ) -> Option<P> {
        let mut whole = match earlier {
            Some(earlier) => earlier,
            None => self.folds[slots.next()?].clone(),
        };
        // A loop of a fixed length can do without branches.
        for (at, fold) in self.folds.iter().enumerate() {
            if slots.contains(&at) {
                whole = join(whole, fold.clone());
            }
        }
        Some(whole)
    }

    #[inline(always)]
    fn insert_slot(&mut self, at: usize, least: V, fold: P) {
        if at == self.len {
            self.leasts[at..].fill(least);
        } else {
            insert_at(&mut self.leasts[at..], least);
        }
        insert_at(&mut self.folds[at..=self.len], fold);
        self.len += 1;
    }
}

/// Puts `item` first, and drops the last.
#[inline(always)]
fn insert_at<T>(items: &mut [T], item: T) {
    items.iter_mut().fold(item, |earlier, place| std::mem::replace(place, earlier));
}

struct TreeLevel<V, P> {
    nodes: Vec<TreeNode<V, P>>,
    /// For each of those but a leaf, the node of the next level under each slot.
    children: Vec<[u32; MOST_SLOTS]>,
    /// The slot that the last range went down through. The next term mostly does too.
    trail: usize,
}

/// The root's level first, and the leaves last.
pub(crate) struct ValueTree<V, P>(Vec<TreeLevel<V, P>>);

impl<V: Ord + Clone, P: Clone> ValueTree<V, P> {
    pub(crate) fn of_no_terms() -> Self {
        ValueTree(Vec::new())
    }

    pub(crate) fn has_terms(&self) -> bool {
        !self.0.is_empty()
    }

    /// A full node is split on the way down, so that its parent has room.
    #[inline(always)]
    pub(crate) fn add_term(&mut self, value: V, term: P, join: &impl Fn(P, P) -> P) {
        let Some(top) = self.0.first() else { return self.add_root(&value, &term) };
        if top.nodes[0].len == MOST_SLOTS {
            // The old root's split gives the new one its folds.
            self.add_root(&top.nodes[0].leasts[0].clone(), &term);
        }
        let (mut node, mut levels) = (0, &mut self.0[..]);
        while let [level, next, ..] = levels {
            let (own, mut at) = (&level.nodes[node], level.trail % MOST_SLOTS);
            let is_past = own.leasts[(at + 1) % MOST_SLOTS] <= value && at + 1 < own.len;
            if at >= own.len || value < own.leasts[at] || is_past {
                at = own.slots_before((&value, true)).saturating_sub(1);
            }
            if next.nodes[level.children[node][at] as usize].len == MOST_SLOTS {
                level.split_child((node, at), next, join);
                at += usize::from(level.nodes[node].leasts[at + 1] <= value);
            }
            let TreeNode { leasts, folds, .. } = &mut level.nodes[node];
            if value < leasts[0] {
                leasts[0] = value.clone();
            }
            folds[at] = join(folds[at].clone(), term.clone());
            node = level.children[node][at] as usize;
            levels = &mut levels[1..];
        }
        let leaf = &mut levels[0].nodes[node];
        let at = leaf.slots_before((&value, false));
        if at < leaf.len && leaf.leasts[at] == value {
            leaf.folds[at] = join(leaf.folds[at].clone(), term);
        } else {
            leaf.insert_slot(at, value, term);
        }
    }

    #[cold]
    fn add_root(&mut self, least: &V, fold: &P) {
        let children = vec![[0; MOST_SLOTS]; usize::from(self.has_terms())];
        self.0.insert(
            0,
            TreeLevel { nodes: vec![TreeNode::of_one(least, fold)], children, trail: 0 },
        );
    }

    /// The fold of the terms with values in `range`.
    #[inline(always)]
    pub(crate) fn fold_within(
        &mut self,
        range: &ValueRange<V>,
        join: &impl Fn(P, P) -> P,
    ) -> Option<P> {
        let [low, high] =
            [&range.low, &range.high].map(|end| end.as_ref().map(|end| (&end.0, end.1)));
        // Each end goes down through the slot before it, which may have values on both sides of it.
        let (mut first, mut last, mut whole) = (low.map(|_| 0), high.map(|_| 0), None);
        for TreeLevel { nodes, children, trail } in &mut self.0 {
            let start = first.zip(low).map(|(node, low)| (node, nodes[node].slots_before(low)));
            let end = last.zip(high).map(|(node, high)| (node, nodes[node].slots_before(high)));
            let is_shared = first == last;
            let mut child = |node: usize, at: usize| {
                *trail = at;
                Some(children.get(node)?[at] as usize)
            };
            if let Some((node, start)) = start {
                if !is_shared {
                    whole = nodes[node].folded(whole, start..nodes[node].len, join);
                }
                first = start.checked_sub(1).and_then(|at| child(node, at));
            }
            if let Some((node, end)) = end {
                let start = start.filter(|_| is_shared).map_or(0, |start| start.1);
                if start > end || end == 0 {
                    break;
                }
                last = child(node, end - 1);
                whole = nodes[node].folded(whole, start..end - usize::from(last.is_some()), join);
            }
        }
        whole
    }
}

impl<V: Ord + Clone, P: Clone> TreeLevel<V, P> {
    #[cold]
    fn split_child(
        &mut self,
        (node, at): (usize, usize),
        next: &mut Self,
        join: &impl Fn(P, P) -> P,
    ) {
        const HALF: usize = MOST_SLOTS / 2;
        let child = self.children[node][at] as usize;
        next.nodes[child].len = HALF;
        let mut later = next.nodes[child].clone();
        let [kept, moved] =
            [0, HALF].map(|start| later.folded(None, start..start + HALF, join).expect("slots"));
        later.leasts = from_fn(|at| later.leasts[(at + HALF).min(MOST_SLOTS - 1)].clone());
        later.folds.rotate_left(HALF);
        let (parent, new) =
            (&mut self.nodes[node], next.nodes.len().try_into().expect("fewer nodes"));
        parent.folds[at] = kept;
        insert_at(&mut self.children[node][at + 1..], new);
        parent.insert_slot(at + 1, later.leasts[0].clone(), moved);
        next.nodes.push(later);
        if let Some(&under) = next.children.get(child) {
            next.children.push(from_fn(|at| under[(at + HALF) % MOST_SLOTS]));
        }
    }
}
