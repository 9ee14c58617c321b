//! The open states of a solve, who read whom, and their strongly connected components.
//!
//! A state becomes a *node* when a call meets it running, or when it ends having read a node. So one that is
//! on no cycle leaves no trace here. Nodes lie on a stack, and components are found as in Gabow's path-based
//! method: a read merges all *parts* of the stack from its target up. A part with no running node is complete.

use std::cell::{Cell, RefCell};
use std::mem::size_of;

use super::lists::{ListAt, Lists, enlarge, numbered};

/// One function's open states, as a [`Graph`] sees them. It numbers them by their `entry`.
pub trait Member {
    /// What orders changes. It has no size if results have no order.
    type Rank;

    /// Runs a body again, and keeps its result if that is a change.
    fn run_again(&self, entry: usize) -> Change;
    /// Makes rounds that record nothing, if it can. Returns their number, and whether the last changed nothing.
    fn run_blind(&self, _blind: Blind) -> Option<(usize, bool)> {
        None
    }
    /// A hint, for a function that is alone.
    fn will_read(&self, _entry: u32) {}
    fn rank(&self, entry: usize) -> Option<Self::Rank>;
    /// Moves the last entry to the table.
    fn close_last(&self);
    fn max_rounds(&self) -> Option<usize>;
    /// Its keys and its value so far.
    fn describe(&self, entry: usize, is_in_group: bool) -> String;
    /// Tells a watcher of some work.
    fn spend(&self, work: usize);
    fn note_long_solve(&self, _text: &dyn Fn() -> String) {}
    fn fail_to_settle(&self, detail: &str) -> !;
}

/// Asks for rounds of the component from the node `first` on.
#[derive(Clone, Copy)]
pub struct Blind {
    pub first: u32,
    pub most: usize,
    /// After so many, a search is likely to be better.
    pub patience: usize,
    /// Whether they are wanted only if few are likely to do.
    pub is_guess: bool,
    pub degree: usize,
    pub rises: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Same,
    Rise,
    Fall,
    /// Where results have no order.
    Other,
}

#[derive(Default)]
#[allow(clippy::struct_excessive_bools)]
pub struct Node {
    /// The clock when its last run ended, and when one last changed it.
    pub ran_at: u64,
    pub changed_at: u64,
    /// The nodes that it read, in order. The next run is likely to do the same.
    pub reads: ListAt,
    /// All that ever read it, of those that are linked.
    pub readers: ListAt,
    pub entry: u32,
    pub member: u16,
    /// Whether a call met it running, and got its start.
    pub was_met: bool,
    pub is_linked: bool,
    pub has_changed: bool,
    /// Whether its readers have yet to be told of a change.
    pub has_news: bool,
    /// Whether it waits to run again.
    pub is_stale: bool,
    /// The last search that told its news.
    pub search: u8,
}

/// Nodes from `first` on, which all reach each other.
#[derive(Clone, Copy)]
pub struct Part {
    pub first: u32,
    pub running: u32,
    pub reads: u64,
}

#[derive(Default)]
pub struct Nodes {
    pub all: Vec<Node>,
    pub lists: Lists,
    pub parts: Vec<Part>,
    /// In the order in which their first runs ended, so mostly each after what it reads.
    pub finished: Vec<u32>,
    /// Those that are not yet among the readers of what they read. A dense component never needs that.
    pub unlinked: Vec<u32>,
    /// Those with news that no settling has taken up.
    pub changed: Vec<u32>,
    /// It counts runs and reads.
    pub clock: u64,
    /// The rises less the falls: among the first changes of states, and among the later ones.
    pub trends: [i64; 2],
    pub last_change: u64,
    /// Whether a settling has left its news to that of a larger component.
    pub has_old_news: bool,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: RefCell<Nodes>,
    /// The reads of the bodies that are running, those of each above its caller's.
    trail: RefCell<Vec<u32>>,
    trail_len: Cell<usize>,
    /// Where the reads lie that the running body is expected to make.
    next: Cell<usize>,
    end: Cell<usize>,
}

/// Restores what was expected of a body, also if it catches a panic from a call.
pub(crate) struct Expectation<'a>(&'a Graph, usize, usize);

impl Drop for Expectation<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.next.set(self.1);
        self.0.end.set(self.2);
    }
}

impl Nodes {
    /// Joins all parts from that of the node `lowest` on.
    #[inline]
    fn merge(&mut self, lowest: u32) -> &mut Part {
        let mut joined = Part { first: u32::MAX, running: 0, reads: 0 };
        while joined.first > lowest {
            let Some(Part { first, running, reads }) = self.parts.pop() else { break };
            joined = Part { first, running: joined.running + running, reads: joined.reads + reads };
        }
        self.parts.push(joined);
        self.top()
    }

    /// The first change of a state tells little: `None` is below every length.
    pub fn do_values_rise(&self) -> bool {
        self.trends[usize::from(self.trends[1] != 0)] > 0
    }

    #[inline]
    pub fn top(&mut self) -> &mut Part {
        self.parts.last_mut().expect("a node is open")
    }

    #[inline(always)]
    fn end_run(&mut self, node: u32, change: Change) {
        let ended = &mut self.all[node as usize];
        self.clock += 1 + u64::from(ended.reads.len);
        ended.ran_at = self.clock;
        if change != Change::Same {
            self.trends[usize::from(ended.has_changed)] +=
                i64::from(change == Change::Rise) - i64::from(change == Change::Fall);
            (ended.changed_at, ended.has_changed, self.last_change) =
                (self.clock, true, self.clock);
        }
    }

    /// Puts `reader` among the readers of what it reads, from the read with the number `from` on.
    #[inline]
    pub fn link(&mut self, reader: u32, from: u32) {
        let node = &mut self.all[reader as usize];
        let (reads, may_repeat) = (node.reads, std::mem::replace(&mut node.is_linked, true));
        for place in reads.start + from..reads.start + reads.len {
            let target = &mut self.all[self.lists.at(place as usize) as usize];
            self.lists.include(&mut target.readers, reader, target.reads.len, may_repeat);
        }
    }
}

impl Graph {
    /// It is the same before and after a body that reads no node.
    #[inline(always)]
    pub fn mark(&self) -> usize {
        self.trail_len.get()
    }

    /// Records that the running body has read `node`, unexpectedly.
    #[inline]
    pub fn read(&self, node: u32) {
        self.trail.borrow_mut().push(node);
        self.trail_len.set(self.trail_len.get() + 1);
    }

    fn drop_reads(&self, mark: usize) {
        self.trail.borrow_mut().truncate(mark);
        self.trail_len.set(mark);
    }

    /// What `value_of` gives for the node that the running body read next in its last run. If that
    /// is the one that it reads now, there is no need to look it up or to record it.
    #[inline(always)]
    pub fn as_before<V>(&self, value_of: impl FnOnce(&Nodes, usize) -> Option<V>) -> Option<V> {
        let (next, nodes) = (self.next.get(), &*self.nodes.borrow());
        let value =
            value_of(nodes, (next < self.end.get()).then(|| nodes.lists.at(next))? as usize)?;
        self.next.set(next + 1);
        Some(value)
    }

    /// Makes a call that [`Graph::as_before`] could not answer. If that reads a node, the body has left its last run's way.
    #[inline(always)]
    pub fn unexpected<V>(&self, call: impl FnOnce() -> V) -> V {
        let (mut outer, mark) =
            (Expectation(self, self.next.get(), self.end.replace(0)), self.mark());
        let value = call();
        if self.mark() != mark {
            outer.2 = 0;
        }
        value
    }

    /// A node for a state that is running.
    #[inline]
    pub fn add(&self, member: u16, entry: usize, was_met: bool) -> u32 {
        let nodes = &mut *self.nodes.borrow_mut();
        let node = numbered(nodes.all.len());
        enlarge(&mut nodes.all, 1);
        nodes.all.push(Node { entry: numbered(entry), member, was_met, ..Node::default() });
        nodes.parts.push(Part { first: node, running: 1, reads: 0 });
        node
    }

    /// Ends a node's first run, which began at `mark`, and returns the first node of its component if it is the last to end.
    /// `change` is `None` if it is never to run again. It counts as running until [`Graph::leave`].
    pub fn finish(&self, node: u32, mark: usize, change: Option<Change>) -> Option<u32> {
        let nodes = &mut *self.nodes.borrow_mut();
        let trail = self.trail.borrow();
        let reads = &trail[mark..];
        let part = nodes.merge(reads.iter().fold(node, |lowest, &read| lowest.min(read)));
        part.reads += reads.len() as u64;
        let first = (part.running == 1).then_some(part.first);
        if let Some(change) = change {
            let ended = &mut nodes.all[node as usize];
            (ended.reads, ended.has_news) =
                (nodes.lists.add(reads), ended.was_met && change != Change::Same);
            nodes.changed.extend(ended.has_news.then_some(node));
            nodes.finished.push(node);
            nodes.unlinked.push(node);
            nodes.end_run(node, change);
        }
        drop(trail);
        self.drop_reads(mark);
        first
    }

    /// `node` returns to its caller. If its component is complete, that goes to the tables.
    pub fn leave<M: Member + ?Sized>(&self, node: u32, members: &[&M]) {
        let nodes = &mut *self.nodes.borrow_mut();
        let part = nodes.top();
        part.running -= 1;
        let Part { first, running: 0, .. } = *part else { return self.read(node) };
        nodes.parts.pop();
        for closed in nodes.all.drain(first as usize..).rev() {
            members[usize::from(closed.member)].close_last();
        }
        for list in [&mut nodes.finished, &mut nodes.unlinked] {
            list.truncate(place_of_last(list, first));
        }
        if first == 0 {
            nodes.lists.clear();
        }
    }

    /// Returns whether `node` has changed.
    #[inline(always)]
    pub fn run_again<M: Member + ?Sized>(&self, node: u32, members: &[&M]) -> bool {
        let (reads, member, entry) = {
            let node = &self.nodes.borrow().all[node as usize];
            (node.reads, members[usize::from(node.member)], node.entry as usize)
        };
        let (start, len, mark) = (reads.start as usize, reads.len as usize, self.mark());
        let _outer = Expectation(self, self.next.replace(start), self.end.replace(start + len));
        let change = member.run_again(entry);
        self.note_reads(node, (self.next.get() - start) as u32, mark);
        self.nodes.borrow_mut().end_run(node, change);
        member.spend(1 + len);
        change != Change::Same
    }

    /// After so many reads `as_before`, a run has made those from `mark` on.
    #[inline(always)]
    pub fn note_reads(&self, node: u32, as_before: u32, mark: usize) {
        if self.mark() != mark {
            self.replace_reads(node, as_before, mark);
        }
    }

    #[inline(never)]
    fn replace_reads(&self, node: u32, as_before: u32, mark: usize) {
        let nodes = &mut *self.nodes.borrow_mut();
        let trail = self.trail.borrow();
        nodes.merge(trail[mark..].iter().fold(node, |lowest, &read| lowest.min(read)));
        let reader = &mut nodes.all[node as usize];
        reader.reads.len = as_before;
        nodes.lists.extend(&mut reader.reads, &trail[mark..]);
        if reader.is_linked {
            nodes.link(node, as_before);
        }
        drop(trail);
        self.drop_reads(mark);
    }

    pub fn bytes(&self) -> usize {
        let nodes = self.nodes.borrow();
        nodes.all.capacity() * (size_of::<Node>() + 12) + nodes.lists.bytes()
    }
}

/// Where the nodes from `first` on begin, in a list that ends with them.
#[inline]
pub(crate) fn place_of_last(list: &[u32], first: u32) -> usize {
    list.partition_point(|&node| node < first)
}
