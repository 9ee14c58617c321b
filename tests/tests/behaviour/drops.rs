//! A table may hold the last reference to a long list, whose drop recurses as deeply as the solve did.

use std::rc::Rc;

use memo_dp::{capture, memo_dp, range_query};

use crate::stack::on_a_small_stack;

const LEN: usize = 200_000;

struct Path(usize, #[allow(dead_code)] Option<Rc<Path>>);

/// The last node has no link, so the caller is left with no list of its own.
fn extended(rest: Option<Rc<Path>>) -> Rc<Path> {
    let len = rest.as_ref().map_or(0, |rest| rest.0 + 1);
    Rc::new(Path(len, rest.filter(|_| len < LEN)))
}

macro_rules! dropped {
    ($($name:ident: ($($option:tt)*), $solve:expr;)*) => {$(
        #[test]
        #[allow(dead_code)]
        fn $name() {
            #[memo_dp($($option)*)]
            fn path(i: usize) -> Rc<Path> {
                extended((i > 0).then(|| path(i - 1)))
            }
            assert_eq!(on_a_small_stack(|| $solve.0), LEN);
        }
    )*};
}

dropped! {
    hash_table: (), path(LEN);
    array: (i in 0..=LEN), path(LEN);
    spills: (i in 0..9), path(LEN);
    sweep: (i in 0..=LEN, bottom_up), path(LEN);
    handle: (handle = table), table(LEN).value();
    swept_handle: (i in 0..=LEN, bottom_up, handle = table), table(LEN).value();
    kept_until_the_thread_ends: (keep), path(LEN);
    kept_until_cleared: (keep), (path(LEN), memo_dp::clear()).0;
}

#[test]
fn captured_tables_and_partial_results() {
    let work = || {
        capture! {
            #[memo_dp]
            fn path(i: usize) -> Rc<Path> {
                extended(range_query!((i.saturating_sub(2)..i).map(path).reduce(|_, last| last)))
            }
        }
        path(LEN).0
    };
    assert_eq!(on_a_small_stack(work), LEN);
}

#[test]
fn a_captured_table_may_borrow_a_later_local() {
    capture! {
        #[memo_dp]
        fn len(word: &str) -> usize {
            if word.is_empty() { 0 } else { len(&word[1..]) + 1 }
        }
    }
    let word = String::from("later");
    assert_eq!(len(&word), 5);
}
