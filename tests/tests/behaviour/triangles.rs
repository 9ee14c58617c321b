//! Stencils on triangles and bands. Every base case has a value of its own, so a cell that gets another's result shows.

use std::collections::HashMap;

use memo_dp::__private::{force_chunks, share_eagerly};
use memo_dp::memo_dp;
use memo_dp_tests::{counted, ran};

/// Large enough for anti-diagonals.
const N: i32 = 70;

fn own(x: i32, y: i32) -> u32 {
    (1000 * x + y).cast_unsigned()
}

/// A test for each shape: the ends of `y`, and the steps that the calls take along `x` and `y`.
macro_rules! shapes {
    ($($name:ident: |$x:ident| $low:expr, $high:expr, ($($dx:tt)*), ($($dy:tt)*);)*) => {$(
        #[test]
        fn $name() {
            shapes!(@ top_down tops $x $low, $high, ($($dx)*), ($($dy)*), strict);
            shapes!(@ swept sweeps $x $low, $high, ($($dx)*), ($($dy)*), bottom_up);
            shapes!(@ shared shares $x $low, $high, ($($dx)*), ($($dy)*), parallel);
            let mut expected = HashMap::new();
            tops(0, 0).for_each(|key, &value| _ = expected.insert(key, value));
            for $x in [0, N / 2, N] {
                for y in [$low, $high] {
                    let (value, runs) = counted(|| swept($x, y));
                    assert!(value == expected[&($x, y)] && runs <= expected.len() + 1, "{} {y}: {value}, {runs} runs", $x);
                }
            }
            share_eagerly();
            for length in [None, Some(3)] {
                force_chunks(length);
                let (one, all) = (sweeps(0, 0), shares(0, 0));
                for (&($x, y), &value) in &expected {
                    assert_eq!([one.get($x, y), all.get($x, y)], [value; 2], "{} {y}", $x);
                }
            }
        }
    )*};
    (@ $f:ident $handle:ident $x:ident $low:expr, $high:expr, ($($dx:tt)*), ($($dy:tt)*), $mode:ident) => {
        #[memo_dp($x in 0..=N, y in |$x| $low..=$high, $mode, handle = $handle)]
        fn $f($x: i32, y: i32) -> u32 {
            ran();
            let is_inside = |$x, y| (0..=N).contains(&$x) && ($low..=$high).contains(&y);
            if !is_inside($x $($dx)*, y) || !is_inside($x, y $($dy)*) {
                return own($x, y);
            }
            $f($x $($dx)*, y).wrapping_mul(3).wrapping_add($f($x, y $($dy)*))
        }
    };
}

shapes! {
    intervals_that_shrink: |x| x, N, (+ 1), (- 1);
    intervals_that_grow: |x| x, N, (- 1), (+ 1);
    intervals_by_their_right_end: |x| 0, x, (- 1), (+ 1);
    a_triangle_towards_its_tip: |x| 0, x, (- 1), (- 1);
    a_triangle_under_the_other_diagonal: |x| 0, N - x, (+ 1), (+ 1);
    a_band_along_the_other_diagonal: |x| N - x, 2 * N - x, (- 1), (- 1);
}
