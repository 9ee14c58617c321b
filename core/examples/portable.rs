//! Deep recursion, a sweep and a cycle, for targets that the other tests do not run on.
//!
//! It exits with 0 if all is well. Where panics abort, the cycle comes last, and its text is kept
//! for whoever runs the program to read.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use memo_dp::{FailureKind, capture, memo_dp, step};

/// Without stack switching, the engine's own limit holds.
const DEPTH: u32 = if cfg!(target_family = "wasm") { 5000 } else { 3_000_000 };

#[memo_dp(n in 0..=n)]
fn chain(n: u32) -> u32 {
    if n == 0 { 0 } else { black_box(chain(n - 1)) + 1 }
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = alignment, steps = bool)]
fn common(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    if i == a.len() || j == b.len() {
        0
    } else if a[i] == b[j] {
        step!(true, 1 + common(a, b, i + 1, j + 1))
    } else {
        step!(false, common(a, b, i + 1, j)).max(step!(false, common(a, b, i, j + 1)))
    }
}

#[memo_dp(handle = spinning)]
fn spin(n: u8) -> u8 {
    spin((n + 1) % 2)
}

static PANIC: OnceLock<String> = OnceLock::new();

/// A byte of the first panic's text, or 0 past its end.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn panic_byte(at: usize) -> u8 {
    PANIC.get().and_then(|text| text.as_bytes().get(at).copied()).unwrap_or(0)
}

fn main() {
    std::panic::set_hook(Box::new(|info| {
        eprintln!("{}", PANIC.get_or_init(|| info.to_string()));
    }));
    assert_eq!(chain(black_box(DEPTH)), DEPTH);

    let (a, b) = (b"ab".repeat(1000), b"b".repeat(1500));
    assert_eq!(common(&a, &b, 0, 0), 1000);
    let (table, mut reports) = (alignment(&a, &b, 0, 0), 0);
    let watched = table.try_value_with(|_| {
        reports += 1;
        ControlFlow::Continue(())
    });
    assert!(watched == Ok(1000) && reports > 1);
    assert_eq!(table.steps().filter(|&is_shared| is_shared).count(), 1000);

    let weights = [3, 5, 7];
    capture! {
        #[memo_dp(i in 0..=3, room in 0..=10_000, bottom_up)]
        fn fullest(i: usize, room: usize) -> usize {
            let Some(&weight) = weights.get(i) else { return 0 };
            let skip = fullest(i + 1, room);
            if weight > room { skip } else { skip.max(weight + fullest(i + 1, room - weight)) }
        }
    }
    assert_eq!([9, 11, 10_000].map(|room| fullest(0, room)), [8, 10, 15]);

    assert_eq!(spinning(0).try_value().unwrap_err().kind(), FailureKind::Cycle);
}
