//! Early word of a recursion that runs away. On a slow machine it takes seconds to meet its ceiling.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::no_segments::CAN_SWITCH;
use super::room::ROOM;
use crate::frames::{Caller, latest_keys};
use crate::notes::{Topic, note};
use crate::site::Origin;

const PATIENCE: Duration = Duration::from_secs(2);

thread_local! {
    /// When the recursion last left its first segment.
    static BEGAN: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// For each crossing to another segment.
pub(super) fn note_if_long(origin: &'static Origin, caller: Caller<'_>) {
    let room = ROOM.get();
    // Bare wasm32 has no clock.
    if CAN_SWITCH && room.used == 0 {
        BEGAN.set(Some(Instant::now()));
    } else if (room.ceiling / 4..room.ceiling).contains(&room.depth())
        && BEGAN.get().is_some_and(|began| began.elapsed() > PATIENCE)
    {
        note(origin, Topic::LongDescent, &|| {
            format!(
                "recursion too deep in {}? Its stack has passed {} MiB, and still grows; look for a missed base case; latest keys: {}",
                origin.name,
                room.depth() >> 20,
                latest_keys(caller)
            )
        });
    }
}
