use std::cell::Cell;

use memo_dp::{Kept, memo_dp};

struct Tolls {
    each: Kept<Vec<Cell<u32>>>,
}

#[memo_dp(keep = tolls.each)]
fn total(tolls: &Tolls, from: usize) -> u32 {
    tolls.each.get(from).map_or(0, |toll| toll.get() + total(tolls, from + 1))
}

fn main() {
    let tolls = Tolls { each: vec![Cell::new(2); 3].into() };
    assert_eq!(total(&tolls, 0), 6);
    tolls.each[1].set(3);
    assert_eq!(total(&tolls, 0), 7);
}

// Advice: write `ignore(tolls)` and call `tolls.each.forget()`
// Edit: «keep = tolls.each» to «keep = tolls.each, ignore(tolls)»
// Edit: «set(3);» to «set(3); tolls.each.forget();»
