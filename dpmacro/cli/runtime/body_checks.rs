//! Has rustc check what the macro cannot see of a body.

use std::cell::Cell;
use std::marker::PhantomData;

use crate::shape::Shape;
use crate::table::Table;

/// Returns `result`, whose type is thereby that of the table's results.
pub fn stored_in<S: Shape, V>(_: &Table<S, V>, result: V) -> V {
	result
}

/// Is made before a body's first statement, and dropped after its last. So it can borrow a parameter, but nothing
/// that the body binds.
pub struct Witness<'a>(PhantomData<Cell<&'a ()>>);

pub fn witness<'a>() -> Witness<'a> {
	Witness(PhantomData)
}

impl<'a> Witness<'a> {
	pub fn is_outlived_by<T>(&self, _: &'a T) {}
}

impl Drop for Witness<'_> {
	fn drop(&mut self) {}
}

/// Does not compile if a macro has bound `$name` anew.
#[macro_export]
macro_rules! __still_bound {
	($witness:ident, $name:ident) => {
		$witness.is_outlived_by(&$name);
		let _ = |$name: ()| $name;
	};
}
