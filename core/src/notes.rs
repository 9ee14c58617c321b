//! Lines on standard error about a solve that goes on, but not as its user may think.

use std::io::Write;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::site::Origin;

/// What a note is about. A function gets one of each at most.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Topic {
    DroppedSweep,
    LoopOfCalls,
    ManyRounds,
    PlainFilter,
    Rounding,
    SecondMarker,
    /// The only one that a release build shows unasked, as a failure is likely to follow.
    LongDescent,
}

#[cold]
pub(crate) fn note(origin: &'static Origin, topic: Topic, text: &dyn Fn() -> String) {
    static NOTED: Mutex<Vec<(&Origin, Topic)>> = Mutex::new(Vec::new());
    /// Read once, as a small sweep may be dropped over and over.
    static SETTING: LazyLock<Option<bool>> =
        LazyLock::new(|| match std::env::var("MEMO_DP_NOTES").as_deref().map(str::trim) {
            Ok("0") => Some(false),
            Ok("1") => Some(true),
            _ => None,
        });
    if !SETTING.unwrap_or(origin.is_debug || topic == Topic::LongDescent) {
        return;
    }
    let is_this = |&(old, about): &(&Origin, Topic)| {
        (old.name, old.place, about) == (origin.name, origin.place, topic)
    };
    let mut noted = NOTED.lock().unwrap_or_else(PoisonError::into_inner);
    if !noted.iter().any(is_this) {
        noted.push((origin, topic));
        // A key's `Debug` may run any code.
        drop(noted);
        // A closed standard error must not cost the answer.
        let _ = writeln!(std::io::stderr(), "memo-dp: {}", text());
    }
}
