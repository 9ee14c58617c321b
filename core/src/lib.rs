//! Dynamic programming from the plain recursion. Add [`#[memo_dp]`](macro@memo_dp), and it is
//! memoized, safe from stack overflow, and never stale. Delete the attribute and you have the same
//! function, only slower.
//!
//! ```
//! use memo_dp::memo_dp;
//!
//! #[memo_dp(i in 0..=items.len(), room in 0..=room, handle = best_table)]
//! fn best(items: &[(usize, u64)], i: usize, room: usize) -> u64 {
//!     let Some(&(weight, value)) = items.get(i) else { return 0 };
//!     let skip = best(items, i + 1, room);
//!     if weight > room { skip } else { skip.max(value + best(items, i + 1, room - weight)) }
//! }
//!
//! let items = [(3, 30), (4, 50), (5, 60)];
//! assert_eq!(best(&items, 0, 8), 90);
//!
//! // A handle keeps the table between queries.
//! let table = best_table(&items, 0, 8);
//! assert_eq!([4, 7].map(|room| table.get(0, room)), [50, 80]);
//! ```
//!
//! A parameter that every recursive call passes on unchanged, like `items`, is *context* and needs
//! no traits. The others are *keys*. With ranges they index an array. Without, they are hashed, and
//! move to an array if they are integers that prove dense. Results need only `Clone`.
//!
//! Each outermost call has a new table. For a loop of calls, write the function inside [`capture!`],
//! put its data in a [`Kept`], or ask for a [`Handle`]. That gives any key's result, visits all of them, and reports its
//! progress. With `steps = Type` and [`step!`] it also gives the [`Solution`].
//!
//! # The manual
//!
//! | Page | Topic |
//! |---|---|
//! | [Guide](manual::guide) | From one line to a traced solution |
//! | [Recipes](manual::recipes) | By the problem's name |
//! | [Solutions](manual::solutions) | The best, the best k, a sample, the k-th in order |
//! | [Coming from another cache](manual::adopting) | How long a table lives; guards, names as keys, `&mut`, errors that are not `Clone` |
//! | [Reference](manual::reference) | Every option; context and keys; handles, groups and limits |
//! | [Errors](manual::errors) | Compile errors and failures, with their fixes |
//! | [Bottom-up](manual::bottom_up) | When to use it, its fallback, and what vectorises |
//! | [Cycles](manual::cycles) | Recurrences that loop: shortest paths, games with draws, spreadsheets |
//! | [Inner loops](manual::inner_loops) | [`range_query!`] and [`monotone!`], which take a factor of `n` away |
//!
//! # In the repository
//!
//! `docs/commands.md` covers bundling for a judge, `docs/benchmarks.md` has the figures, and
//! `puzzles/examples` is a gallery of whole programs.
//!
//! # Cargo features
//!
//! `parallel` enables the option of that name, and depends on rayon.

// The hot paths are measured, and rest on being inlined into the user's body.
#![allow(clippy::inline_always)]
// Most `pub` items are reachable only through `__private`, and are called by expansions alone.
#![allow(missing_docs, clippy::must_use_candidate, clippy::return_self_not_must_use)]
#![allow(clippy::missing_errors_doc, clippy::missing_panics_doc)]

#[macro_use]
mod tuples;

mod body_checks;
mod call_loops;
mod cycles;
#[warn(missing_docs)]
mod error;
mod facts;
mod frames;
mod grounding;
mod group;
mod guarded;
mod guards;
mod handle;
mod hash;
mod keep;
#[warn(missing_docs)]
mod kept;
mod key;
mod lenient;
mod limits;
#[cfg(doc)]
pub mod manual;
mod markers;
mod namesakes;
mod notes;
mod pace;
mod pages;
mod query;
mod recent;
mod recursion_checks;
mod script;
mod shape;
mod shared_cells;
mod shelves;
mod show;
mod site;
mod stack;
#[warn(missing_docs)]
mod stats;
mod store;
mod sweep;
mod switches;
mod table;
mod trace;
mod tracer;
mod type_probe;

pub use memo_dp_macro::Finite;
/// Memoizes functions that read the locals around them, each with one table for all its calls.
///
/// ```
/// let heights = vec![30i32, 10, 60, 10, 60, 50];
/// memo_dp::capture! {
///     #[memo_dp(to in 0..heights.len())]
///     fn cheapest(to: usize) -> u32 {
///         let jump = |from: usize| cheapest(from) + heights[from].abs_diff(heights[to]);
///         (to.saturating_sub(2)..to).map(jump).min().unwrap_or(0)
///     }
/// }
/// assert_eq!([3, 5].map(cheapest), [20, 40]);
/// ```
///
/// It stands among statements, and binds each name as a closure. Every parameter is a key. The
/// [reference](manual::reference#capture) has the rules.
pub use memo_dp_macro::capture;
/// Memoizes a recursive function.
///
/// ```
/// use memo_dp::memo_dp;
///
/// #[memo_dp(i in 0..=a.len(), j in 0..=b.len())]
/// fn common(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
///     match (a.get(i), b.get(j)) {
///         (Some(x), Some(y)) if x == y => 1 + common(a, b, i + 1, j + 1),
///         (Some(_), Some(_)) => common(a, b, i + 1, j).max(common(a, b, i, j + 1)),
///         _ => 0,
///     }
/// }
///
/// assert_eq!(common(b"kitten", b"sitting", 0, 0), 4);
/// ```
///
/// Each outermost call owns a new table. A parameter that every recursive call passes on unchanged
/// is *context*; the others are *keys*. On a `mod` or an `impl`, it lets functions call each other.
///
/// | Option | Meaning |
/// |---|---|
/// | `x in RANGE` | Array storage; `x` is a key with this range |
/// | `context(a, …)` | A compile error if a recursive call could change one of these |
/// | `ignore(a, …)` | Passed along but left out of the key; the result must not depend on it |
/// | `by_content(a, …)` | A reference key compared by what it points to, stored as an owned copy |
/// | `by_address(a, …)` | An `Rc` or `Arc` key told apart by its pointer |
/// | `shared_results` | Allows results whose clones share a cell; nobody may edit them |
/// | `strict` | A key outside its range is an error, not a spill |
/// | `handle = name` | Also generate `name`, which keeps the table |
/// | `keep` | One table per thread, kept between calls |
/// | `keep = PLACE` | A table that lives with the [`Kept`] there, until that changes |
/// | `steps = Type` | The type of the labels in [`step!`]; needs `handle` |
/// | `fixpoint = START` | States on a [cycle](manual::cycles) begin at `START`, and run again until none changes |
/// | `until = \|old, new\| …`, `max_rounds = N` | When those rounds are close enough, and when they fail |
/// | `on_cycle = RESULT` | Every state on a cycle has this result |
/// | `bottom_up` | Fill the array with loops instead of recursion |
/// | `parallel` | `bottom_up` on all cores; needs the cargo feature `parallel` |
/// | `max_stack = BYTES` | Ceiling on the stack that one solve may grow |
/// | `crate = path` | Where `memo_dp` is, if the dependency was renamed |
///
/// The [guide](manual::guide) shows them at work, and the [reference](manual::reference) has the rules.
pub use memo_dp_macro::memo_dp;

pub use crate::error::{Error, FailureKind};
pub use crate::keep::clear;
pub use crate::kept::Kept;
pub use crate::key::finite::Finite;
pub use crate::stats::Stats;
// They have pages, but no program can name them.
#[cfg(doc)]
pub use crate::{handle::Handle, trace::solution::Solution};

/// Marks one whole candidate for a function's result: `step!(label, candidate)` is `candidate`.
///
/// With `steps = Type` and a `handle`, the handle's `steps()` gives the labels of the candidates
/// that won, and its `ranked_by` and `steps_by` give [other solutions](manual::solutions). Solving never evaluates a label.
///
/// ```
/// use memo_dp::{memo_dp, step};
///
/// #[memo_dp(amount in 0..=amount, handle = change, steps = u32)]
/// fn fewest(coins: &[u32], amount: u32) -> u32 {
///     let usable = coins.iter().filter(|&&coin| coin <= amount);
///     usable.map(|&coin| step!(coin, 1 + fewest(coins, amount - coin))).min().unwrap_or(0)
/// }
///
/// assert_eq!(change(&[1, 6, 9], 13).steps().collect::<Vec<_>>(), [1, 6, 6]);
/// ```
#[macro_export]
macro_rules! step {
    ($label:expr, $candidate:expr $(,)?) => {
        $candidate
    };
}

/// Marks a chain over a range, so that states share its work: `range_query!(chain)` is `chain`.
///
/// It stands for prefix sums, a monotonic deque, a sparse table or a Fenwick tree. You vouch that the operation is
/// associative. The chain's closures must leave out a key, which only the range's ends and the bounds of one `filter` may use.
///
/// ```
/// use memo_dp::{memo_dp, range_query};
///
/// /// The cheapest way to stone `to`, with a toll on each stone and jumps of up to `reach`.
/// #[memo_dp(to in 0..tolls.len(), bottom_up)]
/// fn cheapest(tolls: &[u64], reach: usize, to: usize) -> u64 {
///     let before = range_query!((to.saturating_sub(reach)..to).map(|k| cheapest(tolls, reach, k)).min());
///     tolls[to] + before.unwrap_or(0)
/// }
///
/// assert_eq!(cheapest(&vec![1; 100_001], 50_000, 100_000), 3);
/// ```
///
/// [Inner loops](manual::inner_loops) has the rules.
#[macro_export]
macro_rules! range_query {
    ($chain:expr $(,)?) => {
        $crate::__private::MarkerGate.__range_query($chain)
    };
}

/// Marks a `min` or a `max` whose best `k` never moves back: `monotone!(chain)` is `chain`.
///
/// It stands for divide and conquer, Knuth's bounds or the convex hull trick, and needs `bottom_up`.
/// You vouch for the quadrangle inequality.
///
/// ```
/// use memo_dp::{memo_dp, monotone};
///
/// /// The cheapest way to stone `to`, if a jump costs its length squared, plus a fee.
/// #[memo_dp(to in 0..=to, bottom_up)]
/// fn cheapest(fee: usize, to: usize) -> usize {
///     monotone!((0..to).map(|k| cheapest(fee, k) + (to - k).pow(2) + fee).min()).unwrap_or(0)
/// }
///
/// assert_eq!(cheapest(100, 30_000), 600_000);
/// ```
///
/// [Inner loops](manual::inner_loops) has the rules.
#[macro_export]
macro_rules! monotone {
    ($chain:expr $(,)?) => {
        $crate::__private::MarkerGate.__monotone($chain)
    };
}

/// What expansions call. It is not part of the public interface, and changes in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::__checked as checked;
    pub use crate::__is_exact as is_exact;
    pub use crate::__refuse_if as refuse_if;
    pub use crate::__require_parallel as require_parallel;
    pub use crate::__type_of as type_of;
    pub use crate::body_checks::{OnThisThread, Storable, stored_in, witness};
    pub use crate::call_loops::{CallWatch, PlainContent};
    pub use crate::cycles::alone::{solve_cycles, solve_kept_cycles};
    pub use crate::cycles::fixpoint::{
        MayBeDebug, MayBeOrdered, fixpoint, results, unranked, until,
    };
    pub use crate::cycles::graph::{Graph, Member};
    pub use crate::cycles::in_group::{in_group, revisit};
    pub use crate::cycles::open::OpenStates;
    pub use crate::cycles::rule::on_cycle;
    pub use crate::frames::Caller;
    pub use crate::group::{Link, with_room};
    pub use crate::guarded::{call_guarded, solve_guarded, solve_kept_guarded};
    pub use crate::handle::captured::solver;
    pub use crate::handle::memo::{Borrows, HasRanges, HasRoot, Memo, Task};
    pub use crate::handle::{Handle, handle};
    pub use crate::keep::{kept, kept_in};
    pub use crate::kept::shelf_of;
    pub use crate::key::argument::{Argument, AsIs, Lent, LentOption, LentTuple};
    pub use crate::key::checks::Unmet;
    pub use crate::key::identity::{
        ByValue, InOption, InTuple, by_address, by_bits, by_pointer, by_value,
    };
    pub use crate::lenient::Lenient;
    pub use crate::limits::{LONGEST_OFFSET, LONGEST_TUPLE, MOST_OFFSETS};
    pub use crate::markers::by_value::growing::{OneSide, Operand, Sieve};
    pub use crate::markers::by_value::value_tree::ValueRange;
    pub use crate::markers::by_value::{Question, TieBreaking, ValueFolds, sortable};
    pub use crate::markers::checks::{Checks, Differs, Traits};
    pub use crate::markers::exact::Exactness;
    pub use crate::markers::key_copy::{copy_of, no_keys};
    pub use crate::markers::monotone::winners::KeptWinners;
    pub use crate::markers::per_thread::PerThread;
    pub use crate::markers::range_query::running_sum::MayBeInteger;
    pub use crate::markers::range_query::{SharedFolds, Sharing};
    pub use crate::markers::refusal::MarkerGate;
    pub use crate::markers::terms::terms_of;
    pub use crate::markers::total_order::TotalOrder;
    pub use crate::namesakes::{Recursion, Targets, is_shadowed, receiver_in};
    pub use crate::query::{Query, find_or, solve_kept};
    pub use crate::recursion_checks::{Reborrow, receiver, same_function};
    pub use crate::shape::finite_axis::FiniteAxis;
    pub use crate::shape::line::{Line, is_interval};
    pub use crate::shape::ragged::Ragged;
    pub use crate::shape::reversible::Reversible;
    pub use crate::shape::{Down, FromZero, RowReach, Up};
    pub use crate::shared_cells::{
        ActsAsCell, HoldsCell, IsReference, LocalHoldsCell, MayBeShared, No, SharesCell,
        ShowsAllSharing, after_check,
    };
    pub use crate::show::{Probe, Shown, name_keys};
    pub use crate::site::{Origin, Site};
    pub use crate::sweep::archive::{Archive, Checkpoints};
    pub use crate::sweep::coupled::count::{Counted, Uncounted, lanes_for};
    pub use crate::sweep::coupled::coupling::coupling;
    pub use crate::sweep::coupled::lanes::Lanes;
    pub use crate::sweep::entry::{
        bottom_up, bottom_up_coupled, bottom_up_kept, bottom_up_kept_coupled,
    };
    pub use crate::sweep::machine::constants::{Count, NO, YES};
    pub use crate::sweep::machine::inlined_chain::{
        InlinedBool, InlinedOption, inlined_filter, inlined_filter_map, inlined_map, inlined_pair,
    };
    pub use crate::sweep::machine::instructions::{limit_level, with_sweeps_instructions};
    pub use crate::sweep::machine::interior::{Hints, Margins};
    pub use crate::sweep::machine::preload::{
        AsCopy, AsList, AsNeither, AsUnsized, FieldAt, Place,
    };
    pub use crate::sweep::schedules::guided::{guided_chain, guided_scrutiny};
    pub use crate::sweep::schedules::plan::{
        CrossPlan, HalvingPlan, LayerPlan, MonotonePlan, RowPlan, WavefrontPlan, WindowPlan,
    };
    pub use crate::sweep::schedules::stencil::neighbours::Offset;
    pub use crate::sweep::schedules::stencil::split::split_fields;
    pub use crate::switches::{
        check_terms, force_chunks, learn_eagerly, report_eagerly, share_eagerly,
    };
    pub use crate::table::Table;
    pub use crate::table::array::ArrayTable;
    pub use crate::table::hash::HashTable;
    pub use crate::table::recur::{cheap_copy, inlined, solve, solve_rarely};
    pub use crate::table::unranged::Unranged;
    pub use crate::tracer::Probing;
    pub use crate::type_probe::{TypeOf, never};
    pub use crate::{
        __field as field, __finite_key as finite_key, __hashed_key as hashed_key,
        __lacks_method as lacks_method, __length as length, __load_letter as load_letter,
        __or_leave as or_leave, __preload as preload, __probing_results as probing_results,
        __probing_steps as probing_steps, __recursion_method as recursion_method,
        __refuse_marker as refuse_marker, __shown as shown, __site as site,
        __still_bound as still_bound, __unranged_table as unranged_table,
        __watch_for_loops as watch_for_loops,
    };
}
