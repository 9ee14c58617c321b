//! Depth is bounded by `max_stack`, not by the thread's stack.

use std::hint::black_box;

use memo_dp::memo_dp;

const DEPTH: u64 = if cfg!(debug_assertions) { 200_000 } else { 10_000_000 };

pub(crate) fn on_a_small_stack<R: Send + 'static>(work: fn() -> R) -> R {
    std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap()
}

#[test]
fn a_long_chain_on_a_small_thread() {
    #[memo_dp(n in 0..=n)]
    fn on_array(n: u64) -> u64 {
        (0..n).next_back().map_or(0, |less| on_array(less) + 1)
    }
    #[memo_dp]
    fn on_hash(n: u64) -> u64 {
        if n == 0 { 0 } else { on_hash(n - 1) + 1 }
    }
    assert_eq!(on_a_small_stack(|| (on_array(DEPTH), on_hash(DEPTH))), (DEPTH, DEPTH));
}

#[test]
fn a_body_has_megabytes_of_its_own_at_any_depth() {
    #[memo_dp(n in 0..=n)]
    fn roomy(n: u32) -> u32 {
        #[inline(never)]
        #[allow(clippy::large_stack_arrays)]
        fn scratch() -> u32 {
            black_box(&[black_box(1u8); 2 << 20])[1 << 20].into()
        }
        let own = if n.is_multiple_of(1000) { scratch() } else { 0 };
        own + if n == 0 { 0 } else { roomy(n - 1) }
    }
    assert_eq!(on_a_small_stack(|| roomy(300_000)), 301);
}

#[test]
fn solves_nest_deeply() {
    #[memo_dp]
    fn outer(n: u32, again: bool) -> u32 {
        if again { outer(n, false) } else { unseen(n) }
    }
    fn unseen(n: u32) -> u32 {
        if n == 0 { 0 } else { outer(n - 1, true) + 1 }
    }
    assert_eq!(on_a_small_stack(|| unseen(100_000)), 100_000);
}

#[test]
fn a_solve_in_a_thread_locals_destructor() {
    #[memo_dp(keep)]
    fn fib(n: u64) -> u64 {
        if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
    }
    struct Last(std::sync::mpsc::Sender<u64>);
    impl Drop for Last {
        fn drop(&mut self) {
            self.0.send(fib(60)).unwrap();
        }
    }
    thread_local!(static LAST: std::cell::OnceCell<Last> = const { std::cell::OnceCell::new() });
    let (sender, receiver) = std::sync::mpsc::channel();
    let work = move || (LAST.with(|last| last.set(Last(sender)).is_ok()), fib(10));
    assert_eq!(std::thread::spawn(work).join().unwrap(), (true, 55));
    assert_eq!(receiver.recv(), Ok(crate::FIB_60));
}

fn plain_depth(n: usize) -> usize {
    if n == 0 { 0 } else { black_box(plain_depth(n - 1)) + 1 }
}

#[test]
fn a_large_thread_keeps_its_stack_for_the_body_and_is_outgrown_too() {
    #[memo_dp(n in 0..=n)]
    fn score(helper_depth: usize, n: usize) -> usize {
        if n == 0 { plain_depth(helper_depth) } else { score(helper_depth, n - 1) + 1 }
    }
    let on = |bytes, work: fn() -> usize| {
        std::thread::Builder::new().stack_size(bytes).spawn(work).unwrap().join().unwrap()
    };
    assert_eq!(on(512 << 20, || score(3_000_000, 3)), 3_000_003);
    assert_eq!(on(24 << 20, || score(9, 1_000_000)), 1_000_009);
}

#[test]
fn a_plain_member_recurses_deeply_while_a_body_runs_again() {
    #[memo_dp]
    mod group {
        #[memo_dp(n in 0..=n, handle = table)]
        pub fn best(gap: u32, n: u32) -> u64 {
            if n == 0 { 0 } else { walk(gap, n, gap) }
        }
        fn walk(gap: u32, n: u32, left: u32) -> u64 {
            if left == 0 { best(gap, n - 1) } else { super::black_box(walk(gap, n, left - 1)) + 1 }
        }
    }
    let table = group::table(1_000_000, 2);
    assert_eq!((table.value(), table.dot().matches("->").count()), (2_000_000, 2));
}

#[test]
#[allow(clippy::large_stack_arrays)]
fn large_results_need_nothing_of_the_threads_stack() {
    type Board = [[u64; 100]; 100];
    #[memo_dp(n in 0..=n, bottom_up)]
    fn board(n: usize) -> Board {
        if n < 2 {
            return [[n as u64; 100]; 100];
        }
        let mut next = board(n - 1);
        next[0][0] += board(n - 2)[0][0];
        next
    }
    #[memo_dp(n in 0..=n, bottom_up)]
    fn in_lanes(n: usize, turn: (bool, bool, bool)) -> [u64; 16_000] {
        if n == 0 {
            return [u64::from(turn.0); 16_000];
        }
        let mut next = in_lanes(n - 1, (turn.1, turn.2, turn.0));
        next[0] += 1;
        next
    }
    let work = || (board(20)[0][0], in_lanes(6, (true, false, false))[0]);
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap();
    assert_eq!(thread.join().unwrap(), (6765, 7));
}
