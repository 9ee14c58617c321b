//! Runs a component's states again until none changes.
//!
//! A node that changes has *news*. Telling it makes those of its readers *stale* that have not run since. A *round*
//! runs each stale node once, and does no less than recomputing every state from the round before.

use std::cell::RefMut;
use std::mem::{replace, take};

use super::graph::{Blind, Graph, Member, Node, Nodes, Part, place_of_last};
use super::lists::ListAt;
use crate::pages::prefetch;

/// Memory is loaded so many nodes ahead, for so many reads of each.
const AHEAD: usize = 3;
const MOST_AHEAD: usize = 12;
/// The default of `max_rounds`, unless the component is larger.
const MAX_ROUNDS: usize = 100_000;
const MANY_ROUNDS: usize = 10_000;
const SHOWN_STATES: usize = 4;
/// Blind rounds need so many nodes, and so many rounds before them, to be worth their set-up.
const NODES_FOR_BLIND: usize = 64;
const ROUNDS_BEFORE_BLIND: usize = 3;
/// So many of them take as long as one of the others.
const BLIND_SPEED: u64 = 8;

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
    /// The round from which blind ones are tried again.
    blind_at: usize,
}

impl Nodes {
    #[inline(always)]
    pub(super) fn will_read(&self, node: u32) {
        prefetch(self.all.as_ptr().wrapping_add(node as usize) as usize);
    }

    /// Has the memory loaded that the nodes of a `queue` are soon to need: each itself, then its `list`, then `each` item of that.
    #[inline(always)]
    pub(super) fn look_ahead(
        &self,
        queue: &[u32],
        list: impl Fn(&Node) -> ListAt,
        each: impl Fn(u32),
    ) {
        let items = |ahead| {
            queue
                .get(ahead)
                .map_or(&[][..], |&node| self.lists.items(list(&self.all[node as usize])))
        };
        self.will_read(queue[(3 * AHEAD).min(queue.len() - 1)]);
        prefetch(items(2 * AHEAD).as_ptr() as usize);
        items(AHEAD).iter().take(MOST_AHEAD).for_each(|&item| each(item));
    }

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
        let mut settling = Settling {
            graph,
            members,
            first,
            changed,
            stale,
            rounds: 0,
            known,
            blind_at: ROUNDS_BEFORE_BLIND,
        };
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

    /// For a `queue` of nodes that are to run.
    #[inline(always)]
    pub(super) fn look_ahead(&self, queue: &[u32]) {
        let member = self.members[0];
        self.nodes().look_ahead(queue, |node| node.reads, |read| member.will_read(read));
        member.will_read(queue[AHEAD.min(queue.len() - 1)]);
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

    fn are_most_stale(&self) -> bool {
        2 * (self.changed.len() * self.degree() + self.stale.len()) >= self.size()
    }

    /// For when a search has shown that it will take a while.
    pub(super) fn allow_blind_rounds(&mut self) {
        self.blind_at = 0;
    }

    pub(super) fn round(&mut self) {
        self.count_round();
        if self.are_most_stale() { self.run_all() } else { self.run_readers() }
    }

    /// What a round adds to the clock.
    pub(super) fn work(&self) -> u64 {
        (self.size() * (1 + self.degree())) as u64
    }

    /// Makes blind rounds for as long as `work` would take, if the function has them.
    pub(super) fn blind_rounds(&mut self, work: u64, is_guess: bool) -> bool {
        let is_due = is_guess || self.rounds >= self.blind_at && self.are_most_stale();
        if self.size() < NODES_FOR_BLIND || !is_due {
            return false;
        }
        // The usual rounds report one too many.
        let last =
            if self.rounds <= MANY_ROUNDS { self.limit().min(MANY_ROUNDS) } else { self.limit() };
        let most = last.saturating_sub(self.rounds + 1);
        let patience = (work / self.work()).saturating_mul(BLIND_SPEED).min(most as u64) as usize;
        let (first, degree, rises) = (self.first, self.degree(), self.nodes().do_values_rise());
        let made = (patience > 0).then(|| {
            self.members[0].run_blind(Blind { first, most, patience, is_guess, degree, rises })
        });
        let Some((rounds, has_settled)) = made.flatten() else {
            self.blind_at = self.blind_at.max(2 * self.rounds);
            return false;
        };
        self.rounds += rounds;
        self.blind_at = self.rounds + if rounds >= patience { 0 } else { 4 * ROUNDS_BEFORE_BLIND };
        if has_settled {
            self.forget_news();
        } else {
            let (work, mut nodes) = (self.work() * rounds as u64 / BLIND_SPEED, self.nodes());
            nodes.clock += work;
            nodes.last_change = nodes.clock;
            drop(nodes);
            // It finds out what each node reads by now.
            self.count_round();
            self.run_all();
        }
        true
    }

    fn forget_news(&mut self) {
        let mut nodes = self.nodes();
        self.changed.drain(..).for_each(|node| nodes.all[node as usize].has_news = false);
        self.stale.drain(..).for_each(|node| nodes.all[node as usize].is_stale = false);
    }

    /// Where most nodes would be stale, finding out which costs more than it saves.
    fn run_all(&mut self) {
        self.forget_news();
        let nodes = self.nodes();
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
            self.look_ahead(&queue[next..]);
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
        if self.rounds > self.limit() {
            self.owner().fail_to_settle(&self.unrest());
        }
        if self.rounds == MANY_ROUNDS + 1 && self.given_limit().is_none() {
            self.owner().note_long_solve(&|| self.unrest());
        }
    }

    fn given_limit(&self) -> Option<usize> {
        self.members.iter().filter_map(|member| member.max_rounds()).max()
    }

    fn limit(&self) -> usize {
        self.given_limit().unwrap_or_else(|| MAX_ROUNDS.max(self.size() + 1))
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
            "a cycle of {size} state{} still changes after {rounds} rounds, last at {}",
            if size == 1 { "" } else { "s" },
            shown.join("; ")
        )
    }
}
