//! Where a thread holds the tables of each `Kept`. They are found by its *stamp*, a number that is never given twice.
//!
//! Tables are dropped only while nothing here is borrowed, since a result may own a `Kept` or call a function.
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::mem::take;
use std::rc::Rc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::hash::Map;

#[cfg(target_has_atomic = "64")]
type Number = u64;
#[cfg(target_has_atomic = "64")]
type AtomicNumber = std::sync::atomic::AtomicU64;
#[cfg(not(target_has_atomic = "64"))]
type Number = usize;
#[cfg(not(target_has_atomic = "64"))]
type AtomicNumber = AtomicUsize;

/// The stamps that other threads have retired, and for which a thread still has tables.
type Inbox = Mutex<Vec<Number>>;

/// Counts the notices to all inboxes, so that a call need not lock its own.
static NOTICES: AtomicUsize = AtomicUsize::new(0);

fn locked<T>(lock: &Mutex<T>) -> MutexGuard<'_, T> {
    lock.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One thread's tables for one stamp.
pub struct Shelf {
    number: Number,
    tables: RefCell<Vec<(TypeId, Rc<dyn Any>)>>,
}

impl Shelf {
    /// The table of the function `id`, which `make` gives if there is none.
    #[inline(always)]
    pub(crate) fn table<T: 'static>(&self, id: TypeId, make: impl FnOnce() -> T) -> Rc<T> {
        let found =
            self.tables.borrow().iter().find(|each| each.0 == id).map(|each| each.1.clone());
        found.and_then(|table| table.downcast().ok()).unwrap_or_else(|| self.add(id, make))
    }

    #[cold]
    #[inline(never)]
    fn add<T: 'static>(&self, id: TypeId, make: impl FnOnce() -> T) -> Rc<T> {
        let table = Rc::new(make());
        self.tables.borrow_mut().push((id, table.clone()));
        table
    }
}

#[derive(Default)]
struct Shelves {
    latest: Cell<Option<Rc<Shelf>>>,
    notices_seen: Cell<usize>,
    all: RefCell<Map<Number, Rc<Shelf>>>,
    inbox: Arc<Inbox>,
}

thread_local!(static SHELVES: Shelves = Shelves::default());

impl Shelves {
    fn remove(&self, number: Number) {
        let removed = self.all.borrow_mut().remove(&number);
        drop((self.latest.take(), removed));
    }
}

/// Drops this thread's shelves, except those in the middle of a solve.
pub(crate) fn clear_shelves() {
    let _idle: Result<Map<_, _>, _> = SHELVES.try_with(|shelves| {
        shelves.latest.take();
        let (busy, idle) =
            shelves.all.take().into_iter().partition(|(_, shelf)| Rc::strong_count(shelf) > 1);
        shelves.all.replace(busy);
        idle
    });
}

#[derive(Default)]
pub(crate) struct Stamp {
    /// Zero while no thread has a shelf for it. It changes only while `holders` is locked.
    number: AtomicNumber,
    holders: Mutex<Vec<Weak<Inbox>>>,
}

impl Stamp {
    pub(crate) const fn blank() -> Self {
        Stamp { number: AtomicNumber::new(0), holders: Mutex::new(Vec::new()) }
    }

    #[inline(always)]
    pub(crate) fn shelf(&self) -> Rc<Shelf> {
        let latest = SHELVES.try_with(|shelves| {
            let latest = shelves.latest.take()?;
            let is_it = latest.number == self.number.load(SeqCst)
                && shelves.notices_seen.get() == NOTICES.load(SeqCst);
            let found = is_it.then(|| latest.clone());
            std::mem::forget(shelves.latest.replace(Some(latest)));
            found
        });
        latest.ok().flatten().unwrap_or_else(|| self.find_shelf())
    }

    #[inline(never)]
    fn find_shelf(&self) -> Rc<Shelf> {
        let found = SHELVES.try_with(|shelves| {
            let notices = NOTICES.load(SeqCst);
            if shelves.notices_seen.replace(notices) != notices {
                let retired = take(&mut *locked(&shelves.inbox));
                for number in retired {
                    shelves.remove(number);
                }
            }
            let held = shelves.all.borrow().get(&self.number.load(SeqCst)).cloned();
            let found = held.unwrap_or_else(|| {
                let new = Rc::new(Shelf {
                    number: self.held_by(&shelves.inbox),
                    tables: RefCell::default(),
                });
                shelves.all.borrow_mut().insert(new.number, new.clone());
                new
            });
            shelves.latest.set(Some(found.clone()));
            found
        });
        // While the thread's locals are being destroyed, a shelf serves one call.
        found.unwrap_or_else(|_| Rc::new(Shelf { number: 0, tables: RefCell::default() }))
    }

    /// Its number, of whose end `inbox` will hear.
    fn held_by(&self, inbox: &Arc<Inbox>) -> Number {
        static NEXT: AtomicNumber = AtomicNumber::new(1);
        let mut holders = locked(&self.holders);
        holders.retain(|other| other.strong_count() > 0 && other.as_ptr() != Arc::as_ptr(inbox));
        holders.push(Arc::downgrade(inbox));
        if self.number.load(SeqCst) == 0 {
            let next = NEXT.fetch_update(SeqCst, SeqCst, |next| next.checked_add(1));
            self.number.store(next.expect("a stamp that was never used"), SeqCst);
        }
        self.number.load(SeqCst)
    }

    #[inline]
    pub(crate) fn retire(&self) {
        if self.number.load(SeqCst) != 0 {
            self.tell_holders();
        }
    }

    #[cold]
    fn tell_holders(&self) {
        let own = SHELVES.try_with(|shelves| Arc::as_ptr(&shelves.inbox));
        let mut holders = locked(&self.holders);
        let number = self.number.swap(0, SeqCst);
        for inbox in holders
            .drain(..)
            .filter(|other| Ok(other.as_ptr()) != own)
            .filter_map(|other| other.upgrade())
        {
            locked(&inbox).push(number);
            NOTICES.fetch_add(1, SeqCst);
        }
        drop(holders);
        let _gone = SHELVES.try_with(|shelves| shelves.remove(number));
    }
}

impl Drop for Stamp {
    #[inline]
    fn drop(&mut self) {
        self.retire();
    }
}
