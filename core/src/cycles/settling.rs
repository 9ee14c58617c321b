//! Runs a component's states again until none changes.
//!
//! A node that changes has *news*. Telling it makes those of its readers *stale* that have not run since. A *round*
//! runs each stale node once, and does no less than recomputing every state from the round before.

use std::cell::RefMut;
use std::mem::{replace, take};

use super::graph::{Graph, Member, Nodes, Part, place_of_last};

/// The default of `max_rounds`, unless the component is larger.
const MAX_ROUNDS: usize = 100_000;
const MANY_ROUNDS: usize = 10_000;
const SHOWN_STATES: usize = 4;

pub(super) struct Settling<'a, M: ?Sized> {
    graph: &'a Graph,
    pub members: &'a [&'a M],
    first: u32,
    /// The nodes with news.
    pub changed: Vec<u32>,
    pub stale: Vec<u32>,
    rounds: usize,
    /// The nodes that the rounds so far have had.
    known: usize,
}

impl Nodes {
    /// Gives `each` the readers that `node`'s news makes stale, with when they last ran and how much they read.
    #[inline(always)]
    pub fn tell(&mut self, node: u32, mut each: impl FnMut(u32, u64, u32)) {
        let told = &mut self.all[node as usize];
        told.has_news = false;
        let (readers, changed_at) = (told.readers, told.changed_at);
        for &number in self.lists.items(readers) {
            let reader = &mut self.all[number as usize];
            if reader.ran_at <= changed_at && !replace(&mut reader.is_stale, true) {
                each(number, reader.ran_at, reader.reads.len);
            }
        }
    }
}

impl<'a, M: Member + ?Sized> Settling<'a, M> {
    /// For the component from the node `first` on; `None` if it has settled already.
    pub(super) fn of(graph: &'a Graph, members: &'a [&'a M], first: u32) -> Option<Self> {
        let (changed, stale, known) = (Vec::new(), Vec::new(), graph.nodes.borrow().all.len());
        let mut settling = Settling { graph, members, first, changed, stale, rounds: 0, known };
        settling.take_news();
        (!settling.changed.is_empty()).then_some(settling)
    }

    #[inline(always)]
    pub(super) fn nodes(&self) -> RefMut<'a, Nodes> {
        self.graph.nodes.borrow_mut()
    }

    pub(super) fn size(&self) -> usize {
        self.nodes().all.len() - self.first as usize
    }

    /// Takes up the news of nodes that have joined.
    #[inline]
    pub(super) fn take_news(&mut self) {
        let changed = &mut self.nodes().changed;
        if changed.last() >= Some(&self.first) {
            self.changed.extend(changed.drain(place_of_last(changed, self.first)..));
        }
    }

    /// Whether a run has read a state of an outer component, of which this one is then a part.
    #[inline]
    pub(super) fn has_merged(&self) -> bool {
        let Part { first, running, .. } = *self.nodes().top();
        first != self.first || running > 1
    }

    /// Whether there is more to do here. After a merger, that is left to the outer component.
    pub(super) fn goes_on(&mut self) -> bool {
        self.take_news();
        if self.has_merged() {
            self.run_stale();
            let mut nodes = self.nodes();
            nodes.changed.append(&mut self.changed);
            nodes.has_old_news = true;
        }
        !(self.changed.is_empty() && self.stale.is_empty())
    }

    /// Returns whether `node` has changed.
    #[inline(never)]
    pub(super) fn run(&self, node: u32) -> bool {
        self.nodes().all[node as usize].is_stale = false;
        self.graph.run_again(node, self.members)
    }

    #[inline(always)]
    fn run_for_news(&mut self, node: u32) {
        if self.run(node) && !replace(&mut self.nodes().all[node as usize].has_news, true) {
            self.changed.push(node);
        }
    }

    pub(super) fn run_stale(&mut self) {
        for node in take(&mut self.stale) {
            self.run_for_news(node);
        }
    }

    /// Must come before news is told.
    #[inline]
    pub(super) fn link(&self) {
        while self.nodes().unlinked.last() >= Some(&self.first) {
            let mut nodes = self.nodes();
            let node = nodes.unlinked.pop().unwrap_or(0);
            nodes.link(node, 0);
            drop(nodes);
            self.members[0].spend(1);
        }
    }

    /// The mean number of a node's reads, rounded up.
    pub(super) fn degree(&self) -> usize {
        let reads = self.nodes().top().reads;
        reads.div_ceil(self.size() as u64) as usize
    }

    pub(super) fn round(&mut self) {
        self.count_round();
        if 2 * (self.changed.len() * self.degree() + self.stale.len()) >= self.size() {
            self.run_all();
        } else {
            self.run_readers();
        }
    }

    /// Where most nodes would be stale, finding out which costs more than it saves.
    fn run_all(&mut self) {
        let mut nodes = self.nodes();
        self.changed.drain(..).for_each(|node| nodes.all[node as usize].has_news = false);
        self.stale.drain(..).for_each(|node| nodes.all[node as usize].is_stale = false);
        let places = place_of_last(&nodes.finished, self.first)..nodes.finished.len();
        drop(nodes);
        for place in places {
            let nodes = self.nodes();
            let node = nodes.finished[place];
            let may_be_stale = nodes.all[node as usize].ran_at <= nodes.last_change;
            drop(nodes);
            if may_be_stale {
                self.run_for_news(node);
            }
        }
    }

    /// A reader that has not run in this round joins it, so that news goes round a long cycle in one.
    fn run_readers(&mut self) {
        self.link();
        let (began, mut queue, mut next) = (self.nodes().clock, take(&mut self.stale), 0);
        for node in take(&mut self.changed) {
            self.nodes().tell(node, |reader, _, _| queue.push(reader));
        }
        while let Some(&node) = queue.get(next) {
            next += 1;
            if self.run(node) {
                self.link();
                let (mut nodes, later) = (self.nodes(), &mut self.stale);
                nodes.tell(node, |reader, ran_at, _| {
                    if ran_at > began { later.push(reader) } else { queue.push(reader) }
                });
            }
        }
    }

    /// Fails past the limit. The first runs count as one round, and the last is to see that nothing changes.
    fn count_round(&mut self) {
        let nodes = self.nodes();
        // A cycle that has only now come to light gets all its rounds.
        if nodes.all[self.known..].iter().any(|node| node.was_met) {
            self.rounds = 0;
        }
        (self.known, self.rounds) = (nodes.all.len(), self.rounds + 1);
        drop(nodes);
        let given = self.members.iter().filter_map(|member| member.max_rounds()).max();
        let limit = given.unwrap_or_else(|| MAX_ROUNDS.max(self.size() + 1));
        if self.rounds > limit {
            self.owner().fail_to_settle(&self.unrest());
        }
        if self.rounds == MANY_ROUNDS + 1 && given.is_none() {
            self.owner().note_long_solve(&|| self.unrest());
        }
    }

    /// The function that messages name.
    fn owner(&self) -> &M {
        let member = self.nodes().all[self.first as usize].member;
        self.members[usize::from(member)]
    }

    /// The latest changes, in words.
    #[cold]
    fn unrest(&self) -> String {
        let nodes = self.nodes();
        let mut latest: Vec<_> = (nodes.all[self.first as usize..].iter())
            .filter(|node| node.has_changed)
            .map(|node| (!node.changed_at, node.member, node.entry))
            .collect();
        drop(nodes);
        latest.sort_unstable();
        let describe = |&(_, member, entry): &(u64, u16, u32)| {
            self.members[usize::from(member)].describe(entry as usize, self.members.len() > 1)
        };
        let shown: Vec<_> = latest.iter().take(SHOWN_STATES).map(describe).collect();
        let (size, rounds) = (self.size(), self.rounds - 1);
        format!(
            "a cycle of {size} states still changes after {rounds} rounds, last at {}",
            shown.join("; ")
        )
    }
}
