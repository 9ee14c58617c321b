//! The tables of functions with `keep = PLACE`.

use std::any::TypeId;
use std::marker::PhantomData;
use std::mem::transmute;
use std::rc::Rc;

use crate::shelves::Shelf;

trait Named {
	fn type_name(&self) -> TypeId
	where
		Self: 'static;
}

impl<T> Named for PhantomData<T> {
	fn type_name(&self) -> TypeId
	where
		Self: 'static,
	{
		TypeId::of::<T>()
	}
}

/// The tables on `shelf` of the function that the type `N` stands for. That may borrow, as the tables do not.
pub fn kept_in<N, T: 'static>(shelf: Shelf, _: N, make: impl FnOnce() -> T) -> Rc<T> {
	// SAFETY: it holds nothing, and lifetimes have no part in a `TypeId`. That tells the type of the tables, among others.
	unsafe { shelf.table(transmute::<&dyn Named, &(dyn Named + 'static)>(&PhantomData::<(N, T)>).type_name(), make) }
}
