//! Many growing lists of numbers in one allocation, as a `Vec` for each state would take longer than its body.

use std::convert::TryFrom;

use crate::pages::will_fill;

/// Where a list lies among the [`Lists`].
#[derive(Clone, Copy, Default)]
pub struct ListAt {
    pub start: u32,
    pub len: u32,
    capacity: u32,
}

#[derive(Default)]
pub struct Lists(Vec<u32>);

/// A place in a list, as a list holds it.
#[inline]
pub(super) fn numbered(place: usize) -> u32 {
    i32::try_from(place).expect("a cycle has too many calls") as u32
}

/// Makes room for so many `more` items.
#[inline(always)]
pub(super) fn enlarge<T>(items: &mut Vec<T>, more: usize) {
    #[cold]
    fn grow<T>(items: &mut Vec<T>, more: usize) {
        items.reserve(more.max(16));
        will_fill(items);
    }
    if items.capacity() - items.len() < more {
        grow(items, more);
    }
}

impl Lists {
    #[inline(always)]
    pub fn at(&self, place: usize) -> u32 {
        self.0[place]
    }

    #[inline(always)]
    pub fn items(&self, list: ListAt) -> &[u32] {
        &self.0[list.start as usize..][..list.len as usize]
    }

    #[inline]
    pub fn add(&mut self, items: &[u32]) -> ListAt {
        let (start, len) = (numbered(self.0.len()), numbered(items.len()));
        enlarge(&mut self.0, items.len());
        self.0.extend_from_slice(items);
        ListAt { start, len, capacity: len }
    }

    pub fn extend(&mut self, list: &mut ListAt, items: &[u32]) {
        let len = list.len + numbered(items.len());
        if len > list.capacity {
            self.relocate(list, len.max(2 * list.capacity));
        }
        self.0[list.start as usize..][list.len as usize..len as usize].copy_from_slice(items);
        list.len = len;
    }

    /// For a list that is a set. It grows only if it has few repeats, and to no less than `likely_len`.
    #[inline(always)]
    pub fn include(&mut self, list: &mut ListAt, item: u32, likely_len: u32, may_repeat: bool) {
        if list.len == list.capacity {
            if may_repeat {
                let mut items = self.items(*list).to_vec();
                items.sort_unstable();
                items.dedup();
                list.len = 0;
                self.extend(list, &items);
            }
            if 2 * list.len >= list.capacity {
                self.relocate(list, (2 * list.capacity).max(likely_len).max(1));
            }
        }
        self.0[(list.start + list.len) as usize] = item;
        list.len += 1;
    }

    #[inline]
    fn relocate(&mut self, list: &mut ListAt, capacity: u32) {
        let (old, start) = (list.start as usize, self.0.len());
        enlarge(&mut self.0, capacity as usize);
        self.0.extend_from_within(old..old + list.len as usize);
        self.0.resize(start + capacity as usize, 0);
        *list = ListAt { start: numbered(start), capacity, ..*list };
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn bytes(&self) -> usize {
        4 * self.0.capacity()
    }
}

#[cfg(test)]
mod tests {
    use super::{ListAt, Lists};

    #[test]
    fn lists_that_grow_by_turns_keep_their_items() {
        let (mut lists, mut each) = (Lists::default(), [ListAt::default(); 3]);
        for item in 0..300 {
            lists.extend(&mut each[item as usize % 3], &[item]);
        }
        for (first, list) in (0..).zip(each) {
            assert!(lists.items(list).iter().copied().eq((first..300).step_by(3)));
        }
    }

    #[test]
    fn a_set_does_not_grow_with_repeats() {
        let (mut lists, mut set) = (Lists::default(), ListAt::default());
        (0..10_000).for_each(|turn| lists.include(&mut set, turn % 5, 0, true));
        assert!(set.len <= 16 && (0..5).all(|item| lists.items(set).contains(&item)));
    }
}
