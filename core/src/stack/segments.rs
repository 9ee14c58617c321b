//! Stack segments, switched with corosensei.

use std::cell::{Cell, RefCell};

use corosensei::on_stack;
use corosensei::stack::{DefaultStack, Stack};

/// A thread keeps its first segment, so what that one touches stays resident, like any stack.
const FIRST_BYTES: usize = 8 << 20;
const LATER_BYTES: usize = 64 << 20;

thread_local! {
    static FIRST: Cell<Option<DefaultStack>> = const { Cell::new(None) };
    /// Segments that the running solve has left and may need again.
    static SPARE: RefCell<Vec<DefaultStack>> = const { RefCell::new(Vec::new()) };
}

/// Runs `work` on a segment with `margin` extra bytes, passing it the segment's lowest address.
/// Does not run it if there is no memory for a segment.
pub(super) fn with_segment(first: bool, margin: usize, work: &mut dyn FnMut(usize)) {
    // The pools are gone if this runs in the destructor of another thread-local.
    let pooled = if first {
        FIRST.try_with(Cell::take)
    } else {
        SPARE.try_with(|spare| spare.borrow_mut().pop())
    };
    let mut lease = Lease { first, segment: pooled.ok().flatten().or_else(|| map(first, margin)) };
    if let Some(segment) = &mut lease.segment {
        let bottom = segment.limit().get();
        on_stack(segment, || work(bottom));
    }
}

#[cold]
fn map(first: bool, margin: usize) -> Option<DefaultStack> {
    if first {
        return DefaultStack::new(FIRST_BYTES + margin).ok();
    }
    let segment = DefaultStack::new(LATER_BYTES + margin).ok()?;
    #[cfg(target_os = "linux")]
    use_huge_pages(&segment);
    Some(segment)
}

/// Deep recursion spends most of its time in page faults, and fills a segment without gaps.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn use_huge_pages(segment: &DefaultStack) {
    let (low, high) = (segment.limit().get(), segment.base().get());
    // SAFETY: the range is the segment's own mapping, and this advice changes no contents.
    unsafe { libc::madvise(low as *mut libc::c_void, high - low, libc::MADV_HUGEPAGE) };
}

/// Hands a segment back when dropped.
struct Lease {
    first: bool,
    segment: Option<DefaultStack>,
}

impl Drop for Lease {
    fn drop(&mut self) {
        let segment = self.segment.take();
        if self.first {
            let _ = FIRST.try_with(|first| first.set(segment));
            let _ = SPARE.try_with(|spare| spare.borrow_mut().clear());
        } else {
            let _ = SPARE.try_with(|spare| spare.borrow_mut().extend(segment));
        }
    }
}
