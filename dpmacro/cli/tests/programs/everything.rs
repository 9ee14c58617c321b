//! Every feature of the runtime, in every spelling. Ünïcode stays.
#![forbid(unsafe_code)]

use memo_dp::*;
use std::collections::BTreeMap; // another crate's line

mod parts;

#[derive(Clone, Copy, Debug, memo_dp::Finite)]
enum Side { Left, Right }

#[memo_dp(n in 0..=n, handle = table, steps = Side, strict, max_stack = 1 << 30)]
fn walk(n: u32, _side: Side) -> u32 {
    if n == 0 { return 0; }
    step!(Side::Left, 1 + walk(n - 1, Side::Left)).min(::memo_dp::step!(Side::Right, 1 + walk(n - 1, Side::Right)))
}

#[memo_dp::memo_dp(keep, by_content(word, tag))]
fn length(word: &str, tag: Option<(&str, f64)>) -> usize {
    word.get(1..).map_or(0, |rest| 1 + length(rest, tag))
}

struct Tree(Vec<Tree>);

impl Tree {
    #[memo_dp(handle = sizes)]
    fn size(&self) -> usize {
        1 + self.0.iter().map(|child| child.size()).sum::<usize>()
    }
}

#[memo_dp]
mod parity {
    use memo_dp::memo_dp;

    #[memo_dp]
    pub fn even(n: u32) -> bool { n == 0 || odd(n - 1) }

    fn odd(n: u32) -> bool { n != 0 && even(n - 1) }
}

/// Main keeps its docs.
fn main() -> Result<(), Error> {
    #[memo_dp(ignore(runs))]
    fn nested(n: u64, runs: &mut u64) -> u64 {
        *runs += 1;
        if n == 0 { 0 } else { 1 + nested(n - 1, runs) }
    }
    let table = table(2, Side::Left);
    let stats: Stats = table.stats();
    print!("{} {:?} {} ", table.try_value()?, table.steps().collect::<Vec<_>>(), table.all_steps().count());
    print!("{} {} {} {} ", table.solution().children().count(), table.dot().lines().count(), table.entries().len(), stats.states);
    println!("{}", table.try_get(3, Side::Left).unwrap_err());
    clear();
    let sizes = BTreeMap::from([(length("abc", Some(("x", 0.5))), Tree(vec![Tree(vec![])]).sizes().value())]);
    println!("{sizes:?} {} {} {:?}", parity::even(10), nested(1_000_000, &mut 0), parts::sweeps::all());
    Ok(())
}
