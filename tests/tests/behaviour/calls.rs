//! Places and spellings of recursive calls.

use memo_dp::memo_dp;
use memo_dp_tests::{counted, ran};

use crate::FIB_60;

#[test]
fn in_closures_and_two_lazy_iterators() {
    #[memo_dp]
    fn catalan(n: u64) -> u64 {
        ran();
        let (left, right) =
            ((0..n).map(|k| catalan(k) + n - n), (0..n).rev().map(move |k| catalan(k) + n - n));
        left.zip(right).map(|(a, b)| a * b).sum::<u64>().max(1)
    }
    assert_eq!(counted(|| catalan(30)), (3_814_986_502_092_304, 31));
}

#[test]
fn in_macro_arguments() {
    macro_rules! raise {
        ($best:ident to $candidate:expr) => {
            $best = $best.max($candidate)
        };
    }
    #[memo_dp(i in 0..=gains.len() + 1)]
    #[allow(clippy::useless_vec)]
    fn best(gains: &[u64], i: usize) -> u64 {
        ran();
        if i >= gains.len() {
            return 0;
        }
        assert!(best(gains, i + 1) >= best(gains, i + 2), "{}", best(gains, i + 1));
        let mut most = vec![best(gains, i + 1); 2][1];
        raise!(most to gains[i] + best(gains, i + 2));
        assert!(matches!(best(gains, i + 1), rest if rest <= most));
        assert_eq!(stringify!(best(gains, 0)), "best(gains, 0)");
        most
    }
    assert_eq!(counted(|| best(&[1; 80], 0)), (40, 82));
}

#[test]
fn in_their_own_arguments() {
    #[memo_dp]
    fn q(n: usize) -> usize {
        ran();
        if n < 3 { 1 } else { q(n - q(n - 1)) + q(n - q(n - 2)) }
    }
    assert_eq!(counted(|| q(1000)), (502, 1000));
}

#[test]
fn as_a_value() {
    #[memo_dp]
    fn doubling(n: u64) -> u64 {
        ran();
        (0..n).map(doubling).sum::<u64>() + 1
    }
    assert_eq!(counted(|| doubling(60)), (1 << 60, 61));
}

#[memo_dp]
fn by_path(n: u64) -> u64 {
    ran();
    if n < 2 { n } else { self::by_path(n - 1) + crate::calls::by_path(n - 2) }
}

struct Numbers;

impl Numbers {
    #[memo_dp]
    fn fib(n: u64) -> u64 {
        ran();
        if n < 2 { n } else { Self::fib(n - 1) + Numbers::fib(n - 2) }
    }

    #[memo_dp]
    fn by_type(n: u64) -> u64 {
        ran();
        if n < 2 { n } else { Numbers::by_type(n - 1) + Numbers::by_type(n - 2) }
    }

    /// The bare name is the free function.
    #[memo_dp]
    fn by_path(n: u64) -> u64 {
        if n == 0 { by_path(10) } else { Self::by_path(n - 1) + 1 }
    }
}

#[test]
fn through_paths() {
    for fib in [by_path, Numbers::fib, Numbers::by_type] {
        assert_eq!(counted(|| fib(60)), (FIB_60, 61));
    }
    assert_eq!(Numbers::by_path(10), 65);
}

#[test]
fn namesakes_are_left_alone() {
    #[memo_dp]
    fn count(word: &str, n: usize) -> usize {
        ran();
        if n < 2 { word.chars().count() * n } else { count(word, n - 1) + count(word, n - 2) }
    }
    #[memo_dp]
    fn max(a: u64, b: u64) -> u64 {
        ran();
        if a < 2 {
            std::cmp::max(a, b) + <u64>::max(0, b) + u64::max(0, b)
        } else {
            max(a - 1, b) + max(a - 2, b)
        }
    }
    #[memo_dp]
    fn shadowed(n: u64) -> u64 {
        ran();
        if n < 2 {
            let shadowed = |n: u64| n * 2;
            return shadowed(n);
        }
        shadowed(n - 1) + shadowed(n - 2)
    }
    assert_eq!(counted(|| count("é", 60) as u64), (FIB_60, 61));
    assert_eq!(counted(|| max(60, 0)), (FIB_60, 61));
    assert_eq!(counted(|| shadowed(60)), (2 * FIB_60, 61));
}

#[test]
fn unseen_calls_start_a_table_of_their_own() {
    #[memo_dp]
    fn scaled(by: u64, n: u64) -> u64 {
        macro_rules! doubled {
            ($n:expr) => {
                scaled(2 * by, $n)
            };
        }
        fn tripled(n: u64) -> u64 {
            scaled(3, n)
        }
        match n {
            0 | 1 => by,
            2 => doubled!(1) + tripled(1),
            _ => scaled(by, n - 1) + scaled(by, n - 2),
        }
    }
    assert_eq!(scaled(1, 4), 11);
}

#[test]
fn functions_made_by_macros() {
    macro_rules! recurrence {
        ($name:ident, $weight:ident, $range:expr, $base:expr) => {
            #[memo_dp(n in $range)]
            fn $name($weight: u64, n: u64) -> u64 {
                ran();
                if n < 2 {
                    n * $base
                } else {
                    $name($weight, n - 1) + $weight * $name($weight, n - 2)
                }
            }
        };
    }
    recurrence!(fib, weight, 0..=60, 2 - 1);
    assert_eq!(counted(|| fib(1, 60)), (FIB_60, 61));

    macro_rules! with_operands {
        ($negative:expr, $sum:expr) => {
            #[memo_dp(n in 0..=2 * $sum, strict)]
            fn operands(n: i32) -> i32 {
                if n == 0 {
                    $negative.pow(2)
                } else {
                    operands(n - 1)
                        + [n - $sum, 0]
                            .iter()
                            .map(|x| format!("{}", x * $sum).parse::<i32>().unwrap())
                            .sum::<i32>()
                }
            }
        };
    }
    with_operands!(-3i32, 1 + 1);
    assert_eq!(operands(4), 13);

    macro_rules! twin_names {
        ($other:ident) => {
            #[memo_dp]
            fn twins(n: u64, $other: u64) -> u64 {
                ran();
                if $other == 0 { n } else { twins($other, $other - 1) + twins(n, $other - 1) }
            }
        };
    }
    twin_names!(n);
    assert_eq!(twins(100, 3), 111);
    assert!(counted(|| twins(0, 40)).1 < 41 * 41);
}

#[test]
#[allow(dead_code, non_camel_case_types)]
fn users_names_do_not_collide() {
    struct Option;
    struct Vec;
    struct Some;
    mod core {}
    mod std {}
    const fn cache(n: u64) -> u64 {
        n
    }
    #[memo_dp(key in 0..=key, handle = r#loop)]
    fn r#fn(table: u64, r#type: &[u64], key: u64) -> u64 {
        ran();
        let (recur, caller, site) = (1, 2, table);
        if key < 2 {
            cache(key) * site * r#type[0]
        } else {
            r#fn(table, r#type, key - recur) + r#fn(table, r#type, key - caller)
        }
    }
    assert_eq!(counted(|| r#fn(1, &[1], 60)), (FIB_60, 61));
    assert_eq!(r#loop(1, &[1], 60).value(), FIB_60);
}
