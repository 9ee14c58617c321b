//! Lanes, steps, and keys outside the ranges.

use memo_dp::{memo_dp, step};

/// The best haul from houses of which no two are neighbours. A call may land two past the range.
#[memo_dp(house in 0..loot.len(), bottom_up, handle = table, steps = Option<usize>)]
fn haul(loot: &[u32], house: usize, is_first: bool) -> u32 {
    if house >= loot.len() {
        return loot.iter().filter(|_| is_first).count() as u32;
    }
    step!(None, haul(loot, house + 1, is_first)).max(step!(Some(house), loot[house] + haul(loot, house + 2, false)))
}

fn main() {
    let table = table(&[2, 1, 4, 1, 6], 0, true);
    let (houses, beyond): (Vec<_>, _) = (table.steps().flatten().collect(), table.get(9, true));
    let is_listed = table.entries().contains(&((9, true), beyond));
    println!("{:?} {} {} {}", houses, is_listed, table.value(), table.get(4, false));
}
