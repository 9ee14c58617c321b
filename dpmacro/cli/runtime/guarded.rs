//! Top-down, for a function that may have a guard as in `guards.rs`.

use std::hash::BuildHasher;

use crate::failure::fail;
use crate::guards::{run_again, run_first};
use crate::shape::Shape;
use crate::stack::{check_stack, on_large_stack};
use crate::table::{Recur, Table};
use crate::vacancy::{Vacancy, begin};

pub fn solve_guarded<S: Shape, V: Clone>(table: &Table<S, V>, key: S::Key, body: impl Fn(&Recur<S, V>, S::Key) -> V) -> V {
	fn miss<S: Shape, V: Clone>(table: &Table<S, V>, key: S::Key, body: &impl Fn(&Recur<S, V>, S::Key) -> V) -> V {
		call_guarded(table, key, |key| body(&Recur(table, &|key| miss(table, key, body)), key))
	}
	table.find(&key).unwrap_or_else(|| on_large_stack(table.max_stack, || miss(table, key, &body)))
}

pub fn call_guarded<S: Shape, V: Clone>(table: &Table<S, V>, key: S::Key, body: impl FnOnce(S::Key) -> V) -> V {
	table.find(&key).unwrap_or_else(|| {
		check_stack(table.name);
		let (state, body) = (|| (table as *const _ as usize, table.spill.borrow().hasher().hash_one(&key)), || body(key.clone()));
		if !begin(table, &key) {
			return run_again(state(), body)
				.unwrap_or_else(|| fail(format!("cycle in {}: {1} -> ... -> {1}; see fixpoint or on_cycle", table.name, (table.show)(&key))));
		}
		let mut vacancy = Vacancy(table, Some(key.clone()), None);
		let (value, may_store) = run_first(state, body);
		vacancy.2 = may_store.then(|| value.clone());
		value
	})
}
