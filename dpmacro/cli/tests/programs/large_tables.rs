//! Tables that a bundle must not keep whole: in `capture!`, and traced through layers and through anti-diagonals.

use memo_dp::{capture, memo_dp, step};

#[memo_dp(i in 0..=i, room in 0..=room, bottom_up, handle = packing, steps = bool)]
fn most(weight: usize, i: usize, room: usize) -> u64 {
    if i == 0 {
        return 0;
    }
    let without = step!(false, most(weight, i - 1, room));
    if weight > room { without } else { without.max(step!(true, most(weight, i - 1, room - weight) + 1)) }
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = common, steps = bool)]
fn length(a: &[u8], b: &[u8], i: usize, j: usize) -> u64 {
    if i == a.len() || j == b.len() {
        0
    } else if a[i] == b[j] {
        step!(true, length(a, b, i + 1, j + 1) + 1)
    } else {
        step!(false, length(a, b, i + 1, j)).max(step!(false, length(a, b, i, j + 1)))
    }
}

fn main() {
    let weights = vec![250; 500];
    capture! {
        #[memo_dp(i in 0..=weights.len(), room in 0..=100_000, bottom_up)]
        fn count(i: usize, room: usize) -> u64 {
            let Some(&weight) = weights.get(i) else { return 0 };
            count(i + 1, room).max(if weight > room { 0 } else { count(i + 1, room - weight) + 1 })
        }
    }
    let taken = packing(500, 500, 100_000).steps().filter(|&takes| takes).count();
    let (a, b) = (b"ab".repeat(3000), b"ba".repeat(3000).into_iter().chain([b'c'; 1000]).collect::<Vec<_>>());
    let table = common(&a, &b, 0, 0);
    println!("{} {} {} {}", count(0, 100_000), taken, table.value(), table.steps().filter(|&kept| kept).count());
}
