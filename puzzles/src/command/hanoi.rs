use std::io::{self, Write};

use memo_dp::Stats;

use super::puzzle::Puzzle;
use crate::hanoi::{Hanoi, Move, Peg, table};

impl Puzzle for Hanoi {
    fn solve(&self) -> (u128, Stats) {
        let table = table(&self.ranking, self.disks, Peg::A, Peg::B);
        let steps = table.value().or_else(|| table.get(self.disks, Peg::A, Peg::C));
        (steps.expect("a tower has one destination"), table.stats())
    }

    fn explain(&self, out: &mut dyn Write) -> io::Result<()> {
        write_moves(self, out)
    }

    fn dot(&self) -> String {
        table(&self.ranking, self.disks, Peg::A, self.ending().1).dot()
    }
}

/// Each peg lists its disks from the bottom up; disk 1 is the smallest.
fn write_moves(hanoi: &Hanoi, out: &mut dyn Write) -> io::Result<()> {
    let mut pegs = [(1..=hanoi.disks).rev().collect(), Vec::new(), Vec::new()];
    writeln!(out, "{}  start", picture(&pegs))?;
    hanoi.try_for_each_move(|Move { from, to }| {
        let disk = pegs[from as usize].pop().expect("a traced move is legal");
        pegs[to as usize].push(disk);
        writeln!(out, "{}  move disk {disk} from {from:?} to {to:?}", picture(&pegs))
    })
}

fn picture(pegs: &[Vec<usize>; 3]) -> String {
    let peg = |peg: Peg| {
        let disks: Vec<_> = pegs[peg as usize].iter().map(usize::to_string).collect();
        format!("{peg:?}[{}]", disks.join(" "))
    };
    Peg::ALL.map(peg).join(" ")
}
