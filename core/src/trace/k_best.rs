//! The lazy k-best method of Huang and Chiang ("Better k-best parsing", 2005).
//!
//! Each state has a list of the solutions that have been *found* for it, best first, and a queue of *entries* for the
//! next: a candidate, with a found solution for each child. At first the queue has each candidate with its children's
//! best. An entry's *successors* take the next solution of one child, and are no better than it. So they join the queue
//! only once it is found and another solution is wanted, and then each asks that child for one more.
//!
//! A successor moves no child before the one that its entry moved, so each is made once.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::Range;

use super::judge::Judge;
use super::subject::{ListingOf, Subject};
use crate::hash::Map;
use crate::script::Listing;

/// For [`Found::next`].
const NOT_YET: usize = usize::MAX;
const NO_MORE: usize = usize::MAX - 1;

pub(super) const MEETS_CYCLE: &str = "lies on a cycle, whose solutions `ranked_by` cannot rank";

const NOT_MONOTONE: &str =
    "has a `step!` that a worse child makes better, so `ranked_by` cannot rank its solutions";

/// A solution, or the *head* that a state's list begins with, which has the state's result.
pub(super) struct Found<V, L> {
    pub(super) value: V,
    /// `None` at a leaf.
    pub(super) label: Option<L>,
    /// Its children's solutions, in [`Forest::links`].
    pub(super) children: Range<usize>,
    pub(super) node: usize,
    next: usize,
}

struct Queued<V> {
    value: V,
    candidate: usize,
    /// Where its children's solutions begin in [`Forest::links`].
    links: usize,
    /// The first child that its stage has yet to deal with.
    child: usize,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    /// It has the value of the first run, and no links.
    Listed,
    /// Its links are heads, which give way to first solutions.
    Linking,
    Valued,
    /// It has been found, or the body leaves it. Its successors are due.
    Spent,
}

pub(super) struct RankedState<H: Subject> {
    pub(super) state: H::State,
    /// Empty until a solution is wanted.
    listing: ListingOf<H>,
    /// The best entry, if that has left the queue, which is a binary heap.
    current: Option<Queued<H::Value>>,
    queue: Vec<Queued<H::Value>>,
    /// The end of its list.
    last: usize,
    pub(super) is_on_path: bool,
}

pub(super) struct Forest<'a, H: Subject, F> {
    pub(super) judge: Judge<'a, H, F>,
    pub(super) nodes: Vec<RankedState<H>>,
    heads: Map<H::Name, usize>,
    pub(super) found: Vec<Found<H::Value, H::Step>>,
    pub(super) links: Vec<usize>,
    pub(super) may_loop: bool,
}

impl<'a, H: Subject, F: FnMut(&H::Value, &H::Value) -> Ordering> Forest<'a, H, F>
where
    H::Step: Clone,
{
    pub(super) fn of(judge: Judge<'a, H, F>) -> Self {
        let (nodes, heads, found, links, may_loop) = Default::default();
        Forest { judge, nodes, heads, found, links, may_loop }
    }

    pub(super) fn head_of(&mut self, state: H::State, value: H::Value) -> usize {
        let (nodes, found) = (&mut self.nodes, &mut self.found);
        *self.heads.entry(self.judge.subject.name_of(&state)).or_insert_with(|| {
            let (listing, last, queue) = (Listing::of_no_run(), found.len(), Vec::new());
            let node = nodes.len();
            found.push(Found { value, label: None, children: 0..0, node, next: NOT_YET });
            nodes.push(RankedState {
                state,
                listing,
                current: None,
                queue,
                last,
                is_on_path: false,
            });
            last
        })
    }

    /// What follows a head or a solution. It does not recurse, as a solution may be millions deep.
    pub(super) fn after(&mut self, solution: usize) -> Option<usize> {
        let Found { node, next, .. } = self.found[solution];
        let mut path = vec![node; usize::from(next == NOT_YET)];
        while let Some(&node) = path.last() {
            let wanted = self.find_next(node).err();
            self.nodes[node].is_on_path = wanted.is_some();
            match wanted {
                Some(child) if self.nodes[child].is_on_path => {
                    self.judge.subject.give_up(&self.nodes[child].state, MEETS_CYCLE)
                }
                Some(child) => path.push(child),
                None => _ = path.pop(),
            }
        }
        Some(self.found[solution].next).filter(|&next| next != NO_MORE)
    }

    /// Adds to the list of `node`, or ends it. `Err` has a child that must do so first.
    #[inline(always)]
    fn find_next(&mut self, node: usize) -> Result<(), usize> {
        if self.nodes[node].listing.candidates.is_empty() && !self.open(node) {
            return Ok(());
        }
        loop {
            let RankedState { listing, current, queue, last, .. } = &mut self.nodes[node];
            let judge = &mut self.judge;
            let Some(mut entry) = current.take().or_else(|| judge.pop_best(queue)) else {
                self.found[*last].next = NO_MORE;
                return Ok(());
            };
            let calls = listing.makeups[entry.candidate].calls.clone();
            let own = entry.links..entry.links + calls.len();
            match entry.stage {
                Stage::Listed => {
                    (entry.links, entry.stage) = (self.links.len(), Stage::Linking);
                    for call in calls {
                        let (state, value) = &self.nodes[node].listing.calls[call];
                        let head = self.head_of(H::copy_state(state), value.clone());
                        self.links.push(head);
                    }
                }
                Stage::Valued => {
                    let label = Some(listing.candidates[entry.candidate].0.clone());
                    let value = entry.value.clone();
                    *current = Some(Queued { stage: Stage::Spent, ..entry });
                    self.append(Found { value, label, children: own, node, next: NOT_YET });
                    return Ok(());
                }
                Stage::Linking if entry.child == own.len() => {
                    // A child's result may be a floor, which none of its solutions comes up to.
                    let mut pairs = self.links[own].iter().zip(&listing.calls[calls]);
                    let (subject, found) = (self.judge.subject, &self.found);
                    entry = Queued { child: 0, stage: Stage::Valued, ..entry };
                    if pairs.any(|(&link, call)| !subject.are_same(&found[link].value, &call.1)) {
                        self.revalue(node, entry, false);
                        continue;
                    }
                }
                Stage::Spent if entry.child == own.len() => continue,
                stage => {
                    let (moved, is_last) = (entry.child, entry.child + 1 == own.len());
                    let Found { node: child, next, .. } = self.found[self.links[own.start + moved]];
                    if next == NOT_YET {
                        *current = Some(entry);
                        return Err(child);
                    }
                    entry.child += 1;
                    match (stage, next) {
                        (Stage::Linking, NO_MORE) => continue,
                        (Stage::Linking, _) => self.links[own.start + moved] = next,
                        (_, NO_MORE) => {}
                        _ => {
                            let (links, value) = (self.links.len(), entry.value.clone());
                            own.for_each(|link| self.links.push(self.links[link]));
                            self.links[links + moved] = next;
                            let successor = Queued { value, links, child: moved, ..entry };
                            self.revalue(node, successor, is_last);
                            if is_last {
                                continue;
                            }
                        }
                    }
                }
            }
            self.nodes[node].current = Some(entry);
        }
    }

    /// Queues the candidates of `node`. If it has none, it ends its list and returns false.
    #[inline(never)]
    fn open(&mut self, node: usize) -> bool {
        let (own, mut listing) = (&mut self.nodes[node], RefCell::new(Listing::of_no_run()));
        let winner = self.judge.survey(&own.state, &mut listing);
        own.listing = listing.into_inner();
        self.may_loop |= own.listing.may_loop;
        for (candidate, (_, value)) in own.listing.candidates.iter().enumerate() {
            let (value, stage) = (value.clone(), Stage::Listed);
            let entry = Queued { value, candidate, links: 0, child: 0, stage };
            if winner == Some(Some(candidate)) {
                own.current = Some(entry);
            } else {
                self.judge.push_queued(&mut own.queue, entry);
            }
        }
        if winner.is_none() {
            let value = self.found[own.last].value.clone();
            self.append(Found { value, label: None, children: 0..0, node, next: NO_MORE });
        }
        winner.is_some()
    }

    #[inline(always)]
    fn append(&mut self, solution: Found<H::Value, H::Step>) {
        let (last, next) = (&mut self.nodes[solution.node].last, self.found.len());
        self.found[std::mem::replace(last, next)].next = next;
        self.found.push(solution);
    }

    /// Queues `entry`, whose value so far is a bound. One that the body leaves keeps that, as its successors may yet be solutions.
    #[inline(always)]
    fn revalue(&mut self, node: usize, mut entry: Queued<H::Value>, may_be_current: bool) {
        let (RankedState { state, listing, current, queue, .. }, judge) =
            (&mut self.nodes[node], &mut self.judge);
        let (links, found) = (&self.links[entry.links..], &self.found);
        let links = links.iter().take(listing.makeups[entry.candidate].calls.len());
        judge.children.clear();
        links.for_each(|&link| judge.children.push(found[link].value.clone()));
        entry.stage = Stage::Spent;
        if let Some(value) = judge.revalue(state, listing, entry.candidate) {
            if judge.prefers(&value, &entry.value) && !judge.subject.may_round(&value) {
                judge.subject.give_up(state, NOT_MONOTONE);
            }
            (entry.value, entry.stage) = (value, Stage::Valued);
        }
        if may_be_current && !queue.first().is_some_and(|best| judge.precedes(best, &entry)) {
            *current = Some(entry);
        } else {
            judge.push_queued(queue, entry);
        }
    }
}

/// The standard heap would need the order as a trait of its items.
impl<H: Subject, F: FnMut(&H::Value, &H::Value) -> Ordering> Judge<'_, H, F> {
    #[inline(always)]
    fn precedes(&mut self, a: &Queued<H::Value>, b: &Queued<H::Value>) -> bool {
        (self.order)(&a.value, &b.value).then(a.candidate.cmp(&b.candidate)).is_lt()
    }

    fn push_queued(&mut self, queue: &mut Vec<Queued<H::Value>>, entry: Queued<H::Value>) {
        let mut at = queue.len();
        queue.push(entry);
        while at > 0 && self.precedes(&queue[at], &queue[(at - 1) / 2]) {
            queue.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
    }

    fn pop_best(&mut self, queue: &mut Vec<Queued<H::Value>>) -> Option<Queued<H::Value>> {
        let (best, mut at) = ((!queue.is_empty()).then(|| queue.swap_remove(0)), 0);
        while let Some(left) = queue.get(2 * at + 1) {
            let is_right = queue.get(2 * at + 2).is_some_and(|right| self.precedes(right, left));
            let child = 2 * at + 1 + usize::from(is_right);
            if !self.precedes(&queue[child], &queue[at]) {
                break;
            }
            queue.swap(at, child);
            at = child;
        }
        best
    }
}
