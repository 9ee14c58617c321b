//! The tables of functions with `keep`: one per thread and instantiation.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use crate::hash::Map;
use crate::shelves::{Shelf, clear_shelves};
use crate::table::Table;

type Tables = Map<TypeId, Rc<dyn Any>>;

thread_local! {
    static KEPT: RefCell<Tables> = RefCell::default();
}

/// This thread's table for the function that wrote `make`. A `static` would be shared by all
/// instantiations of a generic function, but a closure's type differs in each.
/// Beside the table lies what it keeps of a sweep.
#[inline]
pub fn kept<T: Table + 'static, B: 'static, F: FnOnce() -> (T, B) + 'static>(
    make: F,
) -> Rc<(T, B)> {
    let id = TypeId::of::<F>();
    let found = KEPT.try_with(|kept| kept.borrow().get(&id).cloned());
    match found.ok().flatten().and_then(|table| table.downcast::<(T, B)>().ok()) {
        // A key's or a result's own code is calling, in the middle of a lookup.
        Some(kept) if kept.0.is_busy() => Rc::new(make()),
        Some(kept) => kept,
        None => {
            let kept = Rc::new(make());
            // While the thread's locals are being destroyed, the table serves this call alone.
            let _replaced = KEPT.try_with(|all| all.borrow_mut().insert(id, kept.clone()));
            kept
        }
    }
}

/// [`kept`] on the shelf of a `Kept`, for the function that the type `N` stands for. That may borrow, as the table does not.
#[inline(always)]
#[allow(unsafe_code)]
pub fn kept_in<N, T: Table + 'static, B: 'static>(
    shelf: Shelf,
    _: N,
    make: impl Fn() -> (T, B),
) -> Rc<(T, B)> {
    // SAFETY: the id is that of the table's type, among others.
    let kept = unsafe { shelf.table(typeid::of::<(N, T, B)>(), &make) };
    if kept.0.is_busy() { apart(make) } else { kept }
}

#[cold]
fn apart<T>(make: impl Fn() -> T) -> Rc<T> {
    Rc::new(make())
}

/// Empties this thread's tables of functions with `keep`, those of each [`Kept`](crate::Kept) too, except those in the middle of a solve.
///
/// It frees their memory; answers stay the same.
///
/// ```
/// use memo_dp::memo_dp;
///
/// #[memo_dp(keep)]
/// fn choose(n: u32, k: u32) -> u64 {
///     if k == 0 || k == n { 1 } else { choose(n - 1, k - 1) + choose(n - 1, k) }
/// }
///
/// assert_eq!(choose(60, 30), 118_264_581_564_861_424);
/// memo_dp::clear();
/// ```
pub fn clear() {
    // Dropped after the borrow ends, since a value's destructor may call a kept function.
    let _idle: Result<Tables, _> = KEPT.try_with(|kept| {
        let (busy, idle) =
            kept.take().into_iter().partition(|(_, table)| Rc::strong_count(table) > 1);
        kept.replace(busy);
        idle
    });
    clear_shelves();
}
