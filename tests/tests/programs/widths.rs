//! As `kernels.rs`, for loads that stand in a branch. AVX2 can mask none of less than 32 bits.

use std::hint::black_box;

use memo_dp::memo_dp;

macro_rules! of_width {
    ($($branches:ident $guard:ident $result:ty;)*) => {$(
        #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
        fn $branches(a: &[u8], b: &[u8], i: usize, j: usize) -> $result {
            if i == a.len() || j == b.len() {
                0
            } else if a[i] == b[j] {
                $branches(a, b, i + 1, j + 1).wrapping_add(1)
            } else {
                $branches(a, b, i + 1, j).max($branches(a, b, i, j + 1))
            }
        }

        #[memo_dp(i in 0..=sizes.len(), room in 0..=room, bottom_up)]
        fn $guard(sizes: &[u8], i: usize, room: usize) -> $result {
            let Some(&size) = sizes.get(i) else { return 0 };
            let (skip, weight) = ($guard(sizes, i + 1, room), usize::from(size));
            if weight > room { skip } else { skip.max($guard(sizes, i + 1, room - weight).wrapping_add(size.into())) }
        }
    )*};
}

of_width!(branches_8 guard_8 u8; branches_16 guard_16 u16; branches_32 guard_32 u32; branches_64 guard_64 u64;);

/// A letter is read only if another matches.
#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn swaps(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    if i == 0 || j == 0 {
        return (i + j) as u32;
    }
    let best = swaps(a, b, i - 1, j).min(swaps(a, b, i, j - 1)) + 1;
    if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] { best.min(swaps(a, b, i - 2, j - 2) + 1) } else { best }
}

/// With a call that no vector loop can hold.
#[memo_dp(n in 0..=n, k in 0..=k, bottom_up)]
fn scalar(n: usize, k: usize) -> u8 {
    if n == 0 || k == 0 { 1 } else { black_box(scalar(n - 1, k - 1)).wrapping_add(scalar(n - 1, k)) }
}

fn main() {
    let n: usize = black_box(3000);
    let text: Vec<_> = (0..2 * n).map(|at| (at * at % 23 + 1) as u8).collect();
    let (a, b, sizes) = (&text[..n], &text[n..], &text[..n / 10]);
    black_box::<u64>(match std::env::args().nth(1).unwrap().as_str() {
        "branches_8" => branches_8(a, b, 0, 0).into(),
        "branches_16" => branches_16(a, b, 0, 0).into(),
        "branches_32" => branches_32(a, b, 0, 0).into(),
        "branches_64" => branches_64(a, b, 0, 0),
        "guard_8" => guard_8(sizes, 0, 10 * n).into(),
        "guard_16" => guard_16(sizes, 0, 10 * n).into(),
        "guard_32" => guard_32(sizes, 0, 10 * n).into(),
        "guard_64" => guard_64(sizes, 0, 10 * n),
        "swaps" => swaps(a, b, n, n).into(),
        _ => scalar(n, n).into(),
    });
    println!("{}", n * n);
}
