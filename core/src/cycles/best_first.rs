//! A *search* tells the best news first, which for shortest paths is Dijkstra's order. In rounds a grid takes
//! a hundred times as long. It is only a guess, and gives way to rounds once it has told its nodes too often.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};
use std::mem::{replace, size_of, take};

use super::graph::{Graph, Member};
use super::settling::Settling;

/// A smaller component settles in rounds at once.
const FEW_NODES: usize = 32;
/// So does one where each node reads more than this share of it.
const DENSE: usize = 16;
/// This share of the fresh news is told together, so that a reader of several runs once.
const BATCH: usize = 16;
/// A node with more reads than this, and than so many times the mean, is a *hub*. Hubs queue, each until as much other work
/// is done, or one would run once for each of its reads.
const MANY_READS: usize = 16;
const TIMES_THE_MEAN: usize = 4;
/// A batch tells some news too soon. So a review cuts it if many readers were told again, and else doubles it. The next
/// comes after so many readers, or more if this one has found more repeats.
const REVIEW: i64 = 128;
/// A search fails if it tells nodes so many times on average. Without a negative length, the repeats come to an end.
const MOST_TELLINGS: i64 = 4;
/// A search takes about as long as so many rounds.
const SEARCH: u64 = 6;
/// After a search has failed, rounds do so many times its work before the next.
const PATIENCE: u64 = 8;

/// Settles the component from the node `first` on, unless it proves to be part of a larger one.
pub(super) fn settle<R: PartialOrd, M: Member<Rank = R> + ?Sized>(
    graph: &Graph,
    members: &[&M],
    first: u32,
) {
    let Some(mut settling) = Settling::of(graph, members, first) else { return };
    let may_search = |settling: &Settling<'_, M>| {
        size_of::<M::Rank>() > 0 && settling.size() >= FEW_NODES.max(DENSE * settling.degree())
    };
    // Old news may be handed on many times, so it must not go through a heap each time.
    if take(&mut graph.nodes.borrow_mut().has_old_news) {
        settling.round();
    } else {
        let work = if may_search(&settling) { SEARCH * settling.work() } else { u64::MAX };
        settling.blind_rounds(work, true);
    }
    let (mut due, mut searches, mut tried) = (0, 0_u8, None);
    while settling.goes_on() {
        let (began, rises) = (graph.nodes.borrow().clock, graph.nodes.borrow().do_values_rise());
        let is_due = began >= due || searches == 1 && tried != Some(rises);
        let work = if may_search(&settling) { due.saturating_sub(began) } else { u64::MAX };
        if is_due && work < u64::MAX {
            (searches, tried) = (searches % u8::MAX + 1, Some(rises));
            Search::new(&mut settling, searches, rises).run();
            let now = settling.nodes().clock;
            due = now + (now - began + settling.work()) * PATIENCE * u64::from(searches);
            settling.allow_blind_rounds();
        } else if !settling.blind_rounds(work, false) {
            settling.round();
        }
    }
}

/// A node's news. The greatest is the best.
pub(super) struct News<R> {
    pub(super) rank: R,
    pub(super) node: u32,
    pub(super) rises: bool,
}

impl<R: PartialOrd> Ord for News<R> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

#[allow(clippy::non_canonical_partial_ord_impl)]
impl<R: PartialOrd> PartialOrd for News<R> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let (a, b) = if self.rises { (self, other) } else { (other, self) };
        a.rank.partial_cmp(&b.rank)
    }
}

impl<R: PartialOrd> PartialEq for News<R> {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl<R: PartialOrd> Eq for News<R> {}

struct Search<'s, 'a, M: Member + ?Sized> {
    settling: &'s mut Settling<'a, M>,
    number: u8,
    rises: bool,
    /// The news from before the search, and its own. Most of the first is outdated before its turn.
    heaps: [BinaryHeap<News<M::Rank>>; 2],
    /// News without a rank goes first.
    unranked: Vec<u32>,
    /// The nodes with news. A heap may have them more than once.
    waiting: usize,
    /// Each with the clock at which it is due.
    hubs: VecDeque<(u64, u32)>,
    /// How many more readers may be told again.
    credit: i64,
    many_reads: usize,
    /// How often batches are halved.
    caution: u32,
    /// The readers that are yet to be told before the next review, and those told again since the last.
    until_review: i64,
    repeats: i64,
}

impl<'s, 'a, R: PartialOrd, M: Member<Rank = R> + ?Sized> Search<'s, 'a, M> {
    fn new(settling: &'s mut Settling<'a, M>, number: u8, rises: bool) -> Self {
        settling.run_stale();
        let (heaps, unranked, hubs) = Default::default();
        let many_reads = MANY_READS.max(TIMES_THE_MEAN * settling.degree());
        let (waiting, credit) =
            (settling.changed.len(), (4 * FEW_NODES * settling.degree()) as i64);
        let mut search = Search {
            settling,
            number,
            rises,
            heaps,
            unranked,
            waiting,
            hubs,
            credit,
            many_reads,
            caution: 0,
            until_review: REVIEW,
            repeats: 0,
        };
        let changed = take(&mut search.settling.changed);
        search.heaps[0] = changed.into_iter().filter_map(|node| search.ranked(node)).collect();
        search
    }

    #[inline(always)]
    fn ranked(&mut self, node: u32) -> Option<News<M::Rank>> {
        let (member, entry) = {
            let changed = &self.settling.nodes().all[node as usize];
            (self.settling.members[usize::from(changed.member)], changed.entry as usize)
        };
        let rank = member.rank(entry);
        self.unranked.extend(rank.is_none().then_some(node));
        rank.map(|rank| News { rank, node, rises: self.rises })
    }

    #[inline(always)]
    fn add_news(&mut self, node: u32) {
        if let Some(news) = self.ranked(node) {
            self.heaps[1].push(news);
        }
    }

    #[inline(always)]
    fn best_news(&mut self) -> Option<u32> {
        let [old, fresh] = &mut self.heaps;
        let heap = if old.peek() > fresh.peek() { old } else { fresh };
        self.unranked.pop().or_else(|| Some(heap.pop()?.node))
    }

    fn run(mut self) {
        let (mut best, mut stale) = (Vec::new(), Vec::new());
        while self.waiting + self.hubs.len() > 0 && self.credit > 0 && !self.settling.has_merged() {
            self.settling.link();
            self.tell_best(&mut best, &mut stale);
            for (at, &node) in stale.iter().enumerate() {
                self.settling.look_ahead(&stale[at..]);
                if self.settling.run(node) {
                    let had_news =
                        replace(&mut self.settling.nodes().all[node as usize].has_news, true);
                    self.waiting += usize::from(!had_news);
                    self.add_news(node);
                }
            }
            stale.clear();
            self.review();
            self.settling.take_news();
            while let Some(node) = self.settling.changed.pop() {
                self.waiting += 1;
                self.add_news(node);
            }
        }
        self.give_way();
    }

    #[inline(always)]
    fn review(&mut self) {
        if self.until_review < 0 {
            let is_hasty = 4 * self.repeats > REVIEW - self.until_review;
            let halvings = 1 + (1 + self.repeats / REVIEW).ilog2();
            self.caution = if is_hasty {
                20.min(self.caution + halvings)
            } else {
                self.caution.saturating_sub(1)
            };
            self.until_review = REVIEW.max(2 * take(&mut self.repeats));
        }
    }

    /// Adds the nodes that are to run now to `stale`.
    #[inline(always)]
    fn tell_best(&mut self, best: &mut Vec<u32>, stale: &mut Vec<u32>) {
        let mut nodes = self.settling.nodes();
        let (clock, left) = (
            nodes.clock,
            self.waiting.saturating_sub(1 + ((self.heaps[1].len() / BATCH) >> self.caution)),
        );
        while self.waiting > left {
            best.clear();
            best.extend((left..self.waiting).map(|_| self.best_news().expect("a node is waiting")));
            for (at, &node) in best.iter().enumerate() {
                nodes.look_ahead(
                    &best[at..],
                    |node| node.readers,
                    |reader| nodes.will_read(reader),
                );
                let told = &mut nodes.all[node as usize];
                if told.has_news {
                    let is_again = replace(&mut told.search, self.number) == self.number;
                    let weight = i64::from(told.readers.len);
                    self.credit += weight * if is_again { -1 } else { MOST_TELLINGS - 1 };
                    self.until_review -= weight;
                    self.repeats += weight * i64::from(is_again);
                    self.waiting -= 1;
                    let (hubs, many_reads) = (&mut self.hubs, self.many_reads);
                    nodes.tell(node, |reader, _, reads| {
                        if reads as usize > many_reads {
                            // The run of the hub before it takes up one half.
                            let start = hubs.back().map_or(clock, |last| last.0.max(clock));
                            hubs.push_back((start + 2 * u64::from(reads), reader));
                        } else {
                            stale.push(reader);
                        }
                    });
                }
            }
        }
        while let Some(&(due, hub)) = self.hubs.front() {
            if due > clock && self.waiting + stale.len() > 0 {
                break;
            }
            self.hubs.pop_front();
            stale.push(hub);
        }
    }

    /// Hands what is left to the rounds.
    fn give_way(self) {
        let Search { settling, heaps, mut unranked, hubs, waiting, .. } = self;
        settling.stale.extend(hubs.into_iter().map(|hub| hub.1));
        if waiting > 0 {
            let mut nodes = settling.nodes();
            unranked.extend(heaps.iter().flatten().map(|news| news.node));
            unranked.retain(|&node| take(&mut nodes.all[node as usize].has_news));
            for &node in &unranked {
                nodes.all[node as usize].has_news = true;
            }
            settling.changed = unranked;
        }
    }
}
