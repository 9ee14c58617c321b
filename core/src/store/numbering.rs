//! Numbers for keys, in the order in which they are first asked for.

use hashbrown::HashTable;

use crate::key::identity::Identity;
use crate::key::mixer::spread;

pub(crate) struct Numbering<I: Identity> {
    pub(crate) keys: Vec<I::Key>,
    /// Each key's tag and number.
    index: HashTable<(u32, usize)>,
}

impl<I: Identity> Numbering<I> {
    #[inline]
    pub(crate) fn new() -> Self {
        Numbering { keys: Vec::new(), index: HashTable::new() }
    }

    #[inline]
    pub(crate) fn number_of(&mut self, key: &I::Key) -> usize {
        let (Numbering { keys, index }, tag) = (self, I::tag(key));
        let found = index.entry(spread(tag), |at| I::same(&keys[at.1], key), |at| spread(at.0));
        let new = || {
            keys.push(I::copy(key));
            (tag, keys.len() - 1)
        };
        found.or_insert_with(new).get().1
    }
}
