//! Good programs with cells in them, which no refusal may catch. The refused ones are in `compile_errors`.

use std::cell::{Cell, OnceCell, RefCell};
use std::error::Error;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use memo_dp::{capture, memo_dp};
use memo_dp_tests::{counted, ran};

use crate::FIB_60;

#[test]
fn a_counter_or_a_log_in_capture_needs_no_option() {
    let (log, total, atomic, lock) =
        (RefCell::new(vec![]), RefCell::new(0), AtomicUsize::new(0), Mutex::new(0));
    let runs = Cell::new(0);
    capture! {
        #[memo_dp]
        fn fib(n: u64) -> u64 {
            log.borrow_mut().push(n);
            *total.borrow_mut() += 1;
            atomic.fetch_add(1, Relaxed);
            *lock.lock().unwrap() += 1;
            runs.set(runs.get() + 1);
            if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
        }
    }
    assert_eq!(fib(60), FIB_60);
    let counts = [
        log.borrow().len(),
        *total.borrow(),
        atomic.load(Relaxed),
        *lock.lock().unwrap(),
        runs.get(),
    ];
    assert_eq!(counts, [61; 5]);
}

#[test]
fn capture_ignores_a_local_beside_a_handle() {
    let seeds = RefCell::new([0, 1]);
    capture! {
        #[memo_dp(ignore(seeds), handle = table)]
        fn fib(n: usize) -> u64 {
            if n < 2 { seeds.borrow()[n] } else { fib(n - 1) + fib(n - 2) }
        }
    }
    assert_eq!((fib(60), table.stats().states), (FIB_60, 61));
}

#[test]
fn write_once_cells_and_types_that_are_not_known_pass() {
    type Lazy = (OnceCell<u64>, OnceLock<u64>);
    #[memo_dp]
    fn fib<C: AsRef<[u64]>>(
        lazy: &Lazy,
        seeds: &C,
        add: &dyn Fn(u64, u64) -> u64,
        n: usize,
    ) -> u64 {
        ran();
        match n {
            0 => *lazy.0.get_or_init(|| seeds.as_ref()[0]),
            1 => *lazy.1.get_or_init(|| seeds.as_ref()[1]),
            _ => add(fib(lazy, seeds, &*add, n - 1), fib(lazy, seeds, &*add, n - 2)),
        }
    }
    assert_eq!(counted(|| fib(&Lazy::default(), &[0, 1], &|a, b| a + b, 60)), (FIB_60, 61));
}

#[test]
fn a_result_may_own_a_cell_or_share_an_error() {
    #[memo_dp]
    fn owned(n: u64) -> Vec<RefCell<u64>> {
        if n < 2 {
            return vec![RefCell::new(n)];
        }
        let sum = owned(n - 1);
        *sum[0].borrow_mut() += *owned(n - 2)[0].borrow();
        sum
    }
    #[memo_dp]
    fn checked(n: u64) -> Result<Rc<u64>, Rc<dyn Error>> {
        if n < 2 {
            return Ok(Rc::new(n));
        }
        let sum = checked(n - 1)?.checked_add(*checked(n - 2)?);
        sum.map(Rc::new).ok_or_else(|| Rc::from(Box::<dyn Error>::from("too large")))
    }
    assert_eq!((*owned(60)[0].borrow(), *checked(60).unwrap()), (FIB_60, FIB_60));
    assert!(checked(99).is_err());
}
