//! `try_value_with`

use std::ops::ControlFlow::{Break, Continue};

use memo_dp::{FailureKind, Stats, memo_dp};
use memo_dp_tests::{counted, panic_text, ran};

const SIDE: usize = 799;
const CELLS: usize = (SIDE + 1) * (SIDE + 1);

macro_rules! paths {
    ($name:ident, $table:ident, $i:ident, $j:ident: $($options:tt)*) => {
        #[memo_dp(handle = $table, $($options)*)]
        fn $name($i: usize, $j: usize) -> u64 {
            ran();
            if $i == 0 || $j == 0 { 1 } else { $name($i - 1, $j).wrapping_add($name($i, $j - 1)) }
        }
    };
}

paths!(hashed, on_hash, i, j:);
paths!(ranged, on_array, i, j: i in 0..=i, j in 0..=j);
paths!(swept, on_sweep, i, j: i in 0..=i, j in 0..=j, bottom_up);

macro_rules! stop_and_resume {
    ($table:expr) => {{
        let (table, mut seen) = ($table, Vec::new());
        let watch = |stats: Stats| {
            seen.push(stats.states);
            if stats.states > 1000 { Break(()) } else { Continue(()) }
        };
        let (stopped, runs) = counted(|| table.try_value_with(watch));
        assert_eq!(stopped.unwrap_err().kind(), FailureKind::Stopped);
        assert!(seen.is_sorted() && runs < CELLS / 10, "{runs} runs, and {seen:?}");
        let (value, runs) = counted(|| table.try_value_with(|_| Continue(())));
        assert!(runs <= CELLS, "{runs} runs");
        assert_eq!(value, Ok(swept(SIDE, SIDE)));
        table.stats().cells
    }};
}

#[test]
fn a_stopped_solve_goes_on_later() {
    assert_eq!(stop_and_resume!(on_hash(SIDE, SIDE)), None);
    assert_eq!(stop_and_resume!(on_array(SIDE, SIDE)), Some(CELLS));
    assert_eq!(stop_and_resume!(on_sweep(SIDE, SIDE)), Some(CELLS));
}

#[test]
fn a_memory_ceiling_stops_a_sweep() {
    #[memo_dp(mask in 0..1 << 22, bottom_up, handle = table)]
    fn orders(mask: usize) -> u64 {
        ran();
        let bits = (0..22).filter(|bit| mask >> bit & 1 == 1);
        bits.map(|bit| orders(mask ^ 1 << bit)).fold(1, u64::wrapping_add)
    }
    let table = table((1 << 22) - 1);
    let watch = |stats: Stats| if stats.bytes > 1 << 20 { Break(()) } else { Continue(()) };
    let (stopped, runs) = counted(|| table.try_value_with(watch));
    assert_eq!(stopped.unwrap_err().kind(), FailureKind::Stopped);
    assert!(runs < 1 << 17, "{runs} runs");
}

#[test]
fn the_watcher_may_ask_the_handle() {
    let table = on_sweep(SIDE, SIDE);
    let ask = |_| if table.get(3, 2) == 10 { Continue(()) } else { Break(()) };
    assert_eq!(table.try_value_with(ask), Ok(swept(SIDE, SIDE)));
}

#[test]
fn the_watchers_panic_is_not_taken_for_the_bodys() {
    let table = on_sweep(SIDE, SIDE);
    let watch = |_| std::panic::panic_any(String::from("enough"));
    assert_eq!(panic_text(|| table.try_value_with(watch)), "enough");
    // The first cell was done by then.
    assert_eq!(counted(|| table.value()), (swept(SIDE, SIDE), CELLS - 1));
}

#[test]
fn every_member_of_a_group_is_watched() {
    #[memo_dp]
    mod pair {
        #[memo_dp(handle = table)]
        pub fn outer(n: u32) -> u32 {
            if n == 0 { 0 } else { inner(n.into()) }
        }

        #[memo_dp]
        fn inner(n: u64) -> u32 {
            memo_dp_tests::ran();
            if n == 0 { outer(0) } else { inner(n - 1) + 1 }
        }
    }
    let (table, mut reports) = (pair::table(100_000), 0);
    let watch = |_| {
        reports += 1;
        if reports > 5 { Break(()) } else { Continue(()) }
    };
    let (stopped, runs) = counted(|| table.try_value_with(watch));
    assert!(stopped.is_err() && runs < 10_000, "{stopped:?} after {runs} runs");
    assert_eq!(table.value(), 100_000);
}
