//! Coupled tables: the states of a group, or of a small `Finite` key, as the *lanes* of one cell of a sweep.

use std::array::from_fn;
use std::cell::OnceCell;

use crate::calls::{Calls, Reader, run_cell};
use crate::guard::guarded;
use crate::order::Order;
use crate::shape::Shape;
use crate::sweep::{Row, Sweep};
use crate::table::{Recur, Table};

impl<K: Clone, T: Shape<Key = (K, usize)>, V: Clone> Table<T, V> {
	/// [`Table::swept`], where the sweep's cells have lanes.
	pub fn swept_by_lanes<S: Order<Key = K>, const N: usize>(
		&self,
		sweep: &Sweep<S, [V; N]>,
		key: (K, usize),
		body: &impl Fn(&Recur<T, V>, (K, usize)) -> V,
		schedule: impl Fn(Row<S, [V; N]>),
	) -> Option<V> {
		let held = |key: &(K, usize)| Some(sweep.held(&key.0)?[key.1].clone());
		let slow = |cell: K| from_fn(|lane| self.tidied().slowly(body, &held, (cell.clone(), lane)));
		let found = self.find(&key).or_else(|| Some(sweep.find(&key.0, (&slow, &schedule))?[key.1].clone()));
		found.or_else(|| sweep.is_through.get()?.then(|| guarded(sweep.end, || self.followed(body, &held, key)))?)
	}
}

/// The calls of a cell, its key, and the lanes that it has so far.
type Own<'a, R, K, V, const N: usize> = (&'a Calls<'a, R, [V; N]>, K, &'a [OnceCell<V>; N]);

/// Reads a lane of any cell. One of its own that has not had its turn is run on demand.
pub struct Lanes<'a, R, K, V, const N: usize>(Own<'a, R, K, V, N>, &'a dyn Fn(usize) -> Option<V>);

impl<R: Reader<[V; N], Key = K>, K: PartialEq, V: Clone, const N: usize> Reader<V> for Lanes<'_, R, K, V, N> {
	type Key = (K, usize);

	#[inline(always)]
	fn read(&self, (key, lane): Self::Key) -> Option<V> {
		if key != self.0.1 {
			return Some(self.0.0.0.read(key)?[lane].clone());
		}
		if let Some(value) = self.0.2[lane].get() { Some(value.clone()) } else { self.1(lane) }
	}
}

/// Runs one lane, which so many others are `waiting` for.
#[inline(always)]
fn run_lane<R, K: Copy, V: Clone, const N: usize>(
	own: Own<R, K, V, N>,
	body: &impl Fn(&Calls<Lanes<R, K, V, N>, V>, (K, usize)) -> V,
	(lane, waiting): (usize, usize),
) -> Option<V> {
	#[inline(never)]
	fn apart<V>(work: &dyn Fn() -> Option<V>) -> Option<V> {
		work()
	}
	let on_demand = |lane| (waiting < N).then(|| apart(&|| run_lane(own, body, (lane, waiting + 1))))?;
	let (value, is_lost) = run_cell(body, &Lanes(own, &on_demand), &own.0.1[0], (own.1, lane));
	(!is_lost).then(|| own.2[lane].get_or_init(|| value).clone())
}

/// A cell's body, from a lane's. After a lane is lost the others still run, as one may be on trial for `monotone!`.
#[inline(always)]
pub fn all_lanes<R: Reader<[V; N], Key = K>, K: Copy, V: Clone, const N: usize>(
	calls: &Calls<R, [V; N]>,
	key: K,
	order: impl Fn(usize) -> usize,
	body: impl Fn(&Calls<Lanes<R, K, V, N>, V>, (K, usize)) -> V,
) -> [V; N] {
	let (lanes, mut is_whole) = ([(); N].map(|()| OnceCell::new()), true);
	// The first few get code of their own, in which the lane is a constant.
	macro_rules! turns {
		($($turn:expr),*) => {$(
			is_whole &= $turn >= N || lanes[order($turn)].get().is_some() || run_lane((calls, key, &lanes), &body, (order($turn), 0)).is_some();
		)*};
	}
	turns!(0, 1, 2, 3, 4, 5, 6, 7);
	for turn in 8..N {
		turns!(turn);
	}
	calls.or_lose(is_whole.then(|| from_fn(|lane| lanes[lane].get().unwrap().clone()))).unwrap_or_else(|placeholder| placeholder)
}
