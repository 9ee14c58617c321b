//! The runtime's parts, driven as an expansion drives them. Whole bundles are tested with the command, and in `tests/`.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::discrete::Discrete;
use crate::finite::Finite;
use crate::grid::grid;
use crate::line::line;
use crate::no_ranges::no_ranges;
use crate::ragged::ragged;
use crate::range_query::folds;
use crate::shape::Shape;
use crate::sweep::sweep;
use crate::table::{Table, table};
use crate::terms::terms_of;

fn failure<R>(work: impl FnOnce() -> R) -> String {
	*catch_unwind(AssertUnwindSafe(work)).err().unwrap().downcast().unwrap()
}

fn keys_of<S: Shape>(shape: &S) -> Vec<S::Key> {
	let keys: Vec<_> = (0..shape.cells()).map(|cell| shape.row_from(cell).0).collect();
	assert!(keys.iter().enumerate().all(|(cell, key)| shape.cell(key) == Some(cell)));
	keys
}

#[test]
fn a_gap_wraps_within_its_type() {
	assert_eq!([127_i8.gap(-128), 0_u8.gap(1), 3_i64.gap(-4), u128::MAX.gap(0), (-1_i128).gap(0)], [255, 255, 7, usize::MAX, usize::MAX]);
	assert_eq!('\u{e000}'.gap('\u{d7ff}'), 1);
}

#[test]
fn shapes_number_each_key_once() {
	assert_eq!(keys_of(&line::<i8, true>(-2, 1, false)), [0, -1, -2]);
	assert_eq!(keys_of(&line::<u8, false>(0, 255, true)).len(), 256);
	assert_eq!(keys_of(&grid(line::<u8, true>(0, 1, true), line::<u8, false>(5, 7, false))), [(1, 5), (1, 6), (0, 5), (0, 6)]);
	let triangle = ragged(line::<u8, false>(0, 2, true), |row| line::<u8, false>(0, row, false));
	assert_eq!((keys_of(&triangle), triangle.cell(&(1, 1))), (vec![(1, 0), (2, 0), (2, 1)], None));
}

#[test]
fn finite_values_have_one_number_each() {
	type Pair = (Option<bool>, i8);
	let all: Vec<_> = (0..Pair::__COUNT).map(Pair::__from_index).collect();
	assert!(all.len() == 3 * 256 && all[..4] == [(None, -128), (Some(false), -128), (Some(true), -128), (None, -127)]);
	assert!(all.iter().enumerate().all(|(at, value)| value.__index() == at));
}

#[test]
fn each_state_runs_once_in_the_array_or_outside_it() {
	let (table, runs) = (table("f", line::<u64, false>(20, 40, false), u64::to_string), Cell::new(0));
	let value = table.solve(60, |recur, n| {
		runs.set(runs.get() + 1);
		if n < 2 { n } else { recur.call(n - 1) + recur.call(n - 2) }
	});
	assert_eq!((value, runs.get(), table.spill.borrow().len()), (1_548_008_755_920, 61, 41));
}

#[test]
fn a_failure_has_a_name_and_leaves_no_state_running() {
	let table = Table { max_stack: 1 << 20, ..table("f", line::<u32, false>(0, 2, false), u32::to_string) };
	assert_eq!(failure(|| table.solve(0, |recur, n| recur.call((n + 1) % 4))), "cycle in f: 0 -> ... -> 0; see fixpoint or on_cycle");
	assert!(failure(|| table.solve(0, |recur, n| recur.call(n + 1) + 1)).starts_with("recursion too deep in f"));
	assert_eq!(table.solve(0, |recur, n| if n == 5 { 0 } else { recur.call(n + 1) + 1 }), 5);
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn recursion_outgrows_a_small_thread() {
	let depth = || table("f", no_ranges(), u32::to_string).solve(200_000, |recur, n| if n == 0 { 0 } else { recur.call(n - 1) + 1 });
	assert_eq!(std::thread::Builder::new().stack_size(256 << 10).spawn(depth).unwrap().join().unwrap(), 200_000);
}

/// The paths through a grid, modulo 2^64, for each of `keys`; the runs of the body; and the most cells held.
fn paths(has_checkpoints: bool, keys: &[(u32, u32)]) -> (Vec<Option<u64>>, usize, usize) {
	let (shape, runs) = (grid(line::<u32, false>(0, 400, false), line::<u32, false>(0, 4096, false)), Cell::new(0));
	let (table, sweep) = (table("f", shape.clone(), |_| String::new()), sweep(shape, 1));
	let sweep = if has_checkpoints { sweep.with_checkpoints::<false>(0) } else { sweep };
	let step = |(i, j): (u32, u32), call: &dyn Fn((u32, u32)) -> u64| {
		runs.set(runs.get() + 1);
		if i == 0 || j == 0 { 1 } else { call((i - 1, j)).wrapping_add(call((i, j - 1))) }
	};
	let body = table.body(|recur, key| step(key, &|key| recur.call(key)));
	let ask = |&key| table.swept(&sweep, key, &body, |row| row.in_order(|recur, key| step(key, &|key| recur.call(key))));
	let values = keys.iter().map(ask).collect();
	let held = sweep.pages.borrow().iter().map(|page| page.values.capacity()).sum();
	(values, runs.get(), held)
}

#[test]
fn a_sweep_holds_two_layers_and_declines_a_key_that_it_has_passed() {
	assert_eq!(paths(false, &[(399, 2)]), (vec![Some(401 * 400 / 2)], 400 * 4096 + 1, 2 * 4096));
	assert_eq!(paths(false, &[(200, 200)]).0, [None]);
}

#[test]
fn checkpoints_bring_a_block_back() {
	let (values, runs, held) = paths(true, &[(200, 2), (199, 1), (10, 10)]);
	assert_eq!(values, [Some(202 * 201 / 2), Some(200), Some(184_756)]);
	assert!(runs < 450 * 4096 && held < 50 * 4096, "{runs} runs, {held} cells");
}

#[test]
fn shared_folds_keep_the_order_of_their_terms() {
	let (folds, terms) = (folds(), Cell::new(0));
	let letter = |k: usize| (terms.set(terms.get() + 1), char::from(b'a' + (k % 26) as u8).to_string()).1;
	for (first, end) in (0..2000).map(|n| (n * 37 % 100, n * 61 % 200)) {
		let ours = terms_of(first, end, false).map(letter).joined(None, |a, b| a + &b).folded(&folds, (), 0);
		assert_eq!(ours.unwrap_or_default(), (first..end).map(|k| char::from(b'a' + (k % 26) as u8)).collect::<String>());
	}
	assert!(terms.get() < 2000 * 10, "{terms:?}");
}
