//! Compares markers with their plain chains, so that a wrong guess fails by name.

use crate::switches::switches;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::monotone::{Doubt, Guide};
use super::reducers::Reducer;
use super::sampler::{Rigour, Sampler};
use super::terms::{Answered, MarkedChain};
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
/// A false bound that does little harm has the winner just past it. One that does much has better terms far and wide.
const DENSE_PROBES: usize = 8;
/// A cost may have a second valley anywhere.
const SPREAD_PROBES: usize = 32;

#[derive(Clone, Copy)]
enum Extent {
    Whole,
    /// Of the terms that are in [`Doubt`], those near a bound, and ever fewer further off.
    Probes,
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
        let terms = switches().checked_terms.unwrap_or(DEBUG_TERMS);
        Checks { terms: AtomicUsize::new(terms), is_on: terms > 0 }
    }

    /// Which of a chain's `count` terms to run plainly.
    #[cold]
    #[inline(never)]
    fn extent(
        &self,
        (is_debug, is_due): (bool, bool),
        sampler: &Sampler,
        is_guided: bool,
        count: usize,
    ) -> Option<Extent> {
        let is_sampled = is_due
            && if is_guided {
                sampler.is_checking.get()
            } else {
                sampler.begin_turn();
                sampler.end_turn(count)
            };
        match sampler.rigour.get() {
            rigour if rigour == Rigour::None || !self.is_on => None,
            _ if is_sampled || is_debug && self.afford(count) => Some(Extent::Whole),
            Rigour::Wary { .. } if is_guided => Some(Extent::Probes),
            _ => None,
        }
    }

    fn afford(&self, terms: usize) -> bool {
        let spent = |left: usize| (left > 0).then(|| left.saturating_sub(terms));
        self.terms.fetch_update(Relaxed, Relaxed, spent).is_ok_and(|left| left >= terms)
    }
}

/// What a marker's check draws on.
pub struct Scrutiny<'a> {
    pub(crate) sampler: &'a Sampler,
    /// That of a `monotone!`, whose schedule gives the states their turns.
    pub(crate) guide: Option<&'a Guide>,
    /// A constant false on the fast path, whose loop so has no check in it.
    pub(crate) is_due: bool,
}

impl Sampler {
    /// For a `range_query!`, which counts its own terms.
    #[inline(always)]
    pub(super) fn scrutiny(&self) -> Scrutiny<'_> {
        Scrutiny { sampler: self, guide: None, is_due: self.is_due() }
    }
}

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
        if is_debug || scrutiny.is_due {
            rarely();
            let Scrutiny { sampler, guide, is_due } = scrutiny;
            let (chain, count) = (&self.chain, self.chain.terms.count);
            let mut next = checks.extent((is_debug, is_due), sampler, guide.is_some(), count);
            // In line, as a call that could see the chain or the guide would keep the body's variables out of registers.
            while let Some(extent) = next.filter(|_| count > 0) {
                let doubt = match extent {
                    Extent::Whole => None,
                    Extent::Probes => match guide.and_then(Guide::doubt) {
                        None => break,
                        doubt => doubt,
                    },
                };
                let found = chain.within(doubt);
                // Moved, as a borrow would keep the chain in memory with it.
                let mut ours = self.whole;
                if doubt.is_some() {
                    let is_beaten = matches!((&found, &ours), (Some(found), Some(ours)) if R::is_better(found, ours));
                    (self.whole, next) = (ours, is_beaten.then_some(Extent::Whole));
                    continue;
                }
                if is_debug && guide.is_none() && !traits.tell_apart(&ours, &found) {
                    ours = chain.regrouped().or(ours);
                }
                if traits.tell_apart(&ours, &found) {
                    report(
                        checks,
                        (sampler, guide.is_some()),
                        state(),
                        traits.difference(ours, &found),
                    );
                }
                self.whole = found;
                break;
            }
        }
        self
    }
}

impl<K: Discrete, T, F: Fn(K) -> Option<T>, R: Reducer<T>> MarkedChain<K, F, R> {
    /// The plain chain, or with a `doubt` its probes.
    #[inline(always)]
    fn within(&self, doubt: Option<Doubt>) -> Option<R::Partial> {
        let count = self.terms.count;
        let (mut place, end) = doubt.map_or((0, count), |doubt| doubt.places);
        let mut whole = self.reducer.first_value();
        while place < end {
            whole = self.appended(whole, place);
            if let Some(Doubt { edges: [low, high], .. }) = doubt {
                let distance = low.abs_diff(place).min(high.abs_diff(place));
                place += (distance.saturating_sub(DENSE_PROBES) / 2).min(count / SPREAD_PROBES);
            }
            place += 1;
        }
        whole
    }

    /// A short chain, reduced from its end.
    fn regrouped(&self) -> Option<R::Partial> {
        let places = Some(0..self.terms.count).filter(|places| places.len() <= MOST_REGROUPED)?;
        let prepended = |later, place| self.together(self.appended(None, place), later);
        self.with_first_value(places.rfold(None, prepended))
    }
}

#[allow(clippy::ref_option)]
impl<P> Traits<P> {
    #[inline(always)]
    fn tell_apart(&self, ours: &Option<P>, plain: &Option<P>) -> bool {
        match (ours, plain) {
            (Some(ours), Some(plain)) => (self.differ)(ours, plain),
            _ => ours.is_some() != plain.is_some(),
        }
    }

    #[inline(always)]
    #[allow(clippy::needless_pass_by_value)] // A borrow would keep the marker's result in memory.
    fn difference(&self, ours: Option<P>, plain: &Option<P>) -> Difference {
        let is_exact = ours.as_ref().or(plain.as_ref()).is_some_and(self.is_exact);
        let results = [&ours, plain]
            .map(|result| result.as_ref().map_or_else(|| "nothing".into(), self.show));
        Difference { results, is_exact }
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
    (sampler, is_monotone): (&Sampler, bool),
    (site, keys): (Site<()>, String),
    Difference { results: [ours, plain], is_exact }: Difference,
) {
    let (cause, marker, advice) = if is_monotone {
        let advice = "the cost must satisfy the quadrangle inequality, with no infinite candidate in the range";
        ((FailureKind::NotMonotone, "not monotone"), "monotone", advice)
    } else {
        let advice = "the operation must be associative (and commute, after a filter by value), no stretch of terms may overflow, and the closures must read no cell or global that changes between states";
        ((FailureKind::NotAssociative, "not associative"), "range_query", advice)
    };
    let results = format!("at {keys}, `{marker}!` gives {ours} and the plain chain {plain}");
    let is_failure = match sampler.rigour.get() {
        // The state has its plain value. A failure only makes the sweep retreat, which takes an unwinding.
        Rigour::Wary { bears_rounding } if !site.origin.unwinds || bears_rounding && !is_exact => {
            return;
        }
        Rigour::Wary { .. } => true,
        _ => is_exact,
    };
    if !is_failure {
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
            #[inline(always)]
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
