//! Hash storage: entries in order of first call, and a small index from hashes to them.
//!
//! An entry never moves to another place in the list, so a finished call stores its result
//! without a second lookup, and growing the index neither moves nor hashes a key. A general map as the
//! index has control bytes apart from its slots; that third cache miss a lookup makes it half as slow again.

use std::hash::Hasher;
use std::mem::size_of;

use crate::key::identity::Identity;
use crate::key::mixer::Mixer;
use crate::pages::will_fill;

/// A key's hash, and its place in the list plus one; zero in a free slot.
type Slot = [u32; 2];

pub(crate) enum Progress<V> {
    /// Not started, or left by unwinding.
    Vacant,
    Running,
    Done(V),
}

pub(crate) struct Entries<I: Identity, V> {
    /// Open addressing; its length is a power of two, and it is at most half full.
    index: Vec<Slot>,
    pub(crate) list: Vec<(I::Key, Progress<V>)>,
    pub(crate) done: usize,
}

impl<I: Identity, V> Entries<I, V> {
    #[inline]
    pub(crate) fn new() -> Self {
        Entries { index: Vec::new(), list: Vec::new(), done: 0 }
    }

    #[inline]
    pub(crate) fn tag(key: &I::Key) -> u32 {
        let mut state = Mixer::default();
        I::mix(key, &mut state);
        (state.finish() & 0xffff_ffff) as u32
    }

    /// The place of `key`, or else the free slot that it would take.
    #[inline]
    pub(crate) fn search(&self, tag: u32, key: &I::Key) -> Result<usize, usize> {
        probe(&self.index, tag, |at| I::same(&self.list[at].0, key))
    }

    /// The place of `key`, added if it is new; `None` if there is no memory for it.
    #[inline]
    pub(crate) fn place(&mut self, tag: u32, key: &I::Key) -> Option<usize> {
        if self.list.len() == self.index.len() / 2 {
            self.enlarge()?;
        }
        let (slot, at) = match self.search(tag, key) {
            Ok(at) => return Some(at),
            Err(slot) => (slot, self.list.len()),
        };
        let number = u32::try_from(at + 1).ok()?;
        self.list.push((I::copy(key), Progress::Vacant));
        self.index[slot] = [tag, number];
        Some(at)
    }

    #[cold]
    fn enlarge(&mut self) -> Option<()> {
        let (mut index, slots) = (Vec::new(), (2 * self.index.len()).max(128));
        index.try_reserve_exact(slots).ok()?;
        self.list.try_reserve_exact(slots / 2 - self.list.len()).ok()?;
        will_fill(&index);
        will_fill(&self.list);
        index.resize(slots, [0; 2]);
        for &[tag, number] in self.index.iter().filter(|slot| slot[1] != 0) {
            if let Err(slot) = probe(&index, tag, |_| false) {
                index[slot] = [tag, number];
            }
        }
        self.index = index;
        Some(())
    }

    pub(crate) fn bytes_held(&self) -> usize {
        self.list.capacity() * size_of::<(I::Key, Progress<V>)>()
            + self.index.len() * size_of::<Slot>()
    }
}

/// The place with `tag` that `is_it`, or else a free slot. The steps grow, as neighbouring keys take
/// runs of slots.
#[inline(always)]
fn probe(index: &[Slot], tag: u32, is_it: impl Fn(usize) -> bool) -> Result<usize, usize> {
    let (mut slot, mut hop) = (tag as usize, 0);
    loop {
        slot &= index.len().wrapping_sub(1);
        let Some(&[other, number @ (1..)]) = index.get(slot) else { return Err(slot) };
        if other == tag && is_it(number as usize - 1) {
            return Ok(number as usize - 1);
        }
        hop += 1;
        slot += hop;
    }
}
