//! `parallel` against top-down, on tables large enough to be shared out.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, ThreadId};

use memo_dp::__private::share_eagerly;
use memo_dp::{FailureKind, memo_dp};
use memo_dp_tests::Random;

#[derive(Default)]
struct Threads(Mutex<HashSet<ThreadId>>);

impl Threads {
    fn note(&self, when: bool) {
        if when {
            self.0.lock().unwrap().insert(thread::current().id());
            // Lets a helper take a part even on a busy machine.
            thread::sleep(std::time::Duration::from_micros(200));
        }
    }

    fn were_shared(&self) -> bool {
        self.0.lock().unwrap().drain().count() > 1
    }
}

fn has_cores() -> bool {
    thread::available_parallelism().is_ok_and(|cores| cores.get() > 1)
}

macro_rules! recursions {
    ($module:ident: $($mode:tt)*) => {
        mod $module {
            use super::{Threads, memo_dp};

            /// Some reads leave the ranges.
            #[memo_dp(i in 0..=i, x in 0..width, handle = table, $($mode)*)]
            pub fn layers(threads: &Threads, width: usize, i: usize, x: usize) -> u64 {
                threads.note(x % 256 == 0);
                if i == 0 { return x as u64; }
                let far = if i == 5 { x + 1 } else { x / 2 };
                layers(threads, width, i - 1, x).wrapping_mul(3) ^ layers(threads, width, i - 1, far)
            }

            #[memo_dp(i in 0..=i, x in 0..=x, $($mode)*)]
            pub fn nested(threads: &Threads, i: usize, x: usize) -> u64 {
                threads.note(x % 256 == 0);
                if i == 0 { return x as u64; }
                let far = if i == 5 { x + 1 } else { x / 3 };
                nested(threads, i / 2, x).wrapping_mul(3) ^ nested(threads, i - 1, far)
            }

            #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), handle = tiled, $($mode)*)]
            pub fn tiles(threads: &Threads, a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
                threads.note(i % 64 == 0 && j % 256 == 0);
                if i < 2 || j < 2 { return (i * 3 + j) as u32; }
                let near = tiles(threads, a, b, i - 1, j).wrapping_mul(5).wrapping_add(tiles(threads, a, b, i, j - 1));
                near.rotate_left(u32::from(a[i - 1] ^ b[j - 1])) ^ tiles(threads, a, b, i - 2, j - 2)
            }
        }
    };
}

recursions!(shared: parallel);
recursions!(alone:);

#[test]
fn layers_are_split() {
    let threads = Threads::default();
    let expected = [alone::layers(&threads, 3000, 9, 2999), alone::nested(&threads, 9, 2999)];
    assert_eq!(shared::layers(&threads, 3000, 9, 2999), expected[0]);
    assert_eq!(threads.were_shared(), has_cores());
    assert_eq!(shared::table(&threads, 3000, 9, 0).get(9, 2999), expected[0]);
    assert_eq!(threads.were_shared(), has_cores());
    assert_eq!(shared::nested(&threads, 9, 2999), expected[1]);
    assert_eq!(threads.were_shared(), has_cores());
}

#[test]
fn diagonals_are_tiled() {
    let (threads, a, b) =
        (Threads::default(), Random(1).letters(1100, 4), Random(2).letters(1537, 4));
    for (i, j) in [(1100, 1537), (1030, 1025)] {
        assert_eq!(shared::tiles(&threads, &a, &b, i, j), alone::tiles(&threads, &a, &b, i, j));
        assert_eq!(threads.were_shared(), has_cores());
    }
}

#[test]
fn a_handle_shares_its_tiles_and_recomputes_them_alone() {
    let (threads, a, b) =
        (Threads::default(), Random(1).letters(1100, 4), Random(2).letters(1537, 4));
    let (table, whole) =
        (shared::tiled(&threads, &a, &b, 1100, 1537), alone::tiled(&threads, &a, &b, 1100, 1537));
    assert_eq!(table.value(), whole.value());
    assert_eq!(threads.were_shared(), has_cores());
    for (i, j) in [(1100, 3), (64, 256), (700, 1400)] {
        assert_eq!(table.get(i, j), whole.get(i, j));
    }
    assert!(!threads.were_shared());
}

#[test]
fn small_tables_stay_on_one_thread() {
    let threads = Threads::default();
    assert_eq!(shared::layers(&threads, 600, 9, 7), alone::layers(&threads, 600, 9, 7));
    assert!(!threads.were_shared());
}

/// Tells the thread that began a solve from its helpers.
struct Lead {
    thread: ThreadId,
    has_been_helped: AtomicBool,
}

impl Lead {
    /// Until a helper has asked too, the lead dawdles, so that one takes a part.
    fn is_elsewhere(&self) -> bool {
        let is_elsewhere = thread::current().id() != self.thread;
        if !self.has_been_helped.fetch_or(is_elsewhere, Relaxed) && !is_elsewhere {
            thread::sleep(std::time::Duration::from_millis(5));
        }
        is_elsewhere
    }
}

/// Runs `work` with one helper, whatever the machine has.
fn with_a_helper<R: Send>(work: impl FnOnce(&Lead) -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap().install(|| {
        share_eagerly();
        work(&Lead { thread: thread::current().id(), has_been_helped: AtomicBool::new(false) })
    })
}

#[test]
fn a_failure_on_a_helper_alone_drops_the_sweep() {
    #[memo_dp(i in 0..=i, x in 0..=x, parallel, strict, handle = table)]
    fn layers(lead: &Lead, i: usize, x: usize) -> u64 {
        if i == 0 {
            x as u64
        } else {
            layers(lead, i - 1, if lead.is_elsewhere() { 999 } else { x })
        }
    }
    #[memo_dp(i in 0..=i, x in 0..=x, parallel, strict)]
    fn nested(lead: &Lead, i: usize, x: usize) -> u64 {
        if i == 0 {
            x as u64
        } else {
            nested(lead, i / 2, if lead.is_elsewhere() { 999 } else { x })
        }
    }
    #[memo_dp(i in 0..=i, j in 0..=j, parallel)]
    fn tiles(lead: &Lead, i: usize, j: usize) -> u64 {
        assert!(!lead.is_elsewhere(), "a helper ran {i}, {j}");
        if i == 0 || j == 0 { 1 } else { tiles(lead, i - 1, j).max(tiles(lead, i, j - 1)) + 1 }
    }
    let helped = |solve: fn(&Lead) -> u64| {
        with_a_helper(|lead| (solve(lead), lead.has_been_helped.load(Relaxed)))
    };
    assert_eq!(helped(|lead| table(lead, 40, 40).try_value().unwrap()), (40, true));
    assert_eq!(helped(|lead| nested(lead, 40, 40)), (40, true));
    assert_eq!(helped(|lead| tiles(lead, 40, 40)), (80, true));
}

#[test]
fn a_stop_is_not_lost_behind_a_helpers_panic() {
    #[memo_dp(i in 0..=i, x in 0..=x, parallel, handle = table)]
    fn layers(lead: &Lead, i: usize, x: usize) -> u64 {
        assert!(!lead.is_elsewhere(), "a helper ran {i}, {x}");
        if i == 0 { x as u64 } else { layers(lead, i - 1, x) }
    }
    let outcomes = with_a_helper(|lead| {
        memo_dp::__private::report_eagerly();
        let (table, is_helped) = (table(lead, 40, 40), || lead.has_been_helped.load(Relaxed));
        let stopped = table.try_value_with(|_| if is_helped() { Break(()) } else { Continue(()) });
        (stopped.map_err(|error| error.kind()), table.value())
    });
    assert_eq!(outcomes, (Err(FailureKind::Stopped), 40));
}

#[test]
fn a_blocked_pool_leaves_the_work_to_the_caller() {
    #[memo_dp(i in 0..=20, room in 0..=room, parallel)]
    fn best(i: usize, room: usize) -> usize {
        memo_dp_tests::ran();
        if i == 20 {
            return 0;
        }
        let skip = best(i + 1, room);
        if i >= room { skip } else { skip.max(i + best(i + 1, room - i - 1)) }
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let ((block, blocked), (release, released)) =
        (std::sync::mpsc::channel(), std::sync::mpsc::channel());
    let (report, reported) = std::sync::mpsc::channel();
    // One thread of the pool waits for the solve, which the other runs.
    pool.spawn(move || {
        block.send(()).unwrap();
        report.send(released.recv_timeout(std::time::Duration::from_secs(50))).unwrap();
    });
    blocked.recv().unwrap();
    let room = if cfg!(debug_assertions) { 60_000 } else { 300_000 };
    let (found, runs) = pool.install(|| memo_dp_tests::counted(|| best(0, room)));
    release.send(()).unwrap();
    assert_eq!((found, reported.recv().unwrap()), (190, Ok(())));
    assert!(runs > 19 * room, "{runs}");
}
