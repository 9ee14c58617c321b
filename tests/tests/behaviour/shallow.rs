//! Bodies that call no function. An optimised build sweeps them on the caller's stack, and cuts their layers at a guard.
//! They cannot count their runs, so each is too large to finish without a table.

use memo_dp::__private::limit_level;
use memo_dp::{memo_dp, step};
use memo_dp_tests::Random;

/// Compares a function with `bottom_up` and itself top-down, at each level.
macro_rules! as_top_down {
    ([$($ranges:tt)*] fn $f:ident $params:tt -> $result:ty $body:block => $args:tt) => {{
        let expected = {
            #[memo_dp]
            fn $f $params -> $result $body
            $f $args
        };
        #[memo_dp($($ranges)*, bottom_up, handle = table)]
        fn $f $params -> $result $body
        for level in 0..=2 {
            limit_level(level);
            assert_eq!([$f $args, table $args.value()], [expected; 2], "at level {level}");
        }
    }};
}

#[test]
fn a_layer_may_be_cut_anywhere() {
    let mut sizes: Vec<_> = Random(1).numbers(60, 90).iter().map(|&size| size as usize).collect();
    // No shift, one of all the layer, and one past it.
    sizes[20..23].copy_from_slice(&[0, 300, 301]);
    as_top_down!([i in 0..=sizes.len(), room in 0..=room] fn f(sizes: &[usize], i: usize, room: usize) -> u16 {
        let Some(&size) = sizes.get(i) else { return 0 };
        let skip = f(sizes, i + 1, room);
        if size > room { skip } else { skip.max(i as u16 + f(sizes, i + 1, room - size)) }
    } => (&sizes, 0, 300));
    as_top_down!([i in 0..=sizes.len(), sum in 0..=sum] fn f(sizes: &[usize], i: usize, sum: usize) -> bool {
        let Some(&size) = sizes.get(i) else { return sum == 0 };
        f(sizes, i + 1, sum) || 2 * size <= sum && f(sizes, i + 1, sum - 2 * size)
    } => (&sizes, 0, 301));
    as_top_down!([i in 0..=sizes.len(), sum in 0..=sum] fn f(sizes: &[usize], i: usize, sum: usize) -> u8 {
        let Some(&size) = sizes.get(i) else { return u8::from(sum == 0) };
        let with = if size < sum { f(sizes, i, sum - size - 1) } else { 0 };
        with.wrapping_add(f(sizes, i + 1, sum))
    } => (&sizes, 0, 300));
    // The shift differs from cell to cell.
    as_top_down!([i in 0..=i, room in 0..=room] fn f(sizes: &[usize], i: usize, room: usize) -> u32 {
        if i < 2 { return room as u32; }
        let size = sizes[(i + room) % sizes.len()];
        (f(sizes, i - 1, room) + if size > room { 0 } else { f(sizes, i - 2, room - size) }) % 1009
    } => (&sizes, 70, 300));
}

#[test]
fn short_rows_of_any_shape() {
    for (height, width) in
        [(60, 0), (60, 1), (60, 2), (60, 7), (0, 9), (1, 9), (50, 31), (50, 63), (9, 200)]
    {
        as_top_down!([i in 0..=i, j in 0..=j + 2] fn f(i: usize, j: usize) -> u32 {
            if i < 2 || j < 2 { (i + 3 * j) as u32 } else { (f(i - 2, j - 1) + 2 * f(i, j - 2) + 3 * f(i - 1, j - 1) + f(i, j - 1)) % 1009 }
        } => (height, width));
        as_top_down!([i in 0..=i, j in 0..=last] fn f(last: usize, i: usize, j: usize) -> u32 {
            if i == 0 { return j as u32; }
            let right = if j < last { f(last, i - 1, j + 1) } else { 5 };
            (right + if j > 0 { 2 * f(last, i - 1, j - 1) } else { 7 }) % 1009
        } => (width, height, width / 2));
        // Cells at the right edge are poisoned.
        as_top_down!([i in 0..=i, j in 0..=j + i] fn f(i: usize, j: usize) -> u32 {
            if i == 0 { j as u32 } else { (f(i - 1, j + 1) + 2 * f(i - 1, j)) % 1009 }
        } => (height, width / 8));
    }
}

#[test]
fn whatever_recurses_leaves_the_callers_stack() {
    #[memo_dp(n in 0..=n, bottom_up)]
    fn on_demand(n: i64) -> i64 {
        if n == -3000 { 0 } else { on_demand(n - 1) + 1 }
    }
    #[memo_dp(l in 0..=3, r in |l| l..=3, bottom_up, handle = declined, steps = ())]
    fn tiny(l: i64, r: i64) -> i64 {
        if l == r {
            return if r == -100_000 { 0 } else { step!((), tiny(l.min(0) - 1, r.min(0) - 1) + 1) };
        }
        (l..r).map(|k| step!((), tiny(l, k) + tiny(k + 1, r))).min().unwrap_or(0)
    }
    let small = std::thread::Builder::new().stack_size(128 << 10);
    let found = small
        .spawn(|| (on_demand(3_000_000), declined(0, 0).value(), declined(0, 0).steps().count()));
    assert_eq!(found.unwrap().join().unwrap(), (3_003_000, 100_000, 100_000));
}

#[test]
fn a_users_method_with_a_familiar_name_has_its_stack() {
    struct Chain;
    impl Chain {
        fn get(&self, len: usize) -> usize {
            if len == 0 {
                0
            } else {
                std::hint::black_box(Chain.get(len - 1)) + size_of_val(self) + 1
            }
        }
    }
    #[memo_dp(n in 0..=n, bottom_up)]
    fn f(chain: &Chain, n: usize) -> usize {
        if n == 0 { chain.get(50_000) } else { f(chain, n - 1) + 1 }
    }
    let small = std::thread::Builder::new().stack_size(128 << 10);
    assert_eq!(small.spawn(|| f(&Chain, 3)).unwrap().join().unwrap(), 50_003);
}
