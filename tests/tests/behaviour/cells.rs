//! Good programs with cells in them, which no refusal may catch. The refused ones are in `compile_errors`.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::error::Error;
use std::fmt::Write;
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

#[test]
fn a_log_may_be_written_by_a_macro_or_a_closure() {
    let (text, seen) = (RefCell::new(String::new()), RefCell::new(HashMap::new()));
    capture! {
        #[memo_dp]
        fn fib(n: u64) -> u64 {
            write!(text.borrow_mut(), ".").unwrap();
            seen.borrow_mut().entry(n % 2).and_modify(|count| *count += 1).or_insert(1);
            if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
        }
    }
    assert_eq!((fib(60), text.borrow().len(), seen.borrow()[&0]), (FIB_60, 61, 31));
}

#[test]
fn a_locals_type_may_be_settled_after_capture() {
    let (mut found, mut names) = (Vec::new(), HashMap::new());
    for round in 0..3 {
        capture! {
            #[memo_dp]
            fn count(n: usize) -> usize {
                if n == 0 { found.len() + names.len() } else { count(n - 1) + 1 }
            }
        }
        let total = count(round);
        found.push(total);
        names.insert(total.to_string(), (0.5, round));
    }
    assert_eq!(found, [0, 3, 6]);
}

#[test]
fn a_body_may_edit_the_cells_that_its_own_clone_holds() {
    #[memo_dp]
    fn row(n: u32) -> Vec<Cell<u32>> {
        if n == 0 {
            return vec![Cell::new(0)];
        }
        let own = row(n - 1);
        for cell in &own {
            cell.set(cell.get() + row(n - 1)[0].get() + 1);
        }
        own
    }
    assert_eq!(row(30)[0].get(), (1 << 30) - 1);
}
