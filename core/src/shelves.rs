//! Where a thread holds the tables of each `Kept`. They are found by its *stamp*, a number that is never given twice.
//!
//! Tables are dropped only while nothing here is borrowed, since a result may own a `Kept` or call a function.
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.
#![allow(unsafe_code)]

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::mem::take;
use std::rc::Rc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::hash::Map;
use crate::recent::{
    AtomicNumber, Number, forget_recent, has_recent_shelf, note_shelf, note_table, recent_table,
};

/// The stamps that other threads have retired, and for which a thread still has tables.
type Inbox = Mutex<Vec<Number>>;

/// Counts the notices to all inboxes, so that a call need not lock its own.
static NOTICES: AtomicUsize = AtomicUsize::new(0);

fn locked<T>(lock: &Mutex<T>) -> MutexGuard<'_, T> {
    lock.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stands for this thread's tables of one stamp, for as long as that is not retired.
#[derive(Clone, Copy)]
pub struct Shelf(Number);

type Tables = Vec<(TypeId, Rc<dyn Any>)>;

#[derive(Default)]
struct Shelves {
    all: RefCell<Map<Number, Tables>>,
    notices_seen: Cell<usize>,
    inbox: Arc<Inbox>,
}

thread_local!(static SHELVES: Shelves = Shelves::default());

impl Shelves {
    fn remove(&self, number: Number) {
        forget_recent();
        let _tables = self.all.borrow_mut().remove(&number);
    }
}

impl Drop for Shelves {
    fn drop(&mut self) {
        forget_recent();
    }
}

/// Drops this thread's shelves, except those in the middle of a solve.
pub(crate) fn clear_shelves() {
    let _idle: Result<Map<_, _>, _> = SHELVES.try_with(|shelves| {
        forget_recent();
        let is_busy =
            |shelf: &(_, Tables)| shelf.1.iter().any(|table| Rc::strong_count(&table.1) > 1);
        let (busy, idle) = shelves.all.take().into_iter().partition(is_busy);
        shelves.all.replace(busy);
        idle
    });
}

impl Shelf {
    /// The table of the function `id`, which `make` gives if there is none.
    ///
    /// # Safety
    /// One `id` must always come with one `T`.
    #[inline(always)]
    pub(crate) unsafe fn table<T: 'static>(self, id: TypeId, make: impl FnOnce() -> T) -> Rc<T> {
        // SAFETY: the caller vouches for it.
        unsafe { recent_table(self.0, id) }.unwrap_or_else(|| self.find_table(id, make))
    }

    /// A shelf that has gone in the middle of a solve takes no new table.
    #[inline(never)]
    fn find_table<T: 'static>(self, id: TypeId, make: impl FnOnce() -> T) -> Rc<T> {
        let with_tables = |work: &dyn Fn(&mut Tables) -> Option<Rc<dyn Any>>| {
            let found =
                SHELVES.try_with(|shelves| work(shelves.all.borrow_mut().get_mut(&self.0)?));
            let table = found.ok()??.downcast::<T>().ok()?;
            // SAFETY: a table leaves its shelf only after the recent ones are forgotten.
            unsafe { note_table(self.0, id, &table) };
            Some(table)
        };
        let find = |tables: &mut Tables| Some(tables.iter().find(|each| each.0 == id)?.1.clone());
        with_tables(&find).unwrap_or_else(|| {
            let new = Rc::new(make());
            let add = |tables: &mut Tables| {
                tables.push((id, new.clone()));
                find(tables)
            };
            with_tables(&add).unwrap_or(new)
        })
    }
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
    pub(crate) fn shelf(&self) -> Shelf {
        let number = self.number.load(SeqCst);
        if has_recent_shelf(number, NOTICES.load(SeqCst)) {
            Shelf(number)
        } else {
            self.find_shelf()
        }
    }

    #[inline(never)]
    fn find_shelf(&self) -> Shelf {
        let found = SHELVES.try_with(|shelves| {
            let notices = NOTICES.load(SeqCst);
            if shelves.notices_seen.replace(notices) != notices {
                let retired = take(&mut *locked(&shelves.inbox));
                for number in retired {
                    shelves.remove(number);
                }
            }
            let (mut all, mut number) = (shelves.all.borrow_mut(), self.number.load(SeqCst));
            if !all.contains_key(&number) {
                number = self.held_by(&shelves.inbox);
                all.entry(number).or_default();
            }
            note_shelf(number, notices);
            number
        });
        // While the thread's locals are being destroyed, a table serves one call.
        Shelf(found.unwrap_or(0))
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
