//! Records the calls and the candidates of one run of a body.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use crate::frames::Caller;
use crate::script::Script;

/// What tracing needs of results `V` and labels `L`, whose traits only the expansion can see.
pub struct Probing<V, L> {
    pub(crate) show_value: fn(&V) -> String,
    pub(crate) show_label: fn(&L) -> String,
    equal: fn(&V, &V) -> bool,
    /// Whether a marker may have rounded a stored result otherwise than a run of the body does now.
    pub(crate) may_round: bool,
}

impl<V> Probing<V, ()> {
    pub fn without_steps(show_value: fn(&V) -> String) -> Self {
        Probing {
            show_value,
            show_label: |()| String::new(),
            equal: |_, _| false,
            may_round: false,
        }
    }
}

impl<V, L> Probing<V, L> {
    pub fn with_steps(show_value: fn(&V) -> String, show_label: fn(&L) -> String) -> Self
    where
        V: PartialEq,
    {
        Probing { show_value, show_label, equal: V::eq, may_round: false }
    }

    pub fn with_markers(self, is_exact: bool) -> Self {
        Probing { may_round: !is_exact, ..self }
    }

    /// NaN matches NaN. The texts tell `(NaN, 1)` from `(NaN, 2)`, which `==` cannot.
    #[inline(always)]
    pub(crate) fn matches(&self, a: &V, b: &V) -> bool {
        (self.equal)(a, b) || !(self.equal)(b, b) && self.is_same_nan(a, b)
    }

    #[cold]
    fn is_same_nan(&self, a: &V, nan: &V) -> bool {
        !(self.equal)(a, a) && (self.show_value)(a) == (self.show_value)(nan)
    }
}

/// The [`Probing`] of a result type.
#[doc(hidden)]
#[macro_export]
macro_rules! __probing_results {
    ($value:ty) => {
        $crate::__private::Probing::<$value, ()>::without_steps(|__value| {
            $crate::__private::shown!(__value)
        })
    };
}

/// The [`Probing`] of a result type and a label type.
#[doc(hidden)]
#[macro_export]
macro_rules! __probing_steps {
    ($value:ty, $label:ty) => {
        $crate::__private::Probing::<$value, $label>::with_steps(
            |__value| $crate::__private::shown!(__value),
            |__label| $crate::__private::shown!(__label),
        )
    };
}

pub(crate) struct Candidate<L> {
    pub(crate) label: L,
    /// The cells of the calls made inside it.
    pub(crate) children: Vec<usize>,
}

/// What one run has shown. Its memory serves the next, as most runs take less time than an allocation.
pub(crate) struct Replay<L> {
    pub(crate) calls: Vec<usize>,
    /// Each one's label, and its calls.
    pub(crate) winners: Vec<(L, Range<usize>)>,
    /// The `step!`s begun; `?` may leave one unfinished.
    pub(crate) opened: usize,
    pub(crate) nested: bool,
    /// The ways to pick among the ties of its markers.
    pub(crate) ways: usize,
}

impl<L> Replay<L> {
    pub(crate) fn unrun() -> RefCell<Self> {
        RefCell::new(Replay {
            calls: Vec::new(),
            winners: Vec::new(),
            opened: 0,
            nested: false,
            ways: 1,
        })
    }

    pub(crate) fn into_candidates(self) -> impl Iterator<Item = Candidate<L>> {
        let Replay { calls, winners, .. } = self;
        winners
            .into_iter()
            .map(move |(label, own)| Candidate { label, children: calls[own].to_vec() })
    }
}

/// What a `min` or `max` marker shows of its chain.
#[derive(Clone, Copy)]
pub(crate) enum Breadth {
    Winner,
    /// Every term. But if a `step!` stands around it, one winner: that of the way with this number.
    Tie(usize),
    Whole,
}

/// What a body that runs once more makes its calls through. It is inlined where it is made, so only one kind is left.
pub enum Tracer<'a, K, V, L> {
    Ties(TieFinder<'a, K, V, L>),
    /// With the way to look a result up.
    Scripted(&'a Script<'a, K, V, L>, &'a dyn Fn(&K) -> V),
}

impl<K, V: Clone, L> Tracer<'_, K, V, L> {
    #[inline(always)]
    pub fn call(&self, _: Caller<'_>, key: K) -> V {
        match self {
            Tracer::Ties(finder) => finder.call(key),
            Tracer::Scripted(script, look_up) => script.answer(key, look_up),
        }
    }

    #[inline(always)]
    pub fn open_step(&self, label: L) -> OpenStep<L> {
        match self {
            Tracer::Ties(finder) => finder.open_step(label),
            Tracer::Scripted(script, _) => {
                OpenStep { label, first_call: 0, number: script.begin_step() }
            }
        }
    }

    #[inline(always)]
    pub fn close_step(&self, step: OpenStep<L>, candidate: V) -> V {
        match self {
            Tracer::Ties(finder) => finder.close_step(step, candidate),
            Tracer::Scripted(script, _) => script.end_step(step.number, step.label, candidate),
        }
    }
}

/// Records the candidates that equal a state's value.
pub struct TieFinder<'a, K, V, L> {
    settle: &'a dyn Fn(K) -> (usize, V),
    probing: &'a Probing<V, L>,
    value: &'a V,
    heed: Cell<Heed>,
    ways: Cell<usize>,
    pub(crate) cell: usize,
    pub(crate) breadth: Breadth,
    record: &'a RefCell<Replay<L>>,
}

/// What a [`TieFinder`] does with a `step!`.
#[derive(Clone, Copy, PartialEq)]
enum Heed {
    Records,
    /// Has it yield the state's value.
    Forces,
    Ignores,
}

/// A `step!` whose candidate is being evaluated.
pub struct OpenStep<L> {
    label: L,
    first_call: usize,
    number: usize,
}

impl<'a, K, V: Clone, L> TieFinder<'a, K, V, L> {
    #[inline(always)]
    pub(crate) fn new(
        settle: &'a dyn Fn(K) -> (usize, V),
        probing: &'a Probing<V, L>,
        value: &'a V,
        (cell, breadth, forced): (usize, Breadth, bool),
        record: &'a RefCell<Replay<L>>,
    ) -> Self {
        if !forced {
            let old = &mut *record.borrow_mut();
            old.calls.clear();
            old.winners.clear();
            (old.opened, old.nested, old.ways) = (0, false, 1);
        }
        TieFinder {
            settle,
            probing,
            value,
            heed: Cell::new(if forced { Heed::Forces } else { Heed::Records }),
            ways: Cell::new(1),
            cell,
            breadth,
            record,
        }
    }

    /// Runs `work` as if nothing were traced.
    #[inline(always)]
    pub(crate) fn unseen<R>(&self, work: impl FnOnce() -> R) -> R {
        let heed = self.heed.replace(Heed::Ignores);
        let result = work();
        self.heed.set(heed);
        result
    }

    /// Which of a marker's `ties` to take in the way with the number `way`.
    pub(crate) fn pick_tie(&self, way: usize, ties: usize) -> usize {
        let ways = self.ways.replace(self.ways.get().saturating_mul(ties));
        if self.heed.get() == Heed::Records {
            self.record.borrow_mut().ways = self.ways.get();
        }
        way / ways % ties
    }

    #[inline(always)]
    fn call(&self, key: K) -> V {
        let (cell, value) = (self.settle)(key);
        if self.heed.get() == Heed::Records {
            self.record.borrow_mut().calls.push(cell);
        }
        value
    }

    #[inline(always)]
    fn open_step(&self, label: L) -> OpenStep<L> {
        if self.heed.get() != Heed::Records {
            return OpenStep { label, first_call: 0, number: 0 };
        }
        let mut record = self.record.borrow_mut();
        record.opened += 1;
        OpenStep { label, first_call: record.calls.len(), number: record.opened }
    }

    #[inline(always)]
    fn close_step(&self, step: OpenStep<L>, candidate: V) -> V {
        match self.heed.get() {
            Heed::Forces => return self.value.clone(),
            Heed::Ignores => return candidate,
            Heed::Records => {}
        }
        let wins = self.probing.matches(&candidate, self.value);
        let mut record = self.record.borrow_mut();
        record.nested |= record.opened != step.number;
        if wins {
            let own = step.first_call..record.calls.len();
            record.winners.push((step.label, own));
        }
        candidate
    }
}
