//! What a learned array costs. The system maps only the pages that are written, so it is judged by those.

use std::cell::Cell;
use std::ops::Range;

use crate::stack::address_space;

const PAGE_BYTES: usize = 4096;

/// An array is made if it takes this many times the memory of hashing its states, and may fill up to the second.
const WHEN_MADE: usize = 3;
const AT_MOST: usize = 4;

/// How many times that allowance its addresses may span. Other systems count them all as used.
const SPARSEST: usize = if cfg!(all(unix, not(miri))) { 64 } else { 1 };
/// An allocator clears a block that is smaller than this by writing to it.
const LEAST_SPARSE_BYTES: usize = 256 << 10;

/// In bytes.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// A key and a value together.
    pub(super) entry: usize,
    pub(super) value: usize,
    pub(super) cell: usize,
}

impl Sizes {
    /// A page has 2 to this power of cells.
    #[inline(always)]
    pub(super) const fn page_bits(value: usize) -> u32 {
        PAGE_BYTES.ilog2().saturating_sub(value.next_power_of_two().ilog2())
    }

    /// With one for the states, if they lie apart.
    fn page(self) -> usize {
        self.value.max(PAGE_BYTES) + if self.cell > self.value { PAGE_BYTES } else { 0 }
    }

    /// What a hash map takes for so many `states`.
    fn hashed(self, states: usize) -> usize {
        (states + states / 7).next_power_of_two().saturating_mul(self.entry + 1)
    }

    /// Whether so many `states` pay for every page of so many `cells`.
    pub(super) fn is_dense(self, cells: usize, states: usize) -> bool {
        cells.saturating_mul(self.cell) <= self.hashed(states).saturating_mul(WHEN_MADE)
    }

    /// Whether they may pay for enough of those pages.
    pub(super) fn may_fit(self, cells: usize, states: usize) -> bool {
        let most = self.hashed(states).saturating_mul(WHEN_MADE * SPARSEST);
        let bytes = cells.saturating_mul(self.cell);
        self.is_dense(cells, states)
            || (LEAST_SPARSE_BYTES..=most).contains(&bytes) && bytes <= address_space() / 8
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Untouched,
    Open,
    /// There was no allowance for it, so its keys are in the hash table.
    Refused,
}

#[derive(Default)]
pub(super) struct Pages {
    each: Vec<Cell<Page>>,
    bits: u32,
    cells: usize,
    opened: Cell<usize>,
}

impl Pages {
    pub(super) fn untouched(cells: usize, sizes: Sizes) -> Self {
        let bits = Sizes::page_bits(sizes.value);
        let each = vec![Cell::new(Page::Untouched); cells.div_ceil(1 << bits)];
        Pages { each, bits, cells, opened: Cell::new(0) }
    }

    #[inline(always)]
    pub(super) fn is_open<V>(&self, cell: usize) -> bool {
        let page = self.each.get(cell >> const { Sizes::page_bits(size_of::<V>()) });
        page.is_some_and(|page| page.get() == Page::Open)
    }

    #[inline]
    pub(super) fn open(&self, cells: Range<usize>) {
        for page in &self.each[cells.start >> self.bits..=(cells.end - 1) >> self.bits] {
            self.opened
                .set(self.opened.get() + usize::from(page.replace(Page::Open) != Page::Open));
        }
    }

    /// Opens the page of `cell`, if it is new and so many `states` pay for it.
    #[cold]
    pub(super) fn admit(&self, cell: usize, states: usize, sizes: Sizes) {
        let page = &self.each[cell >> self.bits];
        if page.get() == Page::Untouched {
            if self.bytes(sizes) + sizes.page() <= sizes.hashed(states).saturating_mul(AT_MOST) {
                self.open(cell..cell + 1);
            } else {
                page.set(Page::Refused);
            }
        }
    }

    pub(super) fn opened(&self) -> usize {
        self.opened.get()
    }

    pub(super) fn is_paid_for(&self, states: usize, sizes: Sizes) -> bool {
        self.bytes(sizes) <= sizes.hashed(states).saturating_mul(WHEN_MADE)
    }

    pub(super) fn bytes(&self, sizes: Sizes) -> usize {
        self.opened.get().saturating_mul(sizes.page()).min(self.cells * sizes.cell)
    }

    /// The cells of each open page.
    pub(super) fn open_cells(&self) -> impl Iterator<Item = Range<usize>> {
        let open = (0..self.each.len()).filter(|&at| self.each[at].get() == Page::Open);
        open.map(|at| at << self.bits..self.cells.min((at + 1) << self.bits))
    }
}
