//! Hash storage. The entries lie in the table itself, as an index beside them would cost a cache miss.
//!
//! Each has 32 bits of its key's hash, its *tag*. So the table grows without hashing a key again, and a call
//! that has given its key to the body finds its entry by that and a *ticket*.

use std::mem::{size_of, take};
use std::num::NonZeroU64;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry as Found;

use crate::key::identity::Identity;
use crate::key::mixer::spread;
use crate::pages::use_huge_pages;

/// Most small solves allocate once.
const FIRST_CAPACITY: usize = 28;

enum Progress<V> {
    Running { tag: u32, ticket: u32 },
    Done { tag: u32, value: V },
}

/// A state whose body is running: its ticket, which is odd, above its tag. As one word it stays in a register.
#[derive(Clone, Copy)]
pub(crate) struct Run(NonZeroU64);

#[allow(clippy::cast_possible_truncation)]
impl Run {
    #[inline(always)]
    fn new(tag: u32, ticket: u32) -> Self {
        Run(const { NonZeroU64::new(1 << 32).unwrap() } | (u64::from(ticket) << 32 | u64::from(tag)))
    }

    #[inline(always)]
    fn tag(self) -> u32 {
        self.0.get() as u32
    }

    #[inline(always)]
    pub(crate) fn ticket(self) -> u32 {
        (self.0.get() >> 32) as u32
    }
}

struct Entry<K, V> {
    key: K,
    progress: Progress<V>,
}

impl<K, V> Entry<K, V> {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let (Progress::Running { tag, .. } | Progress::Done { tag, .. }) = self.progress;
        spread(tag)
    }

    #[inline(always)]
    fn value(&self) -> Option<&V> {
        match &self.progress {
            Progress::Done { value, .. } => Some(value),
            Progress::Running { .. } => None,
        }
    }

    #[inline(always)]
    fn is_of(&self, run: Run) -> bool {
        matches!(self.progress, Progress::Running { tag, ticket } if (tag, ticket) == (run.tag(), run.ticket()))
    }
}

pub(crate) enum Started<V> {
    Afresh(Run),
    /// It was running already.
    Again(Run),
    Done(V),
    NoMemory,
}

pub(crate) struct Entries<I: Identity, V> {
    table: HashTable<Entry<I::Key, V>>,
    tickets: u32,
    pub(crate) done: usize,
}

impl<I: Identity, V> Entries<I, V> {
    #[inline]
    pub(crate) fn new() -> Self {
        Entries { table: HashTable::new(), tickets: 1, done: 0 }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.table.len()
    }

    #[inline(always)]
    pub(crate) fn value_of(&self, tag: u32, key: &I::Key) -> Option<&V> {
        self.table.find(spread(tag), |entry| I::same(&entry.key, key))?.value()
    }

    /// Marks `key` as running, unless it has a value.
    #[inline(always)]
    pub(crate) fn start(&mut self, tag: u32, key: &I::Key) -> Started<V>
    where
        V: Clone,
    {
        if self.table.len() == self.table.capacity() && self.enlarge().is_none() {
            return Started::NoMemory;
        }
        match self.table.entry(spread(tag), |entry| I::same(&entry.key, key), Entry::hash) {
            Found::Occupied(found) => match &found.get().progress {
                &Progress::Running { tag, ticket } => Started::Again(Run::new(tag, ticket)),
                Progress::Done { value, .. } => Started::Done(value.clone()),
            },
            Found::Vacant(place) => {
                self.tickets = self.tickets.wrapping_add(2);
                let ticket = self.tickets;
                place.insert(Entry { key: I::copy(key), progress: Progress::Running { tag, ticket } });
                Started::Afresh(Run::new(tag, ticket))
            }
        }
    }

    /// Returns the value if another run of the state has ended first.
    #[inline(always)]
    pub(crate) fn finish(&mut self, run: Run, value: V) -> Option<V> {
        let Some(entry) = self.table.find_mut(spread(run.tag()), |entry| entry.is_of(run)) else {
            return Some(value);
        };
        entry.progress = Progress::Done { tag: run.tag(), value };
        self.done += 1;
        None
    }

    /// Forgets a state whose body has unwound, and returns its key.
    pub(crate) fn release(&mut self, run: Run) -> Option<I::Key> {
        Some(self.table.find_entry(spread(run.tag()), |entry| entry.is_of(run)).ok()?.remove().0.key)
    }

    #[cold]
    fn enlarge(&mut self) -> Option<()> {
        let mut larger = HashTable::new();
        larger.try_reserve((2 * self.len()).max(FIRST_CAPACITY), Entry::hash).ok()?;
        let mut entries = take(&mut self.table).into_iter();
        if let Some(first) = entries.next() {
            let (bytes, placed) = (
                larger.num_buckets() * size_of_val(&first),
                larger.insert_unique(first.hash(), first, Entry::hash),
            );
            // The buckets lie in falling order. Were that to change, only the advice would be lost.
            let end = std::ptr::from_ref(placed.get()) as usize
                + (placed.bucket_index() + 1) * size_of::<Entry<I::Key, V>>();
            use_huge_pages(end.saturating_sub(bytes), larger.allocation_size());
        }
        entries.for_each(|entry| _ = larger.insert_unique(entry.hash(), entry, Entry::hash));
        self.table = larger;
        Some(())
    }

    /// The key of a running state, by a search of them all.
    pub(crate) fn key_with(&self, ticket: u32) -> Option<&I::Key> {
        let is_it = |entry: &&Entry<_, _>| matches!(entry.progress, Progress::Running { ticket: own, .. } if own == ticket);
        self.table.iter().find(is_it).map(|entry| &entry.key)
    }

    /// Each key, with whether it has a value.
    #[inline]
    pub(crate) fn keys(&self) -> impl Iterator<Item = (&I::Key, bool)> {
        self.table.iter().map(|entry| (&entry.key, entry.value().is_some()))
    }

    /// Gives `receive` the entries that have a `place` elsewhere: that, and the value if there is one.
    pub(crate) fn hand_over(
        &mut self,
        place: impl Fn(&I::Key) -> Option<usize>,
        receive: impl Fn(usize, Option<V>),
    ) {
        let mut staying = Vec::new();
        for entry in take(&mut self.table) {
            match (place(&entry.key), entry) {
                (None, entry) => staying.push(entry),
                (Some(at), Entry { progress: Progress::Running { .. }, .. }) => receive(at, None),
                (Some(at), Entry { progress: Progress::Done { value, .. }, .. }) => {
                    self.done -= 1;
                    receive(at, Some(value));
                }
            }
        }
        self.table.reserve(staying.len(), Entry::hash);
        for entry in staying {
            self.table.insert_unique(entry.hash(), entry, Entry::hash);
        }
    }

    /// A list goes on to drop the rest if one of them panics.
    pub(crate) fn take_all(&mut self) -> Vec<impl Sized + use<I, V>> {
        take(&mut self.table).into_iter().collect()
    }

    pub(crate) fn bytes_held(&self) -> usize {
        self.table.allocation_size()
    }
}
