//! A debug build's note of a loop of outermost calls, each of which solves again what those before it had found.
//!
//! Most calls only count. Now and then a few in a row are *sampled*: some of their states are compared with
//! those of the others. A result that differs shows other data at the same addresses, as with test cases.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use crate::hash::Map;
use crate::key::mixer::Mixer;
use crate::notes::{Topic, note};
use crate::shared_cells::Unshared;
use crate::show::Probe;
use crate::site::Origin;
use crate::table::Table;

/// A call with fewer states is cheap, and so is a whole loop with fewer than the second.
const CHEAP_CALL: usize = 64;
const CHEAP_LOOP: usize = 20_000;

/// So many calls come before the first sample, and a sample has as many.
const MANY_CALLS: usize = 8;
/// About so many states are taken from a call.
const SAMPLED_STATES: usize = 256;
/// An array is searched for its states only if it has at most so many cells for each.
const SPARSEST: usize = 256;

/// The outermost calls of one function whose context has had the same addresses.
#[derive(Default)]
struct Streak {
    addresses: u64,
    calls: usize,
    states: usize,
    /// The calls after which a sample came to nothing. The next waits for twice as many.
    in_vain_at: usize,
    sample: Option<Sample>,
}

struct Sample {
    content: u64,
    /// A state is taken if its key's hash has none of these bits.
    mask: u64,
    /// From the hash of a key to that of its result.
    results: Map<u64, u64>,
    calls: usize,
    repeats: usize,
}

thread_local! {
    static STREAKS: RefCell<Map<*const Origin, Streak>> = RefCell::default();
}

/// Gives a visitor the hashes of each key that has none of some bits, and of its result.
type EachState<'a> = &'a dyn Fn(u64, &mut dyn FnMut(u64, u64));

fn hashed(mix: impl FnOnce(&mut Mixer)) -> u64 {
    let mut state = Mixer::default();
    mix(&mut state);
    state.finish()
}

impl Streak {
    /// Returns whether the loop is worth a note.
    fn sample(&mut self, states: usize, content: u64, each_state: EachState<'_>) -> bool {
        let mask = (states / SAMPLED_STATES).next_power_of_two() as u64 - 1;
        let new = || Sample { content, mask, results: Map::default(), calls: 0, repeats: 0 };
        let sample = self.sample.get_or_insert_with(new);
        let mut agrees = content == sample.content;
        each_state(sample.mask, &mut |key, result| {
            let earlier = sample.results.insert(key, result);
            sample.repeats += usize::from(earlier.is_some());
            agrees &= earlier.is_none_or(|earlier| earlier == result);
        });
        sample.calls += 1;
        if agrees && sample.calls < MANY_CALLS {
            return false;
        }
        // Results that are all alike would agree whatever the data.
        let first = sample.results.values().next();
        let is_telling = sample.results.values().any(|other| Some(other) != first);
        let is_loop = agrees && is_telling && sample.repeats > sample.results.len();
        (self.sample, self.in_vain_at) = (None, if is_loop { usize::MAX } else { self.calls });
        is_loop
    }
}

fn end_call(
    origin: &'static Origin,
    (addresses, states): (u64, usize),
    content: &dyn Fn(&mut Mixer),
    each_state: EachState<'_>,
) {
    // It is taken out, as a result's `Debug` may call any function.
    let Ok(old) = STREAKS.try_with(|all| all.borrow_mut().remove(&std::ptr::from_ref(origin)))
    else {
        return;
    };
    let old = old.filter(|old| old.addresses == addresses);
    let mut streak = old.unwrap_or(Streak { addresses, ..Streak::default() });
    (streak.calls, streak.states) = (streak.calls + 1, streak.states.saturating_add(states));
    let is_due = streak.calls / 2 >= streak.in_vain_at && streak.calls > MANY_CALLS;
    if is_due && streak.states >= CHEAP_LOOP && streak.sample(states, hashed(content), each_state) {
        note(origin, Topic::LoopOfCalls, &|| {
            format!(
                "a loop of calls to {} solves the same states again, as each outermost call has a new table: {} calls have run \
                 {} states so far; give them one table with `keep =`, `capture!` or `handle`",
                origin.name, streak.calls, streak.states
            )
        });
    }
    STREAKS.with(|all| all.borrow_mut().insert(origin, streak));
}

/// Looks at the table of an outermost call when that ends.
pub struct CallWatch<'a, T: Table> {
    pub table: &'a dyn Fn() -> Option<&'a T>,
    pub show: fn(&T::Value) -> String,
    pub addresses: &'a dyn Fn(&mut Mixer),
    pub content: &'a dyn Fn(&mut Mixer),
}

impl<T: Table> Drop for CallWatch<'_, T> {
    fn drop(&mut self) {
        let Some(table) = (self.table)().filter(|_| !std::thread::panicking()) else { return };
        let usage = table.usage();
        if usage.states < CHEAP_CALL || usage.cells.unwrap_or(0) / SPARSEST > usage.states {
            return;
        }
        let call = (hashed(self.addresses), usage.states);
        end_call(table.site().origin, call, self.content, &|mask, visit| {
            let in_ranges = table.done_cells().into_iter().map(|cell| table.key_of(cell));
            for key in in_ranges.chain(table.done_strays()) {
                let hash = hashed(|state| T::mix_key(&key, state));
                if let Some(value) = (hash & mask == 0).then(|| table.find(&key).ok()).flatten() {
                    visit(hash, hashed(|state| (self.show)(&value).hash(state)));
                }
            }
        });
    }
}

/// Hashes context that is made of std's own types, so that no code of the user's is run.
pub trait PlainContent {
    fn __mix(&self, _state: &mut Mixer) {}
}

impl<T: Hash + Unshared<false>> PlainContent for &Probe<'_, T> {
    fn __mix(&self, state: &mut Mixer) {
        self.0.hash(state);
    }
}

impl<T> PlainContent for Probe<'_, T> {}

#[doc(hidden)]
#[macro_export]
macro_rules! __mix_content {
    ($context:ident, $state:ident) => {{
        use $crate::__private::PlainContent as _;
        (&&$crate::__private::Probe(&$context)).__mix($state);
    }};
}

/// `watch_for_loops!(Some(table) => u64, [a, b], [n])`, with the context that is lent and that which is not.
#[doc(hidden)]
#[macro_export]
macro_rules! __watch_for_loops {
    ($table:expr => $value:ty, [$($lent:ident),*], [$($owned:ident),*]) => {
        #[cfg(debug_assertions)]
        let _watch = $crate::__private::CallWatch {
            table: &|| $table,
            show: |__value| $crate::__private::shown!(__value as &$value),
            addresses: &|_state| { $(::std::ptr::hash($lent, _state);)* },
            content: &|_state| {
                $($crate::__mix_content!($lent, _state);)*
                $($crate::__mix_content!($owned, _state);)*
            },
        };
    };
}
