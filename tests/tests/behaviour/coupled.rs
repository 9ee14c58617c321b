//! Several results for each cell: a group in one table, and a small `Finite` key.

use memo_dp::{Finite, memo_dp, step};
use memo_dp_tests::{Random, counted, panic_text, ran, twins};

use crate::FIB_60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Finite)]
enum Gap {
    Any,
    Down,
    Across,
}

const NEVER: i32 = i32::MIN / 2;

twins! {
    #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
    pub fn by_key(a: &[u8], b: &[u8], i: usize, j: usize, gap: Gap) -> i32 {
        ran();
        match gap {
            Gap::Any if i + j == 0 => 0,
            Gap::Any => {
                let both = if i * j == 0 {
                    NEVER
                } else {
                    by_key(a, b, i - 1, j - 1, Gap::Any) + if a[i - 1] == b[j - 1] { 2 } else { -3 }
                };
                both.max(by_key(a, b, i, j, Gap::Down)).max(by_key(a, b, i, j, Gap::Across))
            }
            Gap::Down if i > 0 => (by_key(a, b, i - 1, j, Gap::Any) - 4).max(by_key(a, b, i - 1, j, gap) - 1),
            Gap::Across if j > 0 => (by_key(a, b, i, j - 1, Gap::Any) - 4).max(by_key(a, b, i, j - 1, gap) - 1),
            _ => NEVER,
        }
    }
}

#[memo_dp]
mod group {
    use super::{NEVER, ran, step};

    #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = table, steps = Option<[u8; 2]>)]
    pub fn any(a: &[u8], b: &[u8], i: usize, j: usize) -> i32 {
        ran();
        if i + j == 0 {
            return 0;
        }
        let gap = step!(None, down(a, b, i, j)).max(step!(None, across(a, b, i, j)));
        if i * j == 0 {
            return gap;
        }
        let (x, y) = (a[i - 1], b[j - 1]);
        gap.max(step!(Some([x, y]), any(a, b, i - 1, j - 1) + if x == y { 2 } else { -3 }))
    }

    #[memo_dp(row in 0..=a.len(), column in 0..=b.len())]
    pub fn down(a: &[u8], b: &[u8], row: usize, column: usize) -> i32 {
        ran();
        let Some(up) = row.checked_sub(1) else { return NEVER };
        let pair = Some([a[up], b'-']);
        step!(pair, any(a, b, up, column) - 4).max(step!(pair, down(a, b, up, column) - 1))
    }

    #[memo_dp(i in 0..=a.len(), j in 0..=b.len())]
    fn across(a: &[u8], b: &[u8], i: usize, j: usize) -> i32 {
        ran();
        if j == 0 {
            return NEVER;
        }
        let pair = Some([b'-', b[j - 1]]);
        step!(pair, any(a, b, i, j - 1) - 4).max(step!(pair, across(a, b, i, j - 1) - 1))
    }
}

/// The two texts that `columns` align, and their score.
fn replay(columns: &[[u8; 2]]) -> ([Vec<u8>; 2], i32) {
    let text = |at: usize| columns.iter().map(|pair| pair[at]).filter(|&c| c != b'-').collect();
    let score = |(at, &[x, y]): (usize, &[u8; 2])| match [x, y].iter().position(|&c| c == b'-') {
        Some(side) if at > 0 && columns[at - 1][side] == b'-' => -1,
        Some(_) => -4,
        None if x == y => 2,
        None => -3,
    };
    ([text(0), text(1)], columns.iter().enumerate().map(score).sum())
}

#[test]
fn both_spellings_equal_the_plain_recursion() {
    let random = &mut Random(1);
    for _ in 0..60 {
        let (m, n) = (random.below(6), random.below(6));
        let (a, b) = (&random.letters(m, 2), &random.letters(n, 2));
        let [any, down] = [Gap::Any, Gap::Down].map(|gap| plain::by_key(a, b, m, n, gap));
        let states = 3 * (m + 1) * (n + 1);
        assert_eq!(counted(|| memoized::by_key(a, b, m, n, Gap::Any)), (any, states));
        assert_eq!(counted(|| group::any(a, b, m, n)), (any, states));
        assert_eq!(counted(|| group::down(a, b, m, n)), (down, states));
    }
}

#[test]
fn steps_pass_through_every_member() {
    for (m, n) in [(0, 0), (0, 3), (30, 17), (650, 700)] {
        let (a, b) = (Random(2).letters(m, 3), Random(3).letters(n, 3));
        let table = group::table(&a, &b, m, n);
        let (mut columns, runs) = counted(|| table.steps().flatten().collect::<Vec<_>>());
        columns.reverse();
        assert!(runs < 2 * 3 * (m + 3) * (n + 3), "{runs} runs");
        let score = memoized::by_key(&a, &b, m, n, Gap::Any);
        assert_eq!(replay(&columns), ([a.clone(), b.clone()], score));
    }
}

#[test]
fn a_handle_lists_its_own_function_and_counts_all() {
    let (table, mut visited) = (group::table(b"a", b"a", 1, 1), Vec::new());
    table.for_each(|key, &score| visited.push((key, score)));
    visited.sort_unstable();
    assert_eq!(visited, [((0, 0), 0), ((0, 1), -4), ((1, 0), -4), ((1, 1), 2)]);
    assert_eq!(
        (table.entries(), table.stats().states, table.stats().cells),
        (visited, 12, Some(12))
    );
}

#[test]
fn a_chain_through_all_the_lanes_of_a_cell() {
    type Bits = (bool, bool, bool);
    fn next((x, y, z): Bits) -> Bits {
        (x ^ (y & z), y ^ z, !z)
    }
    #[memo_dp(n in 0..=n, bottom_up)]
    fn count(n: usize, bits: (bool, bool, bool)) -> u64 {
        ran();
        match (n, bits) {
            (0, _) => 0,
            (_, (true, true, true)) => 1 + count(n - 1, next(bits)),
            _ => 1 + count(n, next(bits)),
        }
    }
    assert_eq!(counted(|| count(1000, (false, false, false))), (8000, 8008));
}

#[test]
fn a_cycle_within_a_cell_fails_only_if_it_is_reached() {
    #[memo_dp(n in 0..=n, bottom_up)]
    fn turn(n: u32, flag: bool) -> u32 {
        match n {
            0 => 0,
            5 => turn(n, !flag),
            _ => turn(n.saturating_sub(2), flag) + 1,
        }
    }
    assert_eq!(turn(8, true), 4);
    let cycle = "cycle in turn: n = 5, flag = true -> n = 5, flag = false -> n = 5, flag = true";
    assert_eq!(panic_text(|| turn(7, true)), cycle.to_owned() + crate::ADVICE);
}

#[test]
fn many_values_and_generic_keys_keep_their_own_cells() {
    #[memo_dp(n in 0..=n, bottom_up)]
    fn nine(n: usize, pair: (Gap, Gap)) -> u64 {
        ran();
        if n < 2 { n as u64 } else { nine(n - 1, (pair.1, pair.0)) + nine(n - 2, pair) }
    }
    struct Turner<T>(fn(T) -> T);
    impl<T: Finite + Copy + std::ops::Not> Turner<T> {
        #[memo_dp(n in 0..=n, bottom_up)]
        fn fib(&self, n: usize, state: T) -> u64 {
            ran();
            let _: T::Output = !state; // Spelled like a variant.
            if n < 2 { n as u64 } else { self.fib(n - 1, self.0(state)) + self.fib(n - 2, state) }
        }
    }
    let (value, runs) = counted(|| nine(60, (Gap::Any, Gap::Down)));
    assert!(value == FIB_60 && runs <= 61 * 9, "{value} in {runs} runs");
    let (value, runs) = counted(|| Turner(|flag: bool| !flag).fib(60, true));
    assert!(value == FIB_60 && runs <= 61 * 2, "{value} in {runs} runs");
}

#[test]
fn lanes_may_own_memory_and_be_kept() {
    #[memo_dp(n in 0..=20, bottom_up, keep)]
    fn word(n: usize, is_long: bool) -> String {
        ran();
        match (n, is_long) {
            (0, _) => ["b", "a"][usize::from(is_long)].into(),
            (_, false) => word(n - 1, true),
            (_, true) => word(n, false) + &word(n - 1, false),
        }
    }
    assert_eq!(counted(|| word(4, true)), ("abaababa".into(), 42));
    assert_eq!(counted(|| word(20, false).len()), (10_946, 0));
}

#[test]
fn a_member_with_other_keys_has_a_table_of_its_own() {
    macro_rules! forward {
        ($module:ident: $($sweep:tt)*) => {
            #[memo_dp]
            mod $module {
                #[memo_dp(t in 0..=t, s in 0..8 $($sweep)*)]
                pub fn alpha(t: usize, s: usize) -> u64 {
                    memo_dp_tests::ran();
                    let arrival = |from: usize| alpha(t - 1, from) * (from + s) as u64 % scale(t - 1);
                    if t == 0 { s as u64 } else { (0..8).map(arrival).sum() }
                }

                #[memo_dp(t in 0..=200)]
                pub fn scale(t: usize) -> u64 {
                    memo_dp_tests::ran();
                    1000 + (0..8).map(|s| alpha(t, s)).sum::<u64>() % 1009
                }
            }
        };
    }
    forward!(top_down:);
    forward!(swept: , bottom_up);
    assert_eq!(counted(|| swept::alpha(200, 3)), counted(|| top_down::alpha(200, 3)));
    assert_eq!(counted(|| swept::scale(200)), (top_down::scale(200), 201 * 9));
}

#[test]
fn two_members_share_a_table_beside_a_third() {
    macro_rules! three {
        ($module:ident: $($sweep:tt)*) => {
            #[memo_dp]
            mod $module {
                use memo_dp_tests::ran;

                #[memo_dp(i in 0..=90, handle = table $($sweep)*)]
                pub fn a(i: usize) -> u64 {
                    ran();
                    if i == 0 { 1 } else { (3 * b(i - 1) + u64::from(c(i - 1, true))) % 1009 }
                }

                #[memo_dp(i in 0..=90)]
                pub fn b(i: usize) -> u64 {
                    ran();
                    if i == 0 { 2 } else { a(i) ^ b(i - 1) ^ u64::from(c(i, false)) }
                }

                #[memo_dp(handle = other)]
                pub fn c(i: usize, turn: bool) -> u32 {
                    ran();
                    if i == 0 { 5 } else { (c(i - 1, !turn) + (b(i / 2) ^ a(i)) as u32) % 1009 }
                }
            }
        };
    }
    three!(top_down:);
    three!(swept: , bottom_up);
    let (found, runs) = counted(|| {
        [
            swept::a(90),
            swept::table(90).value(),
            swept::b(90),
            swept::other(90, true).value().into(),
        ]
    });
    let expected = [
        top_down::a(90),
        top_down::table(90).value(),
        top_down::b(90),
        top_down::other(90, true).value().into(),
    ];
    assert!(found == expected && runs < 4 * 91 * 9, "{found:?} in {runs} runs");
    assert_eq!(
        [swept::c(77, false), top_down::c(77, false)],
        [swept::other(0, true).get(77, false); 2]
    );
}
