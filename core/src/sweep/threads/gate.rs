//! Lends work to whichever of the pool's threads come while it lasts.
//!
//! A scope of rayon's waits for each job that it has spawned, even one that cannot start as the pool
//! is busy or blocked. Here a job owns nothing but the gate, and finds that closed if it comes late.
#![allow(unsafe_code)]

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[cfg(feature = "parallel")]
use rayon::spawn;

#[derive(Default)]
pub(super) struct Gate(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    emptied: Condvar,
}

#[derive(Default)]
struct State {
    /// Set while the gate is open. It is not really `'static`, and only a thread that counts as `inside` may use it.
    work: Option<&'static (dyn Fn() + Sync)>,
    inside: usize,
    /// The jobs that have not started. They serve the next work, so a busy pool gets no more.
    queued: usize,
    panic: Option<Box<dyn Any + Send>>,
}

impl Gate {
    /// Runs `lead` here, and meanwhile `help` on up to `helpers` other threads. Waits only for those that have begun.
    pub(super) fn alongside(
        &mut self,
        helpers: usize,
        help: &(dyn Fn() + Sync),
        lead: impl FnOnce(),
    ) {
        // SAFETY: before this function ends, in any way, `closing` takes the reference back and waits for all its users.
        let help =
            unsafe { std::mem::transmute::<&(dyn Fn() + Sync), &'static (dyn Fn() + Sync)>(help) };
        let closing = Closing(&self.0);
        let missing = {
            let mut state = locked(&self.0.state);
            let missing = helpers.saturating_sub(state.queued);
            (state.work, state.queued) = (Some(help), state.queued + missing);
            missing
        };
        for shared in std::iter::repeat_n(Arc::clone(&self.0), missing) {
            spawn(move || shared.visit());
        }
        lead();
        drop(closing);
        // A helper that was woken on this very core would else sit out a whole time slice. The
        // shortest sleep parts the two, and a pool that stays busy costs only one.
        if missing > 0 && locked(&self.0.state).queued > 0 {
            std::thread::sleep(Duration::from_micros(1));
        }
        let panic = locked(&self.0.state).panic.take();
        if let Some(payload) = panic {
            resume_unwind(payload);
        }
    }
}

impl Shared {
    fn visit(&self) {
        let mut state = locked(&self.state);
        state.queued -= 1;
        let Some(work) = state.work else { return };
        state.inside += 1;
        drop(state);
        let mut panic = catch_unwind(AssertUnwindSafe(work)).err();
        let mut state = locked(&self.state);
        state.panic = state.panic.take().or_else(|| panic.take());
        state.inside -= 1;
        drop(state);
        self.emptied.notify_one();
    }
}

struct Closing<'a>(&'a Shared);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        let mut state = locked(&self.0.state);
        state.work = None;
        while state.inside > 0 {
            state = self.0.emptied.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

/// No user code runs under these locks, so poison means nothing.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Without the feature it keeps an expansion well typed, so that its only error is the real one.
#[cfg(not(feature = "parallel"))]
fn spawn(_: impl FnOnce()) {}
