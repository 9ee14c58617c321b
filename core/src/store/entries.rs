//! Hash storage: entries in order of first call, and a small index from hashes to them.
//!
//! An entry never moves to another place in the list, so a finished call stores its result
//! without a second lookup, and growing the index neither moves nor hashes a key.

#[cfg(bundled)]
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::mem::size_of;

#[cfg(not(bundled))]
use hashbrown::HashMap;

use crate::key::identity::Identity;
use crate::key::mixer::{Mixer, TagHasher};

/// Odd, so that it reaches every tag, and large, so that it leaves a block of taken ones.
const NEXT_TAG: u32 = 0x9e37_79b9;

pub(crate) enum Progress<V> {
    /// Not started, or left by unwinding.
    Vacant,
    Running,
    Done(V),
}

pub(crate) struct Entries<I: Identity, V> {
    /// From a tag to a place in `list`. A key's tag is its hash, or the next free one after it.
    index: HashMap<u32, u32, BuildHasherDefault<TagHasher>>,
    pub(crate) list: Vec<(I::Key, Progress<V>)>,
    pub(crate) done: usize,
}

impl<I: Identity, V> Entries<I, V> {
    #[inline]
    pub(crate) fn new() -> Self {
        Entries { index: HashMap::default(), list: Vec::new(), done: 0 }
    }

    /// The first tag to try for `key`.
    #[inline]
    pub(crate) fn tag(key: &I::Key) -> u32 {
        let mut state = Mixer::default();
        I::mix(key, &mut state);
        (state.finish() & 0xffff_ffff) as u32
    }

    /// The place of `key` and its tag, or the free tag that it would take.
    #[inline]
    pub(crate) fn search(&self, mut tag: u32, key: &I::Key) -> (Option<usize>, u32) {
        while let Some(&at) = self.index.get(&tag) {
            if I::same(&self.list[at as usize].0, key) {
                return (Some(at as usize), tag);
            }
            tag = tag.wrapping_add(NEXT_TAG);
        }
        (None, tag)
    }

    /// The place of `key`, added if it is new; `None` if there is no memory for it.
    #[inline]
    pub(crate) fn place(&mut self, mut tag: u32, key: &I::Key) -> Option<usize> {
        let at = self.list.len();
        if at == self.list.capacity() {
            self.enlarge()?;
        }
        let (number, copy) = (i32::try_from(at).ok()?.unsigned_abs(), I::copy(key));
        // The tag comes from a search, so it is nearly always free, and one probe does.
        while let Some(taken) = self.index.insert(tag, number) {
            self.index.insert(tag, taken);
            if I::same(&self.list[taken as usize].0, key) {
                return Some(taken as usize);
            }
            tag = tag.wrapping_add(NEXT_TAG);
        }
        self.list.push((copy, Progress::Vacant));
        Some(at)
    }

    /// The index is kept at most about half full: neighbouring keys take runs of buckets, and
    /// probes through a crowded map of those are long.
    #[cold]
    fn enlarge(&mut self) -> Option<()> {
        let len = self.list.len();
        self.index.try_reserve((2 * len).max(56)).ok()?;
        self.list.try_reserve_exact(self.index.capacity() / 8 * 5 - len).ok()
    }

    pub(crate) fn bytes_held(&self) -> usize {
        self.list.capacity() * size_of::<(I::Key, Progress<V>)>()
            + self.index.capacity() * 8 / 7 * (size_of::<(u32, u32)>() + 1)
    }
}
