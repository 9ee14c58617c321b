//! What `handle = name` returns. Its other methods are in files of their own.

use std::hash::Hash;
use std::marker::PhantomData;

use crate::tracer::Tracer;

/// A watcher, for a solve to call now and then.
pub type Poll<'a> = Option<&'a dyn Fn()>;

/// What only the expansion can see of keys `K` as users have them, states `S`, results `V` and labels `L`.
pub struct About<K, S, V, L> {
	pub name: &'static str,
	pub root: Option<S>,
	pub pack: fn(K) -> S,
	/// With whether the state is the handle's own function's, and no other's of its group.
	pub unpack: fn(S) -> (K, bool),
	pub show: (fn(&S) -> String, fn(&V) -> String, fn(&L) -> String),
	pub equal: fn(&V, &V) -> bool,
	/// Whether a marker may have rounded a stored result otherwise than a run of the body does now.
	pub may_round: fn(&V) -> bool,
}

/// A function's tables and its body.
pub trait Memo {
	type Key;
	type State: Clone + Eq + Hash;
	type Value: Clone;
	type Step;

	fn about(&self) -> &About<Self::Key, Self::State, Self::Value, Self::Step>;
	/// Solves for a state, or with a tracer runs its body once more.
	fn run(&self, poll: Poll, tracer: Option<&Tracer<Self::State, Self::Value, Self::Step>>, state: Self::State) -> Self::Value;
}

impl<K, S: Clone + Eq + Hash, V: Clone, L, T, F: Fn(&T, Poll, Option<&Tracer<S, V, L>>, S) -> V> Memo for (About<K, S, V, L>, T, F) {
	type Key = K;
	type State = S;
	type Value = V;
	type Step = L;

	fn about(&self) -> &About<K, S, V, L> {
		&self.0
	}

	fn run(&self, poll: Poll, tracer: Option<&Tracer<S, V, L>>, state: S) -> V {
		self.2(&self.1, poll, tracer, state)
	}
}

/// Lets an opaque type borrow for a lifetime, in every edition.
pub trait Borrows<T: ?Sized> {}

impl<T: ?Sized, U> Borrows<T> for U {}

/// `A` tells how `get` takes each argument.
pub struct Handle<A, M>(pub M, PhantomData<A>);

pub fn handle<A, K, S, V, L, T, F: Fn(&T, Poll, Option<&Tracer<S, V, L>>, S) -> V>(
	about: About<K, S, V, L>,
	tables: T,
	run: F,
) -> Handle<A, (About<K, S, V, L>, T, F)> {
	Handle((about, tables, run), PhantomData)
}

impl<A, M: Memo> Handle<A, M> {
	pub fn value(&self) -> M::Value {
		self.ask(self.root())
	}

	pub fn root(&self) -> M::State {
		self.0.about().root.clone().expect("`capture!` has no root")
	}

	pub fn ask(&self, state: M::State) -> M::Value {
		self.0.run(None, None, state)
	}
}

/// An argument that is stored as it is.
pub struct AsIs<T>(PhantomData<fn() -> T>);
