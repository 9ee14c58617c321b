//! `handle = name`

use memo_dp::memo_dp;
use memo_dp_tests::{counted, ran};

#[memo_dp(n in 0..=n, k in 0..=n, handle = pascal)]
fn choose(n: usize, k: usize) -> u64 {
    ran();
    if k == 0 || k == n { 1 } else { choose(n - 1, k - 1) + choose(n - 1, k) }
}

#[test]
fn it_computes_only_what_is_missing() {
    let (table, runs) = counted(|| pascal(20, 10));
    assert_eq!((runs, table.stats().states, table.entries()), (0, 0, vec![]));
    assert_eq!(counted(|| table.get(2, 1)), (2, 3));
    assert_eq!(table.entries(), [((1, 0), 1), ((1, 1), 1), ((2, 1), 2)]);
    assert_eq!(counted(|| table.value()), (184_756, 117));
    assert_eq!(counted(|| (table.try_get(10, 3), table.try_value())), ((Ok(120), Ok(184_756)), 0));
    assert_eq!(table.get(21, 10), 352_716);
    assert_eq!(table.stats().spilled, 1);
}

#[test]
fn an_array_costs_a_byte_beside_each_value_but_a_wide_number() {
    #[memo_dp(n in 0..100, handle = table)]
    fn narrow(n: u8) -> u16 {
        if n == 0 { 0 } else { narrow(n - 1) }
    }
    assert_eq!(pascal(9, 0).stats().to_string(), "0 states, 0 spilled, 800 bytes");
    assert_eq!(table(0).stats().bytes, 300);
}

#[test]
fn keys_are_in_signature_order_whatever_the_layout() {
    #[memo_dp(i in 0..=i, room in 0..=room, bottom_up, handle = table)]
    fn count(flag: bool, room: u32, step: u32, i: u8) -> u32 {
        if i == 0 {
            room + u32::from(flag)
        } else {
            count(!flag, room.saturating_sub(step), step, i - 1)
        }
    }
    let table = table(false, 5, 2, 1);
    assert_eq!((table.value(), table.get(true, 4, 1)), (4, 2));
    assert!(table.entries().contains(&((false, 5, 1), 4)));
}

#[test]
fn it_can_move_to_another_thread() {
    let table = pascal(20, 10);
    assert_eq!(table.get(4, 2), 6);
    assert_eq!(std::thread::spawn(move || table.value()).join().unwrap(), 184_756);
}

#[test]
fn context_and_borrowed_keys_share_a_lifetime() {
    #[memo_dp(handle = table)]
    fn ways(towels: &[&str], design: &str) -> u64 {
        ran();
        towels
            .iter()
            .filter_map(|towel| design.strip_prefix(towel))
            .map(|rest| ways(towels, rest))
            .sum::<u64>()
            .max(1)
    }
    let design = "a".repeat(59);
    let table = table(&["a", "aa"], &design);
    assert_eq!(counted(|| (table.value(), table.get(&design[50..]))), ((crate::FIB_60, 55), 60));
}
