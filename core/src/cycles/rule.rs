//! What an option says of the states on a cycle.

use super::graph::{Change, Graph, Member};

/// For keys `K` and results `V`.
pub trait Rule<K, V> {
    type Rank: PartialOrd;
    /// Whether a body's result counts, and it may run again.
    const ITERATES: bool = false;
    /// Whether it has `until`.
    const IS_APPROXIMATE: bool = false;

    /// What a state has until its body gives it more.
    fn start(&self, key: &K) -> V;

    fn is_same(&self, _old: &V, _new: &V) -> bool {
        true
    }

    fn change(&self, _old: &V, _new: &V) -> Change {
        Change::Same
    }

    fn rank(&self, _value: &V) -> Option<Self::Rank> {
        None
    }

    fn max_rounds(&self) -> Option<usize> {
        None
    }

    fn show(&self, _value: &V) -> String {
        String::new()
    }

    /// Is given each component that seems complete, by its first node.
    fn settle<M: Member<Rank = Self::Rank> + ?Sized>(_graph: &Graph, _members: &[&M], _first: u32) {
    }
}

pub struct OnCycle<S>(S);

pub fn on_cycle<K, V, S: Fn(&K) -> V>(result: S) -> OnCycle<S> {
    OnCycle(result)
}

impl<K, V, S: Fn(&K) -> V> Rule<K, V> for OnCycle<S> {
    type Rank = ();

    #[inline]
    fn start(&self, key: &K) -> V {
        self.0(key)
    }
}
