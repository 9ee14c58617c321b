//! A function may end its own cycles, by a *guard* in something that it ignores: a set of the states on its path. So a call that
//! meets its state running runs the body once more. What such a run returns depends on the path to it, and so does every
//! result on the cycle, or inside that run: none of those is stored. Bundles hold this file too.

use std::cell::{Cell, RefCell};

/// Plain recursion would seldom have the stack for more runs in each other, so then there is no guard.
const MOST_NESTED: usize = 100_000;

/// A table's address, and the hash of a key.
pub(crate) type Guarded = (usize, u64);

thread_local! {
    /// The running states that calls have met, and their number.
    static MET: RefCell<Vec<Guarded>> = const { RefCell::new(Vec::new()) };
    static MET_LEN: Cell<usize> = const { Cell::new(0) };
    static NESTED: Cell<usize> = const { Cell::new(0) };
}

#[cold]
fn edit_met(edit: impl FnOnce(&mut Vec<Guarded>)) {
    let _ = MET.try_with(|met| {
        edit(&mut met.borrow_mut());
        MET_LEN.set(met.borrow().len());
    });
}

/// Runs a state that is running already, unless that has no end.
pub(crate) fn run_again<V>(state: Guarded, body: impl FnOnce() -> V) -> Option<V> {
    struct Nested(usize);
    impl Drop for Nested {
        fn drop(&mut self) {
            NESTED.set(self.0);
        }
    }
    edit_met(|met| met.push(state));
    let outer = Nested(NESTED.replace(NESTED.get() + 1));
    (outer.0 < MOST_NESTED).then(body)
}

/// Runs a new `state`, and tells whether its result may be stored.
#[inline(always)]
pub(crate) fn run_first<V>(state: impl Fn() -> Guarded, body: impl FnOnce() -> V) -> (V, bool) {
    struct Running<F: Fn() -> Guarded>(usize, F);
    impl<F: Fn() -> Guarded> Drop for Running<F> {
        #[inline(always)]
        fn drop(&mut self) {
            if MET_LEN.get() > self.0 {
                let (mark, own) = (self.0, self.1());
                edit_met(|met| {
                    let mut later = met.split_off(mark);
                    later.sort_unstable();
                    later.dedup();
                    met.extend(later.into_iter().filter(|&other| other != own));
                });
            }
        }
    }
    let running = Running(MET_LEN.get(), state);
    (body(), MET_LEN.get() == running.0 && NESTED.get() == 0)
}
