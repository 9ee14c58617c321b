//! Compares markers with their plain chains, so that a wrong guess fails by name.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::monotone::Guide;
use super::reducers::Reducer;
use super::sampler::{Rigour, Sampler};
use super::terms::Answered;
use crate::error::FailureKind;
use crate::facts::rarely;
use crate::key::discrete::Discrete;
use crate::notes::{Topic, note};
use crate::show::Probe;
use crate::site::Site;

/// About a second of a debug build.
const DEBUG_TERMS: usize = 10_000_000;
/// A chain as short as a sample's may be folded in the plain order. A debug build tries another as well.
const MOST_REGROUPED: usize = 32;

thread_local! {
    static TERMS_TO_CHECK: Cell<usize> = const { Cell::new(DEBUG_TERMS) };
}

/// For tests that count terms: how many a debug build checks first, in the tables that this thread
/// makes from now on. With 0, no build checks any.
pub fn check_terms(terms: usize) {
    TERMS_TO_CHECK.set(terms);
}

/// What one table's markers share.
pub struct Checks {
    /// Those that a debug build may still check, beside its samples.
    terms: AtomicUsize,
    is_on: bool,
}

impl Checks {
    #[inline]
    pub fn fresh() -> Self {
        Checks { terms: AtomicUsize::new(TERMS_TO_CHECK.get()), is_on: TERMS_TO_CHECK.get() > 0 }
    }

    fn afford(&self, terms: usize) -> bool {
        let spent = |left: usize| (left > 0).then(|| left.saturating_sub(terms));
        self.terms.fetch_update(Relaxed, Relaxed, spent).is_ok_and(|left| left >= terms)
    }
}

/// What a marker's check draws on: its sampler, and for `monotone!` its guide.
pub struct Scrutiny<'a>(pub(crate) &'a Sampler, pub(crate) Option<&'a Guide>);

/// What only the expansion can see of the type that is reduced.
pub struct Traits<P> {
    pub is_exact: fn(&P) -> bool,
    pub differ: fn(&P, &P) -> bool,
    pub show: fn(&P) -> String,
}

/// `(&&Probe(a)).__differs(b)` is false if the two cannot be compared.
pub trait Differs<T> {
    fn __differs(&self, other: &T) -> bool;
}

impl<T: PartialEq> Differs<T> for &Probe<'_, T> {
    fn __differs(&self, other: &T) -> bool {
        // NaN differs even from itself.
        self.0 != other && (self.0.eq(self.0) || other.eq(other))
    }
}

impl<T> Differs<T> for Probe<'_, T> {
    fn __differs(&self, _: &T) -> bool {
        false
    }
}

impl<K: Discrete, T, F: Fn(K) -> Option<T>, R: Reducer<T, Partial = P>, P> Answered<K, F, R, P> {
    /// `state` gives the function, and the keys in words.
    #[inline(always)]
    pub fn checked(
        mut self,
        (is_debug, checks, scrutiny): (bool, &Checks, Scrutiny<'_>),
        state: impl FnOnce() -> (Site<()>, String),
        traits: &Traits<P>,
    ) -> Self {
        if is_debug || scrutiny.0.may_be_due() {
            rarely();
            if let Some(failure) = self.compare((is_debug, checks, &scrutiny), traits) {
                report(checks, &scrutiny, &state(), &failure);
            }
        }
        self
    }

    /// Takes the plain chain's value if this state is checked. In line, as a call that could see the
    /// chain would keep the body's variables out of registers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compare(
        &mut self,
        (is_debug, checks, &Scrutiny(sampler, guide)): (bool, &Checks, &Scrutiny<'_>),
        Traits { is_exact, differ, show }: &Traits<P>,
    ) -> Option<Difference> {
        let (chain, count, rigour) = (&self.chain, self.chain.terms.count, sampler.rigour.get());
        let is_sampled = !self.is_plain && sampler.take_turn(count);
        if !checks.is_on || rigour == Rigour::None {
            return None;
        }
        // Where a bound has cut a state off from its winner, the next candidate is mostly better too.
        let next = guide.filter(|_| rigour == Rigour::Wary).and_then(Guide::place_after_winner);
        let is_chosen = is_sampled || is_debug && checks.afford(count);
        let mut places = if is_chosen { 0..count } else { next.map(|next| next - 1..next + 1)? };
        let plain = loop {
            let plain = chain.folded(chain.reducer.first_value(), places.clone())?;
            if places.len() == count {
                break plain;
            }
            differ(self.whole.as_ref()?, &plain).then_some(())?;
            places = 0..count;
        };
        let (mut ours, is_exact) = (self.whole.take(), is_exact(&plain));
        let is_same = |ours: &Option<P>| ours.as_ref().is_some_and(|ours| !differ(ours, &plain));
        if is_debug && guide.is_none() && count <= MOST_REGROUPED && is_same(&ours) {
            let prepended = |later, place| chain.together(chain.appended(None, place), later);
            ours = chain.together(chain.reducer.first_value(), (0..count).rfold(None, prepended));
        }
        let difference = (!is_same(&ours)).then(|| Difference {
            results: [ours.as_ref().map_or_else(|| "nothing".into(), show), show(&plain)],
            is_exact,
        });
        if let Some(guide) = guide.filter(|_| difference.is_some()) {
            // Its winner still bounds others, so that no bounds cross, but is not kept for tracing.
            guide.ends.set(None);
        }
        self.whole = Some(plain);
        difference
    }
}

/// The marker's result and the plain chain's.
struct Difference {
    results: [String; 2],
    is_exact: bool,
}

#[cold]
#[inline(never)]
fn report(
    checks: &Checks,
    Scrutiny(sampler, guide): &Scrutiny<'_>,
    (site, keys): &(Site<()>, String),
    Difference { results: [ours, plain], is_exact }: &Difference,
) {
    let (cause, marker, advice) = if guide.is_some() {
        let advice = "the cost must satisfy the quadrangle inequality, with no infinite candidate in the range";
        ((FailureKind::NotMonotone, "not monotone"), "monotone", advice)
    } else {
        let advice = "the operation must be associative, no stretch of terms may overflow, and the closures must read no cell or global that changes between states";
        ((FailureKind::NotAssociative, "not associative"), "range_query", advice)
    };
    let results = format!("at {keys}, `{marker}!` gives {ours} and the plain chain {plain}");
    if !is_exact {
        return note(site.origin, Topic::Rounding, &|| {
            format!("in {}, {results}; unless that is rounding, {advice}", site.origin.name)
        });
    }
    checks.terms.store(DEBUG_TERMS, Relaxed);
    sampler.check_all();
    site.raise(cause, &format!("{results}; {advice}, or else remove the marker"))
}

/// Checks a marker's answer. The function's name and its keys are for the message.
#[doc(hidden)]
#[macro_export]
macro_rules! __checked {
    ($answer:expr, $checks:expr, $scrutiny:expr, $function:literal $(, $name:literal = $key:expr)*) => {
        $answer.checked(
            (::std::cfg!(debug_assertions), $checks, $scrutiny),
            || {
                let __keys = [$(($name, $crate::__private::shown!($key))),*];
                ($crate::__private::site!($function, (): ()), $crate::__private::name_keys(&__keys))
            },
            &$crate::__private::Traits {
                is_exact: |__result| $crate::__private::is_exact!($crate::__private::type_of!(*__result)),
                differ: |__ours, __plain| {
                    use $crate::__private::Differs as _;
                    (&&$crate::__private::Probe(__ours)).__differs(__plain)
                },
                show: |__result| $crate::__private::shown!(__result),
            },
        )
    };
}
