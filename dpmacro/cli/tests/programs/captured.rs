//! `capture!` in each way that it can be named, and the wiring that only some bodies get.

use std::rc::Rc;

use memo_dp::{capture, capture as remember, memo_dp, step};

macro_rules! chmin {
    ($least:expr, $other:expr) => { if $other < $least { $least = $other } };
}

#[memo_dp(i in 0..=a.len())]
fn capped(a: &[u32], k: u32, i: usize) -> Vec<u32> {
    fn rest(a: &[u32], k: u32, i: usize) -> Vec<u32> { capped(a, k, i + 1) }
    let Some(mut own) = a.get(i).copied() else { return Vec::new() };
    if k > 0 {
        chmin!(own, k);
    }
    [vec![own], rest(a, k, i)].concat()
}

fn main() {
    let (a, b, gap) = (String::from("kitten"), b"sitting".to_vec(), 1);
    capture! {
        #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = table, steps = char)]
        fn edits(i: usize, j: usize) -> usize {
            if i == 0 || j == 0 {
                return (i + j) * gap;
            }
            let change = step!('=', edits(i - 1, j - 1) + differs(a.as_bytes()[i - 1], b[j - 1]));
            change.min(step!('-', edits(i - 1, j) + gap)).min(step!('+', edits(i, j - 1) + gap))
        }
        fn differs(x: u8, y: u8) -> usize { usize::from(x != y) }
    }
    remember! {
        #[memo_dp(by_address(text))]
        fn length(text: &Rc<str>) -> usize { text.len() + edits(6, 7) }
    }
    memo_dp::capture! {
        fn total(n: usize) -> usize { if n == 0 { gap } else { total(n - 1) + n } }
    };
    let script: String = table.at(6, 7).steps().collect();
    println!("{script} {} {} {:?}", length(&"abc".into()), total(3), capped(&[1, 5], 2, 0));
}
