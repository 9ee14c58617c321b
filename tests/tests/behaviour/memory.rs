//! The tests that lean on `unsafe` code, whatever user code does. CI runs them under valgrind too.

use std::cell::Cell;
use std::rc::Rc;

use memo_dp::memo_dp;
use memo_dp_tests::panic_text;

/// Each result holds a count on `token`, so the count shows leaks and double drops.
macro_rules! survives_a_deep_panic {
    ($test:ident: $($options:tt)*) => {
        #[test]
        fn $test() {
            struct Fuse(Cell<bool>);
            #[memo_dp(handle = table, $($options)*)]
            fn chain(token: &Rc<()>, fuse: &Fuse, n: i32) -> (Rc<()>, i32) {
                if n <= 0 {
                    assert!(n < 0 || !fuse.0.replace(false), "blown at {n}");
                    return (token.clone(), 0);
                }
                let held = chain(token, fuse, -n).0;
                (held, chain(token, fuse, n - 1).1 + 1)
            }
            let (token, fuse) = (Rc::new(()), Fuse(Cell::new(true)));
            let table = table(&token, &fuse, 200_000);
            assert_eq!(panic_text(|| table.value()), "blown at 0");
            assert_eq!(Rc::strong_count(&token), 1 + 200_000);
            assert_eq!(table.value().1, 200_000);
            assert_eq!(Rc::strong_count(&token), 1 + 400_001);
            drop(table);
            assert_eq!(Rc::strong_count(&token), 1);
        }
    };
}

survives_a_deep_panic!(an_array_survives_a_deep_panic: n in -1000..=200_000);
survives_a_deep_panic!(a_hash_table_survives_a_deep_panic:);

#[test]
fn a_result_whose_clone_calls_the_function() {
    thread_local!(static MEDDLING: Cell<bool> = const { Cell::new(false) });
    struct Meddler(Box<u32>);
    impl Clone for Meddler {
        fn clone(&self) -> Self {
            if MEDDLING.replace(false) {
                memo_dp::clear();
                assert_eq!(*depth(30).0, 30);
            }
            Meddler(self.0.clone())
        }
    }
    #[memo_dp(n in 0..2000, keep)]
    fn depth(n: u32) -> Meddler {
        Meddler(Box::new(if n == 0 { 0 } else { *depth(n - 1).0 + 1 }))
    }
    assert_eq!(*depth(5).0, 5);
    MEDDLING.set(true);
    assert_eq!((*depth(5).0, MEDDLING.get()), (5, false));
}

#[test]
fn a_length_that_lies_cannot_mislead_a_sweep() {
    struct Shifty(Vec<u8>, Cell<usize>);
    impl Shifty {
        fn len(&self) -> usize {
            match self.1.replace(self.1.get() + 1) {
                0 | 1 => self.0.len(),
                calls => [0, 3, usize::MAX, 1000][calls % 4],
            }
        }
    }
    #[memo_dp(i in 0..=text.len(), j in 0..=text.len(), bottom_up)]
    fn common(text: &Shifty, i: usize, j: usize) -> u32 {
        if i == text.0.len() || j == text.0.len() {
            return 0;
        }
        let both = common(text, i + 1, j + 1) + u32::from(text.0[i] == text.0[j]);
        both.max(common(text, i + 1, j)).max(common(text, i, j + 1))
    }
    assert_eq!(common(&Shifty((0..90).collect(), Cell::new(0)), 0, 10), 80);
}

#[test]
fn wiring_that_lies_about_a_start_cannot_mislead_a_sweep() {
    use memo_dp::__private as dp;
    type Line = dp::Line<i8, dp::FromZero>;
    let site = dp::site!("f", (x, y): (i8, i8), "x" = x, "y" = y);
    let plane = (Line::through("x", 0, 3), Line::through("y", -128, 127));
    let (mut table, runs) = (dp::ArrayTable::<_, i8>::unallocated(site, plane), Cell::new(0));
    let hint = (plane.0, Line::until("y", -10, 10));
    let found = dp::bottom_up(
        &mut table,
        &(3, 99),
        |_, _, key| key.1,
        |_, _, key| key.1,
        |sweep, _| {
            let plan = dp::RowPlan {
                rows_back: dp::Count::<1>,
                reads_own_row: dp::NO,
                reads_ahead: false,
            };
            sweep.rows(plan, |front| {
                let margins = dp::Margins { x_back: 1, y_back: 0, y_ahead: 0 };
                let hints = || dp::Hints { ranges: hint, slices: hint, through_pointers: dp::NO };
                front.fill([dp::Offset { x: 1, y: 0 }], margins, hints, |_, _, key| {
                    runs.set(runs.get() + 1);
                    key.1
                });
            })
        },
    );
    assert_eq!((found, runs.get()), (99, 3 * 128 + 99));
}

#[test]
#[cfg(target_os = "linux")]
fn untouched_cells_are_not_resident() {
    #[memo_dp(n in 0..1 << 27, handle = table)]
    fn halvings(n: usize) -> u64 {
        if n == 0 { 0 } else { halvings(n / 2) + 1 }
    }
    let table = table((1 << 27) - 1);
    assert_eq!((table.value(), table.stats().bytes), (27, 8 << 27));
    // Other tests run beside this one, so look for the values' own gibibyte, not at the total.
    let maps = std::fs::read_to_string("/proc/self/smaps").unwrap();
    let field = |name| {
        maps.lines().filter_map(move |line| {
            line.strip_prefix(name)?.trim_end_matches("kB").trim().parse::<usize>().ok()
        })
    };
    let most_unmapped =
        field("Size:").zip(field("Rss:")).map(|(size, resident)| size - resident).max();
    assert!(most_unmapped > Some(900 << 10), "{most_unmapped:?} KiB");
}

#[test]
fn a_sweep_reads_fields_that_are_packed_or_unsized() {
    #[repr(C, packed)]
    struct Packed {
        start: u8,
        fees: [u64; 3],
    }
    struct Tailed<T: ?Sized>(u8, T);
    /// Its methods must not be taken for the library's.
    trait Anything: Sized {
        fn item(self) -> Self {
            self
        }
    }
    impl<T> Anything for T {}

    #[memo_dp(i in 0..=3, room in 0..=room, bottom_up)]
    fn best(packed: &Packed, tailed: &Tailed<[usize]>, i: usize, room: usize) -> u64 {
        if i == 3 {
            return u64::from(packed.start + tailed.0);
        }
        let skipped = best(packed, tailed, i + 1, room);
        let Some(rest) = room.checked_sub(tailed.1[i]) else { return skipped };
        skipped.max(packed.fees[i] + best(packed, tailed, i + 1, rest))
    }
    let packed = Box::new(Packed { start: 1, fees: [10, 20, 40] });
    assert_eq!(best(&packed, &Tailed(2, [100, 200, 300]), 0, 400).item(), 53);
}

#[test]
fn one_result_that_panics_as_it_drops_leaks_no_other() {
    thread_local!(static IS_ARMED: Cell<bool> = const { Cell::new(false) });
    #[derive(Clone)]
    struct Held(#[allow(dead_code)] Rc<()>);
    impl Drop for Held {
        fn drop(&mut self) {
            assert!(!IS_ARMED.replace(false), "{}", String::from("one bad drop"));
        }
    }
    #[memo_dp(n in 0..=n, handle = table)]
    fn held(token: &Rc<()>, n: u32) -> Held {
        if n == 0 { Held(token.clone()) } else { held(token, n - 1) }
    }
    let token = Rc::new(());
    let table = table(&token, 99);
    drop(table.value());
    IS_ARMED.set(true);
    assert_eq!((panic_text(|| drop(table)), Rc::strong_count(&token)), ("one bad drop".into(), 1));
}
