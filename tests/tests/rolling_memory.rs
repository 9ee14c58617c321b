//! What a `bottom_up` call or handle allocates, in bytes. It has a binary of its own, for the allocator.

use memo_dp::{memo_dp, monotone, range_query, step};

const SIDE: usize = 1000;
const ROW_BYTES: u64 = 8 * (SIDE as u64 + 1);

fn peak_bytes(work: impl FnOnce() -> u64) -> u64 {
    allocation_counter::measure(|| assert_ne!(work(), 0)).bytes_max
}

/// `work` must hold `rows` rows at its peak, and little else.
#[track_caller]
fn holds(rows: u64, work: impl FnOnce() -> u64) {
    let peak = peak_bytes(work);
    assert!((rows * ROW_BYTES..rows * ROW_BYTES + 4096).contains(&peak), "{peak} bytes");
}

#[test]
fn a_window_holds_no_row() {
    #[memo_dp(n in 0..=n, bottom_up)]
    fn lagged(n: usize) -> u64 {
        if n < 20 { 1 } else { lagged(n - 1).wrapping_add(lagged(n - 20)) }
    }
    holds(0, || lagged(SIDE * SIDE));
}

#[test]
fn layers_hold_those_that_are_read() {
    #[memo_dp(i in 0..=i, j in 0..=j, bottom_up)]
    fn mixed(i: usize, j: usize) -> u64 {
        if i < 2 { j as u64 + 1 } else { mixed(i - 1, j * 7 % SIDE).wrapping_add(mixed(i - 2, j)) }
    }
    holds(3, || mixed(SIDE, SIDE));
}

#[test]
fn a_stencil_holds_a_few_fronts() {
    #[memo_dp(i in 0..=i, j in 0..=j, bottom_up)]
    fn rows(i: usize, j: usize) -> u64 {
        if i == 0 || j == 0 { 1 } else { rows(i - 1, j).max(rows(i - 1, j - 1) + 1) }
    }
    #[memo_dp(i in 0..=i, j in 0..=j, bottom_up)]
    fn diagonals(i: usize, j: usize) -> u64 {
        if i == 0 || j == 0 {
            1
        } else {
            diagonals(i, j - 1).max(diagonals(i - 1, j) + diagonals(i - 1, j - 1) % 2)
        }
    }
    holds(2, || rows(SIDE, SIDE));
    holds(3, || diagonals(SIDE, SIDE));
}

/// Spellings that read outside their ranges or hide their offsets, which must still roll.
#[test]
fn ordinary_spellings_hold_a_few_rows() {
    #[memo_dp(i in 0..=n, open in 0..=n, bottom_up)]
    fn brackets(n: usize, i: usize, open: usize) -> u64 {
        if i == n {
            return u64::from(open == 0);
        }
        let closed = if open > 0 { brackets(n, i + 1, open - 1) } else { 0 };
        (brackets(n, i + 1, open + 1) + closed) % 1_000_000_007
    }
    #[memo_dp(i in 0..=steps.len(), d in -500..=500, bottom_up)]
    fn signed(steps: &[i64], i: usize, d: i64) -> u64 {
        let Some(step) = steps.get(i) else { return u64::from(d == 0) };
        (signed(steps, i + 1, d + step) + signed(steps, i + 1, d - step)) % 1_000_000_007
    }
    #[memo_dp(i in 0..a.len(), j in 0..a.len(), bottom_up)]
    fn matched(a: &[u8], i: usize, j: usize) -> u64 {
        match (i, j) {
            (0, _) | (_, 0) => 0,
            (i, j) if a[i - 1] == a[j - 1] => matched(a, i - 1, j - 1) + 1,
            (i, j) => matched(a, i - 1, j).max(matched(a, i, j - 1)),
        }
    }
    #[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up)]
    fn overdrawn(items: &[i64], i: usize, room: i64) -> u64 {
        if room < 0 || i == items.len() {
            return u64::from(room >= 0);
        }
        overdrawn(items, i + 1, room).max(overdrawn(items, i + 1, room - items[i]) + 1)
    }
    let peaks = [
        peak_bytes(|| brackets(SIDE, 0, 0)),
        peak_bytes(|| signed(&[2; 250], 0, 0)),
        peak_bytes(|| matched(&[1; SIDE], SIDE, SIDE)),
        peak_bytes(|| overdrawn(&[7; SIDE], 0, 1000)),
    ];
    assert!(peaks.iter().all(|&peak| peak < 25 * ROW_BYTES), "{peaks:?} bytes");
}

/// The whole table would take `SIDE` rows.
#[test]
fn a_handle_holds_checkpoints_and_one_block() {
    #[memo_dp(i in 0..=i, j in 0..=j, bottom_up, handle = by_layers, steps = ())]
    fn layers(i: usize, j: usize) -> u64 {
        if i == 0 { j as u64 } else { step!((), 1 + layers(i - 1, j / 2)) }
    }
    #[memo_dp(i in 0..=i, j in 0..=j, bottom_up, handle = by_tiles, steps = ())]
    fn tiles(i: usize, j: usize) -> u64 {
        if i == 0 || j == 0 {
            return 1;
        }
        let (up, left) = (step!((), 1 + tiles(i - 1, j)), step!((), 1 + tiles(i, j - 1)));
        up.max(left)
    }
    macro_rules! peaks {
        ($table:ident) => {{
            let visited = || {
                let mut count = 0;
                $table(SIDE, SIDE).for_each(|_, _| count += 1);
                count
            };
            let traced = || $table(SIDE, SIDE).steps().count() as u64;
            [peak_bytes(|| $table(SIDE, SIDE).value()), peak_bytes(visited), peak_bytes(traced)]
        }};
    }
    for peaks in [peaks!(by_layers), peaks!(by_tiles)] {
        assert!(peaks.iter().all(|&peak| peak < SIDE as u64 / 8 * ROW_BYTES), "{peaks:?} bytes");
    }
}

#[test]
fn coupled_tables_roll_as_one() {
    #[memo_dp]
    mod pair {
        #[memo_dp(i in 0..=i, j in 0..=j, bottom_up)]
        pub(crate) fn ways(i: usize, j: usize) -> u64 {
            if i == 0 { 1 } else { up_to(i - 1, j) % 1_000_000_007 }
        }

        #[memo_dp(i in 0..=i, j in 0..=j)]
        fn up_to(i: usize, j: usize) -> u64 {
            ways(i, j) + if j == 0 { 0 } else { up_to(i, j - 1) }
        }
    }
    holds(2 * 2, || pair::ways(SIDE, SIDE));
}

#[test]
fn markers_hold_a_layer_or_a_window() {
    #[memo_dp(i in 0..=i, j in 0..=j, bottom_up)]
    fn scattered(i: usize, j: usize) -> u64 {
        let first = j * 7919 % SIDE;
        if i == 0 {
            j as u64
        } else {
            range_query!((first..first + j % (SIDE - first)).map(|k| scattered(i - 1, k)).max())
                .unwrap_or(1)
        }
    }
    #[memo_dp(n in 0..=n, bottom_up)]
    fn window(n: usize) -> u64 {
        range_query!((n.saturating_sub(1000)..n).map(|k| window(k) + 1).min()).unwrap_or(0)
    }
    #[memo_dp(i in 0..=i, j in 0..=j, bottom_up)]
    fn split(i: usize, j: usize) -> u64 {
        if i == 0 {
            (j * j) as u64
        } else {
            monotone!((0..=j).map(|k| split(i - 1, k) + (j - k).pow(2) as u64).min()).unwrap()
        }
    }
    memo_dp::__private::check_terms(0);
    for (rows, peak) in
        [(40, peak_bytes(|| scattered(200, SIDE))), (6, peak_bytes(|| split(200, SIDE)))]
    {
        assert!(peak < rows * ROW_BYTES, "{peak} bytes");
    }
    assert!(peak_bytes(|| window(100 * SIDE)) < 4 * ROW_BYTES);
}
