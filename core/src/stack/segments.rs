//! Stack segments, switched with corosensei.

use std::cell::RefCell;

use corosensei::on_stack;
use corosensei::stack::{DefaultStack, Stack};

use super::gauge::RESERVE;
use crate::pages::use_huge_pages;

pub(super) const CAN_SWITCH: bool = true;

/// A thread keeps its first segment, so what that one touches stays resident, like any stack.
const FIRST_BYTES: usize = RESERVE;
const LATER_BYTES: usize = 64 << 20;

struct Pool {
    /// Borrowed while a solve runs on it.
    first: RefCell<Option<DefaultStack>>,
    /// Segments that the running solve has left and may need again.
    spare: RefCell<Vec<DefaultStack>>,
}

thread_local! {
    static POOL: Pool = const { Pool { first: RefCell::new(None), spare: RefCell::new(Vec::new()) } };
}

/// Runs `work` on a segment with `margin` extra bytes, passing it the segment's lowest address.
/// Does not run it if there is no memory for a segment.
#[inline]
pub(super) fn with_segment(first: bool, margin: usize, mut work: impl FnMut(usize)) {
    let on_first = |pool: &Pool| {
        let mut kept = pool.first.try_borrow_mut().ok()?;
        if kept.is_none() {
            *kept = map(true, margin);
        }
        let _spare = FreeSpare(&pool.spare);
        kept.as_mut().map(|segment| run_on(segment, &mut work))
    };
    // The pool is gone if this runs in the destructor of another thread-local.
    if !first || POOL.try_with(on_first).ok().flatten().is_none() {
        with_other_segment(first, margin, &mut work);
    }
}

#[inline(always)]
fn run_on(segment: &mut DefaultStack, work: impl FnOnce(usize)) {
    let bottom = segment.limit().get();
    on_stack(segment, || work(bottom));
}

#[cold]
fn with_other_segment(first: bool, margin: usize, work: &mut dyn FnMut(usize)) {
    let pooled = POOL.try_with(|pool| pool.spare.borrow_mut().pop());
    let mut lease = Lease(pooled.ok().flatten().or_else(|| map(first, margin)));
    if let Some(segment) = &mut lease.0 {
        run_on(segment, work);
    }
}

#[cold]
fn map(first: bool, margin: usize) -> Option<DefaultStack> {
    if first {
        return DefaultStack::new(FIRST_BYTES + margin).ok();
    }
    let segment = DefaultStack::new(LATER_BYTES + margin).ok()?;
    // Deep recursion spends most of its time in page faults.
    use_huge_pages(segment.limit().get(), segment.base().get() - segment.limit().get());
    Some(segment)
}

/// Hands a segment back when dropped.
struct Lease(Option<DefaultStack>);

impl Drop for Lease {
    fn drop(&mut self) {
        let _ = POOL.try_with(|pool| pool.spare.borrow_mut().extend(self.0.take()));
    }
}

/// Unmaps the spare segments when dropped.
struct FreeSpare<'a>(&'a RefCell<Vec<DefaultStack>>);

impl Drop for FreeSpare<'_> {
    #[inline]
    fn drop(&mut self) {
        if !self.0.borrow().is_empty() {
            self.0.take();
        }
    }
}
