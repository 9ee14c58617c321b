//! Hash storage. The entries lie in the table itself, as an index beside them would cost a cache miss.
//!
//! Running states lie apart. A mark in each entry would make a large table of numbers half as
//! large again, and nearly as much slower.

use std::mem::{replace, take};

use hashbrown::HashTable;

use super::running::{Run, Running};
use crate::key::identity::Identity;
use crate::key::mixer::spread;
use crate::pages::{prefetch, use_huge_pages};

/// Most small solves allocate once. A function without keys, as on each node of a tree, needs only one.
const FIRST_CAPACITY: usize = 28;
/// Up to this many entries a table fits the caches, and grows fourfold.
const SMALL: usize = 1 << 12;

/// What an entry keeps of its key's [tag](Identity::tag), to spare a growing table the hashing.
pub trait KeptTag: Copy {
    fn keep(tag: u32) -> Self;
    fn or_else(self, compute: impl FnOnce() -> u32) -> u32;
}

impl KeptTag for u32 {
    #[inline(always)]
    fn keep(tag: u32) -> u32 {
        tag
    }

    #[inline(always)]
    fn or_else(self, _: impl FnOnce() -> u32) -> u32 {
        self
    }
}

/// For keys of integers.
impl KeptTag for () {
    #[inline(always)]
    fn keep(_: u32) {}

    #[inline(always)]
    fn or_else(self, compute: impl FnOnce() -> u32) -> u32 {
        compute()
    }
}

pub(crate) enum Started<V> {
    Afresh(Run),
    /// It was running already.
    Again(Run),
    Done(V),
    NoMemory,
}

/// A key is never both running and done.
pub(crate) struct Entries<I: Identity, V, T> {
    done: HashTable<(I::Key, V, T)>,
    running: Running<I>,
    /// Where the buckets of `done` end; they lie in falling order. Were that to change, only time would be lost.
    buckets_end: usize,
}

impl<I: Identity, V, T: KeptTag> Entries<I, V, T> {
    #[inline]
    pub(crate) fn new() -> Self {
        Entries { done: HashTable::new(), running: Running::new(), buckets_end: 0 }
    }

    #[inline(always)]
    fn hash_of((key, _, tag): &(I::Key, V, T)) -> u64 {
        spread(tag.or_else(|| I::tag(key)))
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.done.len() + self.running.len()
    }

    pub(crate) fn done(&self) -> usize {
        self.done.len()
    }

    #[inline(always)]
    pub(crate) fn value_of(&self, tag: u32, key: &I::Key) -> Option<&V> {
        if self.done.len() > SMALL {
            // The entry then arrives with its control byte, and not after it; or its place is ready for the result.
            let bucket = tag as usize & (self.done.num_buckets() - 1);
            prefetch(self.buckets_end.wrapping_sub((bucket + 1) * size_of::<(I::Key, V, T)>()));
        }
        self.done.find(spread(tag), |entry| I::same(&entry.0, key)).map(|entry| &entry.1)
    }

    /// Marks `key` as running, unless it has a value.
    #[inline(always)]
    pub(crate) fn start(&mut self, tag: u32, key: &I::Key) -> Started<V>
    where
        V: Clone,
    {
        if let Some(value) = self.value_of(tag, key) {
            return Started::Done(value.clone());
        }
        match self.running.start(tag, key) {
            Some((run, true)) => Started::Afresh(run),
            Some((run, false)) => Started::Again(run),
            None => Started::NoMemory,
        }
    }

    /// Whether one more state can be finished.
    #[inline(always)]
    pub(crate) fn make_room(&mut self) -> bool {
        self.done.len() < self.done.capacity() || self.enlarge().is_some()
    }

    /// hashbrown's own way gives no chance of advice before the new table is filled.
    #[cold]
    fn enlarge(&mut self) -> Option<()> {
        let (mut larger, len) = (HashTable::new(), self.done.len());
        let capacity = if len <= SMALL { 4 * len } else { 2 * len };
        larger
            .try_reserve(
                capacity.max(if size_of::<I::Key>() == 0 { 1 } else { FIRST_CAPACITY }),
                Self::hash_of,
            )
            .ok()?;
        let entries = replace(&mut self.done, larger).into_iter();
        self.fill_with(entries);
        Some(())
    }

    /// `done` must be empty, and have room for them.
    fn fill_with(&mut self, mut entries: impl Iterator<Item = (I::Key, V, T)>) {
        let (done, size) = (&mut self.done, size_of::<(I::Key, V, T)>());
        if let Some(first) = entries.next() {
            let placed = done.insert_unique(Self::hash_of(&first), first, Self::hash_of);
            self.buckets_end =
                std::ptr::from_ref(placed.get()).addr() + (placed.bucket_index() + 1) * size;
            let start = self.buckets_end.saturating_sub(done.num_buckets() * size);
            use_huge_pages(start, done.allocation_size());
        }
        entries
            .for_each(|entry| _ = done.insert_unique(Self::hash_of(&entry), entry, Self::hash_of));
    }

    /// Returns the value if another run of the state has ended first. A `copy` of the key that is in
    /// registers is quicker to store than the one that was just written.
    #[inline(always)]
    pub(crate) fn finish(&mut self, run: Run, copy: Option<I::Key>, value: V) -> Option<V> {
        let Some((tag, key)) = self.running.end(run) else { return Some(value) };
        self.done.insert_unique(
            spread(tag),
            (copy.unwrap_or(key), value, T::keep(tag)),
            Self::hash_of,
        );
        None
    }

    /// Forgets a running state, and returns its key.
    pub(crate) fn release(&mut self, run: Run) -> Option<I::Key> {
        Some(self.running.end(run)?.1)
    }

    pub(crate) fn running_key(&self, place: usize) -> Option<&I::Key> {
        self.running.key_at(place)
    }

    #[inline]
    pub(crate) fn done_keys(&self) -> impl ExactSizeIterator<Item = &I::Key> {
        self.done.iter().map(|entry| &entry.0)
    }

    /// At most so many, of which the running have their share.
    #[inline]
    pub(crate) fn some_keys(&self, most: usize) -> impl Iterator<Item = &I::Key> {
        let most = most.min(self.len());
        let running = self.running.len().div_ceil((self.len() / most.max(1)).max(1)).min(most);
        self.running.some_keys(running).chain(self.done_keys().take(most - running))
    }

    /// Gives `receive` the states that have a `place` elsewhere: that, and the value if there is one.
    pub(crate) fn hand_over(
        &mut self,
        place: impl Fn(&I::Key) -> Option<usize>,
        receive: impl Fn(usize, Option<V>),
    ) {
        self.running.hand_over(|key| place(key).map(|at| receive(at, None)).is_some());
        let mut staying = Vec::new();
        for entry in take(&mut self.done) {
            match place(&entry.0) {
                Some(at) => receive(at, Some(entry.1)),
                None => staying.push(entry),
            }
        }
        self.done.reserve(staying.len(), Self::hash_of);
        self.fill_with(staying.into_iter());
    }

    pub(crate) fn bytes_held(&self) -> usize {
        self.done.allocation_size() + self.running.bytes_held()
    }
}
