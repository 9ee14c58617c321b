//! A debug build compares markers with their plain chains, so that a sample input catches a wrong guess.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::reducers::Reducer;
use super::terms::Answered;
use crate::error::FailureKind;
use crate::key::discrete::Discrete;
use crate::show::Probe;
use crate::site::Site;

/// About a second of a debug build.
const CHECKED_TERMS: usize = 10_000_000;
/// A chain as short as a sample's may be folded in the plain order. It is tried in another as well.
const MOST_REGROUPED: usize = 32;

thread_local! {
    static TERMS_TO_CHECK: Cell<usize> = const { Cell::new(CHECKED_TERMS) };
}

/// For tests that count terms: how many are checked in the tables that this thread makes from now on.
pub fn check_terms(terms: usize) {
    TERMS_TO_CHECK.set(terms);
}

/// The terms that a table's markers may still check.
pub struct Checks(AtomicUsize);

impl Checks {
    #[inline]
    pub fn fresh() -> Self {
        Checks(AtomicUsize::new(TERMS_TO_CHECK.get()))
    }

    fn afford(&self, terms: usize) -> bool {
        let spent = |left: usize| (left > 0).then(|| left.saturating_sub(terms));
        self.0.fetch_update(Relaxed, Relaxed, spent).is_ok_and(|left| left >= terms)
    }
}

/// `(&Probe(a)).differs(b)` finds [`WithEq`] first, and [`WithoutEq`] one autoref later.
pub trait WithEq<T> {
    fn differs(&self, other: &T) -> Option<bool>;
}

impl<T: Eq> WithEq<T> for Probe<'_, T> {
    fn differs(&self, other: &T) -> Option<bool> {
        Some(self.0 != other)
    }
}

pub trait WithoutEq<T> {
    fn differs(&self, _: &T) -> Option<bool> {
        None
    }
}

impl<T> WithoutEq<T> for &Probe<'_, T> {}

impl<K: Discrete, T, F: Fn(K) -> Option<T>, R: Reducer<T, Partial = P>, P> Answered<K, F, R, P> {
    /// Only the expansion can see whether results can be compared exactly, and shown.
    #[inline(always)]
    pub fn checked(
        self,
        (is_debug, checks, kind): (bool, &Checks, FailureKind),
        state: impl FnOnce() -> (Site<()>, String),
        differs: fn(&P, &P) -> Option<bool>,
        show: fn(&P) -> String,
    ) -> Self {
        if is_debug {
            if let Some(results) = self.difference(checks, kind, differs, show) {
                // Asked again, the table must fail again.
                checks.0.store(CHECKED_TERMS, Relaxed);
                report(kind, state(), &results);
            }
        }
        self
    }

    /// The marker's result and the plain one, if they differ.
    fn difference(
        &self,
        checks: &Checks,
        kind: FailureKind,
        differs: fn(&P, &P) -> Option<bool>,
        show: fn(&P) -> String,
    ) -> Option<[String; 2]> {
        let (chain, count, whole) = (&self.chain, self.chain.terms.count, self.whole.as_ref()?);
        // A result that differs from itself, or has no `Eq`, tells nothing.
        (differs(whole, whole) == Some(false) && checks.afford(count)).then_some(())?;
        let plain = chain.plainly()?;
        let compared =
            |ours: &P| (differs(ours, &plain) == Some(true)).then(|| [ours, &plain].map(show));
        compared(whole).or_else(|| {
            (kind == FailureKind::NotAssociative && count <= MOST_REGROUPED).then_some(())?;
            let prepended = |later, place| chain.together(chain.appended(None, place), later);
            compared(&(0..count).rfold(None, prepended)?)
        })
    }
}

#[cold]
fn report(kind: FailureKind, (site, keys): (Site<()>, String), [ours, plain]: &[String; 2]) -> ! {
    let (what, marker, advice) = if kind == FailureKind::NotAssociative {
        let advice = "the operation must be associative, and a `fold` must start from its identity";
        ("not associative", "range_query", advice)
    } else {
        let advice = "the cost must satisfy the quadrangle inequality, with no infinite candidate in the range";
        ("not monotone", "monotone", advice)
    };
    let results = format!("`{marker}!` gives {ours} and the plain chain {plain}");
    site.raise((kind, what), &format!("at {keys}, {results}; {advice}, or else remove the marker"))
}

/// Checks a marker's answer in a debug build. The function's name and its keys are for the message.
#[doc(hidden)]
#[macro_export]
macro_rules! __checked {
    ($answer:expr, $checks:expr, $kind:ident, $function:literal $(, $name:literal = $key:expr)*) => {
        $answer.checked(
            (::std::cfg!(debug_assertions), $checks, $crate::FailureKind::$kind),
            || {
                let __keys = [$(($name, $crate::__private::shown!($key))),*];
                ($crate::__private::site!($function, (): ()), $crate::__private::name_keys(&__keys))
            },
            |__ours, __plain| {
                #[allow(unused_imports)]
                use $crate::__private::{WithEq as _, WithoutEq as _};
                (&$crate::__private::Probe(__ours)).differs(__plain)
            },
            |__result| $crate::__private::shown!(__result),
        )
    };
}
