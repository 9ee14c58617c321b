//! Stack segments, switched with corosensei.

use std::cell::{Cell, RefCell};

use corosensei::on_stack;
use corosensei::stack::{DefaultStack, Stack};

use super::room::Segment;
use crate::pages::use_huge_pages;

pub(super) const CAN_SWITCH: bool = true;

/// The segments that are not in use. One that is must outlast this thread's locals: `process::exit`
/// destroys those without leaving it.
struct Pool {
    first: Cell<Option<DefaultStack>>,
    later: RefCell<Vec<DefaultStack>>,
}

thread_local! {
    static POOL: Pool = const { Pool { first: Cell::new(None), later: RefCell::new(Vec::new()) } };
}

/// Runs `work` on a segment of at least `bytes`, passing it the segment's lowest address.
/// Does not run it if there is no memory for a segment.
#[inline(always)]
pub(super) fn with_segment(kind: Segment, bytes: usize, work: impl FnOnce(usize)) {
    // The pool is gone if this runs in the destructor of another thread-local.
    let pooled = POOL.try_with(|pool| match kind {
        Segment::First => pool.first.take(),
        Segment::Later => pool.later.borrow_mut().pop(),
        Segment::Single => None,
    });
    let fitting = pooled.ok().flatten().filter(|segment| bytes_of(segment) >= bytes);
    let mut lease = Lease(kind, fitting.or_else(|| map(kind, bytes)));
    if let Some(segment) = &mut lease.1 {
        let bottom = segment.limit().get();
        on_stack(segment, || work(bottom));
    }
}

#[inline(always)]
fn bytes_of(segment: &DefaultStack) -> usize {
    segment.base().get() - segment.limit().get()
}

#[cold]
fn map(kind: Segment, bytes: usize) -> Option<DefaultStack> {
    #[cfg(unix)]
    super::overflow::report_overflows();
    let segment = DefaultStack::new(bytes).ok()?;
    if kind == Segment::Later {
        // Deep recursion spends most of its time in page faults.
        use_huge_pages(segment.limit().get(), bytes_of(&segment));
    }
    Some(segment)
}

/// Hands a segment back when dropped.
struct Lease(Segment, Option<DefaultStack>);

impl Drop for Lease {
    #[inline(always)]
    fn drop(&mut self) {
        let _ = POOL.try_with(|pool| match self.0 {
            Segment::First => {
                pool.first.set(self.1.take());
                if !pool.later.borrow().is_empty() {
                    pool.later.take();
                }
            }
            Segment::Later => pool.later.borrow_mut().extend(self.1.take()),
            Segment::Single => {}
        });
    }
}
