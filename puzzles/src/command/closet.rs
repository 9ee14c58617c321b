use std::io::{self, Write};

use memo_dp::Stats;

use super::picture::row;
use super::puzzle::Puzzle;
use crate::closet::{Closets, Trip, table};

impl Puzzle for Closets {
    fn solve(&self) -> (u128, Stats) {
        let table = table(&self.list, 0, self.open[0], self.open[1]);
        (table.value() as u128, table.stats())
    }

    fn explain(&self, out: &mut dyn Write) -> io::Result<()> {
        write_moves(self, out)
    }

    fn dot(&self) -> String {
        table(&self.list, 0, self.open[0], self.open[1]).dot()
    }
}

/// A door is `#` and an opening `_`.
fn write_moves(closets: &Closets, out: &mut dyn Write) -> io::Result<()> {
    let picture = |open: [usize; 2], focus: usize| {
        row(closets.count, focus - 1, |at| if open.contains(&(at + 1)) { '_' } else { '#' })
    };
    let mut open = closets.open;
    writeln!(out, "{}  start", picture(open, open[0]))?;
    for Trip { from, to } in closets.trips() {
        let moving = usize::from(open[1] == from);
        while open[moving] != to {
            // The door slides one way, and so the opening the other.
            let onto = open[moving];
            let door = if to > onto { onto + 1 } else { onto - 1 };
            open[moving] = door;
            let arrival = if door == to { format!(", which opens {to}") } else { String::new() };
            writeln!(out, "{}  slide door {door} onto {onto}{arrival}", picture(open, door))?;
        }
    }
    Ok(())
}
