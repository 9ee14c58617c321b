//! Lines on standard error about a solve that goes on, but not as its user may think.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use crate::site::Origin;

/// What a note is about. A function gets one of each at most.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Topic {
    DroppedSweep,
    LoopOfCalls,
    ManyRounds,
    Rounding,
    SecondMarker,
    /// The only one that a release build shows unasked, as a failure is likely to follow.
    LongDescent,
}

#[cold]
pub(crate) fn note(origin: &'static Origin, topic: Topic, text: &dyn Fn() -> String) {
    static NOTED: Mutex<Vec<(&Origin, Topic)>> = Mutex::new(Vec::new());
    let is_wanted = match std::env::var("MEMO_DP_NOTES").as_deref().map(str::trim) {
        Ok("0") => false,
        Ok("1") => true,
        _ => origin.is_debug || topic == Topic::LongDescent,
    };
    let is_this = |&(old, about): &(&Origin, Topic)| {
        (old.name, old.place, about) == (origin.name, origin.place, topic)
    };
    let mut noted = NOTED.lock().unwrap_or_else(PoisonError::into_inner);
    if is_wanted && !noted.iter().any(is_this) {
        noted.push((origin, topic));
        // A key's `Debug` may run any code.
        drop(noted);
        // A closed standard error must not cost the answer.
        let _ = writeln!(std::io::stderr(), "memo-dp: {}", text());
    }
}
