//! `capture!`: bodies that read locals, and tables that last as long as their names.

use std::collections::HashMap;

use memo_dp::{FailureKind, Finite, capture, step};
use memo_dp_tests::{Random, counted, panic_text, ran};

use crate::FIB_60;

fn knapsack(seed: u64, len: usize) -> Vec<(usize, u64)> {
    Random(seed).numbers(2 * len, 9).chunks(2).map(|item| (item[0] as usize, item[1])).collect()
}

/// Every schedule, against the same function without the attribute.
macro_rules! agrees_with_plain {
    ($($name:ident: $($option:ident $(= $value:ident)?),*;)*) => {$(
        #[test]
        fn $name() {
            let (items, room) = (knapsack(1, 12), 30);
            capture! {
                fn plain(i: usize, room: usize) -> u64 {
                    let Some(&(weight, value)) = items.get(i) else { return 0 };
                    let skip = plain(i + 1, room);
                    if weight > room { skip } else { skip.max(value + plain(i + 1, room - weight)) }
                }
                #[memo_dp(i in 0..=items.len(), room in 0..=room $(, $option $(= $value)?)*)]
                fn best(i: usize, room: usize) -> u64 {
                    ran();
                    let Some(&(weight, value)) = items.get(i) else { return 0 };
                    let skip = best(i + 1, room);
                    if weight > room { skip } else { skip.max(value + best(i + 1, room - weight)) }
                }
            }
            let (found, runs) = counted(|| (0..=room).map(|room| best(0, room)).collect::<Vec<_>>());
            assert_eq!(found, (0..=room).map(|room| plain(0, room)).collect::<Vec<_>>());
            assert!((200..=13 * 31 + 1).contains(&runs), "{runs}");
        }
    )*};
}

agrees_with_plain! {
    top_down: ;
    strictly: strict;
    swept: bottom_up;
    swept_in_parallel: parallel;
    swept_for_a_handle: bottom_up, handle = _table;
}

#[test]
fn a_loop_of_calls_shares_one_table() {
    let boss: Vec<_> = (0..300_000usize).map(|who| who.checked_sub(1)).collect();
    capture! {
        #[memo_dp]
        fn rank(who: usize) -> usize {
            ran();
            boss[who].map_or(0, |above| rank(above) + 1)
        }
    }
    assert_eq!(counted(|| (0..boss.len()).rev().map(rank).max()), (Some(299_999), 300_000));
}

#[test]
fn each_turn_of_a_loop_has_its_own_table_and_then_frees_the_locals() {
    let (mut first, mut found) = (vec![0u64, 1], Vec::new());
    for _ in 0..2 {
        let mut last = 60;
        capture! {
            #[memo_dp(n in 0..=last, bottom_up, handle = table)]
            fn fib(n: usize) -> u64 {
                if n < 2 { first[n] } else { fib(n - 1) + fib(n - 2) }
            }
        }
        last -= 1;
        let copy = fib;
        found.push((fib(last + 1), copy(1), table.stats().cells));
        first[1] += 1;
    }
    assert_eq!(found, [(FIB_60, 1, Some(61)), (2 * FIB_60, 2, Some(61))]);
    drop(first);
}

#[test]
fn a_grid_frees_what_only_its_ranges_read() {
    let (a, b) = (b"kitten", String::from("sitting"));
    let mut rows = a.len();
    capture! {
        #[memo_dp(i in 0..=rows, j in 0..=b.len(), bottom_up)]
        fn distance(i: usize, j: usize) -> usize {
            if i == 0 || j == 0 {
                return i + j;
            }
            let change = distance(i - 1, j - 1) + usize::from(a[i - 1] != b.as_bytes()[j - 1]);
            change.min(distance(i - 1, j) + 1).min(distance(i, j - 1) + 1)
        }
    }
    rows -= 3;
    assert_eq!((distance(6, 7), distance(rows, 3)), (3, 1));
}

#[test]
fn it_reads_some_fields_of_self_while_others_change() {
    struct Till<T> {
        coins: Vec<usize>,
        unit: T,
        log: Vec<T>,
    }
    impl<T: Copy + Default + std::ops::Add<Output = T>> Till<T> {
        fn count(&mut self, most: usize) {
            capture! {
                #[memo_dp(i in 0..=self.coins.len(), sum in 0..=most, bottom_up)]
                fn ways(i: usize, sum: usize) -> T {
                    if i == self.coins.len() {
                        return if sum == 0 { self.unit } else { T::default() };
                    }
                    let rest = ways(i + 1, sum);
                    if self.coins[i] > sum { rest } else { rest + ways(i, sum - self.coins[i]) }
                }
            }
            for sum in 0..=most {
                self.log.push(ways(0, sum));
            }
        }
    }
    let mut till = Till { coins: vec![1, 2, 5], unit: 1u32, log: Vec::new() };
    till.count(6);
    assert_eq!(till.log, [1, 1, 2, 2, 3, 4, 5]);
}

#[test]
fn keys_and_results_may_borrow() {
    let names: Vec<_> = (0..50).map(|at| format!("t{at}")).collect();
    let roads: HashMap<_, _> =
        (0..50).map(|at| (names[at].clone(), names[at + 1..].to_vec())).collect();
    let word = "ab".repeat(30);
    capture! {
        #[memo_dp(by_content(town))]
        fn farthest(town: &str) -> (u32, &str) {
            ran();
            let (name, onward) = roads.get_key_value(town).unwrap();
            onward.iter().map(|next| farthest(next)).map(|(far, end)| (far + 1, end)).max().unwrap_or((0, name))
        }
        #[memo_dp]
        fn splits(rest: &str) -> u64 {
            if rest.len() < 2 { 1 } else { splits(&rest[1..]) + splits(&rest[2..]) }
        }
    }
    assert_eq!(
        counted(|| (0..50).map(|at| farthest(&format!("t{at}"))).max()),
        (Some((49, "t49")), 50)
    );
    assert_eq!(splits(&word[1..]), FIB_60);
}

#[test]
fn the_handle_shares_the_table() {
    let items = [(3, 30u64), (4, 50), (5, 60)];
    capture! {
        #[memo_dp(i in 0..=items.len(), room in 0..=8, strict, handle = table, steps = Option<usize>)]
        fn best(i: usize, room: usize) -> u64 {
            ran();
            let Some(&(weight, value)) = items.get(i) else { return 0 };
            let skip = step!(None, best(i + 1, room));
            if weight > room { skip } else { skip.max(step!(Some(i), value + best(i + 1, room - weight))) }
        }
    }
    assert_eq!(
        counted(|| (best(0, 8), table.get(0, 8), table.entries().len())),
        ((90, 90, 13), 13)
    );
    assert_eq!(table.at(0, 8).steps().flatten().collect::<Vec<_>>(), [0, 2]);
    assert_eq!(table.try_get(0, 9).unwrap_err().kind(), FailureKind::OutOfRange);
    let mut total = 0;
    table.for_each(|(i, _), value| total += value * u64::from(i == 2));
    assert_eq!((total, table.stats().states), (4 * 60, 36));
}

#[test]
fn a_handle_on_no_cells_or_too_many() {
    let end = 0;
    capture! {
        #[memo_dp(n in 0..end, bottom_up, handle = empty)]
        fn few(n: u8) -> u8 { if n == 0 { 0 } else { few(n - 1) + 1 } }
        #[memo_dp(a in 0..u64::MAX, b in |a| a..u64::MAX, bottom_up, handle = huge)]
        fn many(a: u64, b: u64) -> u64 { if a == 0 { b } else { many(a - 1, b) } }
    }
    empty.for_each(|_, _| panic!("there is no key"));
    assert_eq!((empty.stats().states, few(3), huge.stats().states), (0, 3, 0));
    assert!(panic_text(|| huge.for_each(|_, _| ())).starts_with("table too large in many"));
}

#[test]
fn members_of_a_group_share_their_tables_whichever_is_called() {
    let start = 1u64;
    capture! {
        #[memo_dp(n in 0..=60)]
        fn even(n: usize) -> u64 {
            ran();
            if n < 2 { start * n as u64 } else { odd(n as u32 - 1) + via(n - 2) }
        }
        fn via(n: usize) -> u64 {
            even(n)
        }
        #[memo_dp(handle = odds)]
        fn odd(start: u32) -> u64 {
            ran();
            even(start as usize)
        }
    }
    assert_eq!(counted(|| odd(59)).1, 60 + 59);
    assert_eq!(
        counted(|| (even(60), via(60), odds.get(59) + odd(58))),
        ((FIB_60, FIB_60, FIB_60), 1)
    );
}

#[test]
fn a_function_may_call_one_that_is_written_later_and_does_not_call_back() {
    let sizes = Random(2).numbers(40, 9);
    capture! {
        #[memo_dp(parts in 0..=5, end in 0..=sizes.len())]
        fn least(parts: usize, end: usize) -> u64 {
            if parts == 1 { cost(0, end) } else { (0..=end).map(|k| least(parts - 1, k) + cost(k, end)).min().unwrap() }
        }
        #[memo_dp]
        fn cost(l: usize, r: usize) -> u64 {
            ran();
            sum(&sizes[l..r]).pow(2)
        }
        fn sum(part: &[u64]) -> u64 {
            part.split_first().map_or(0, |(first, rest)| first + sum(rest))
        }
    }
    let whole = sum(&sizes.clone());
    let (found, runs) = counted(|| least(5, 40));
    assert!((whole * whole / 5..whole * whole / 4).contains(&found), "{found}");
    assert_eq!(runs, 41 * 42 / 2);
}

#[test]
fn plain_functions_call_each_other_and_return_borrows() {
    let text = String::from("  padded  ");
    capture! {
        fn left(rest: &str) -> &str { rest.strip_prefix(' ').map_or(rest, right) }
        fn right(rest: &str) -> &str { rest.strip_suffix(' ').map_or(rest, left) }
        fn collect((from, to): (usize, usize), into: &mut String) {
            if from < to {
                into.push_str(&text[from..=from]);
                collect((from + 1, to), into);
            }
        }
    }
    let mut middle = String::new();
    collect((3, 6), &mut middle);
    assert_eq!((left(&text), &*middle), ("padded", "add"));
}

#[test]
fn a_swept_group_is_one_table_that_any_member_traces() {
    let prices = [3i64, 1, 4, 1, 5, 9, 2, 6];
    capture! {
        #[memo_dp(day in 0..=prices.len(), bottom_up, handle = empty_handed)]
        fn free(day: usize) -> i64 {
            ran();
            let Some(price) = prices.get(day) else { return 0 };
            step!('.', free(day + 1)).max(step!('b', holding(day + 1) - price))
        }
        #[memo_dp(d in 0..=prices.len(), handle = with_stock, steps = char)]
        fn holding(d: usize) -> i64 {
            ran();
            let Some(price) = prices.get(d) else { return -99 };
            step!('.', holding(d + 1)).max(step!('s', free(d + 1) + price))
        }
    }
    let (found, runs) = counted(|| (free(0), holding(0), empty_handed.get(6), with_stock.get(6)));
    assert_eq!(found, (15, 18, 4, 6));
    assert!(runs <= 2 * 9 + 2, "{runs}");
    assert_eq!(with_stock.at(0).steps().collect::<String>(), "sbsb.sbs");
    assert_eq!(empty_handed.entries().into_iter().map(|(_, value)| value).max(), Some(15));
}

#[test]
fn finite_keys_become_lanes_beside_another_capture() {
    #[derive(Clone, Copy, Finite)]
    enum Hand {
        Free,
        Holding,
    }
    let prices = [3i64, 1, 4, 1, 5, 9, 2, 6];
    capture! {
        #[memo_dp(day in 0..=prices.len(), bottom_up)]
        fn gain(day: usize, hand: Hand) -> i64 {
            let Some(price) = prices.get(day) else { return 0 };
            gain(day + 1, hand).max(match hand {
                Hand::Free => gain(day + 1, Hand::Holding) - price,
                Hand::Holding => gain(day + 1, Hand::Free) + price,
            })
        }
    }
    capture! {
        #[memo_dp(day in 0..=prices.len(), bottom_up, max_stack = 1 << 20)]
        fn twice(day: usize, holds: bool) -> i64 {
            if day == 0 { 2 * gain(0, Hand::Free) } else { twice(day - 1, !holds) }
        }
    }
    assert_eq!(twice(8, true), 30);
}

#[test]
fn inside_an_annotated_body_it_hides_the_outer_name() {
    #[memo_dp::memo_dp]
    fn f(n: u64) -> u64 {
        let below = if n == 0 { 0 } else { f(n - 1) };
        capture! {
            #[memo_dp]
            fn f(k: u64) -> u64 { if k == 0 { n } else { f(k - 1) } }
        }
        below + f(2)
    }
    assert_eq!(f(4), 10);
}

#[test]
fn a_sweep_reads_the_very_names_that_the_body_does() {
    mod weights {
        #[allow(non_upper_case_globals)]
        pub const gain: u64 = 5;
    }
    macro_rules! common {
        ($other:ident) => {{
            let a = [1, 2, 3, 4].repeat(20);
            capture! {
                #[memo_dp(i in 0..=a.len(), j in 0..=$other.len(), bottom_up)]
                fn f(i: usize, j: usize) -> u64 {
                    use weights::*;
                    if i == a.len() || j == $other.len() {
                        return 0;
                    }
                    if a[i] == $other[j] { gain + f(i + 1, j + 1) } else { f(i + 1, j).max(f(i, j + 1)) }
                }
            }
            f(0, 0)
        }};
    }
    let a = [4, 9].repeat(40);
    assert_eq!(common!(a), 5 * 20);
}

#[test]
#[allow(non_snake_case)]
fn a_sweep_compiles_helpers_in_line_and_reads_capitals_and_macros_arguments() {
    macro_rules! best {
        ($index:ident in $range:expr => $term:expr) => {
            $range.map(|$index| $term).max().unwrap()
        };
    }
    const BONUS: u64 = 1;
    let (W, items) = (30, knapsack(1, 12));
    capture! {
        fn weight(room: usize) -> usize { item(room).0 }
        fn item(at: usize) -> (usize, u64) { items[at] }
        #[memo_dp(i in 0..=items.len(), room in 0..=W, bottom_up)]
        fn swept(i: usize, room: usize) -> u64 {
            if i == items.len() {
                return BONUS;
            }
            best!(k in (0..=usize::from(weight(i) <= room)) => k as u64 * items[i].1 + swept(i + 1, room - k * weight(i)))
        }
        fn plain(i: usize, room: usize) -> u64 {
            let Some(&(weight, value)) = items.get(i) else { return BONUS };
            plain(i + 1, room).max(room.checked_sub(weight).map_or(0, |left| value + plain(i + 1, left)))
        }
    }
    assert_eq!(swept(0, W), plain(0, W));
}
