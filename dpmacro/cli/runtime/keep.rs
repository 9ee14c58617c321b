//! The tables of functions with `keep`: one per thread and instantiation.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use crate::hash::Map;

thread_local! {
	static KEPT: RefCell<Map<TypeId, Rc<dyn Any>>> = RefCell::default();
}

/// This thread's tables for the function that wrote `make`, whose type differs in each instantiation.
pub fn kept<T: 'static, F: FnOnce() -> T + 'static>(make: F) -> Rc<T> {
	let found = KEPT.try_with(|kept| kept.borrow().get(&TypeId::of::<F>()).cloned());
	found.ok().flatten().and_then(|tables| tables.downcast().ok()).unwrap_or_else(|| {
		let tables = Rc::new(make());
		// While the thread's locals are being destroyed, they serve this call alone.
		let _replaced = KEPT.try_with(|kept| kept.borrow_mut().insert(TypeId::of::<F>(), tables.clone()));
		tables
	})
}

/// Empties this thread's tables, except those in the middle of a solve.
pub fn clear_kept() {
	// They are dropped after the borrow ends, since a destructor may call a kept function.
	let _idle: Result<Map<_, _>, _> = KEPT.try_with(|kept| {
		let (busy, idle) = kept.take().into_iter().partition(|(_, tables)| Rc::strong_count(tables) > 1);
		kept.replace(busy);
		idle
	});
}
