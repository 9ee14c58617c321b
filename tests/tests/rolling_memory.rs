//! What a plain `bottom_up` call allocates, in bytes. It has a binary of its own, for the allocator.

use memo_dp::memo_dp;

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
    #[memo_dp(i in 0..=i, j in 0..=j, bottom_up, handle = table)]
    fn mixed(i: usize, j: usize) -> u64 {
        if i < 2 { j as u64 + 1 } else { mixed(i - 1, j * 7 % SIDE).wrapping_add(mixed(i - 2, j)) }
    }
    holds(3, || mixed(SIDE, SIDE));
    assert!(peak_bytes(|| table(SIDE, SIDE).value()) > SIDE as u64 * ROW_BYTES);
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
