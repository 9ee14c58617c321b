use std::io::{self, Write};

use memo_dp::Stats;

use super::picture::row;
use super::puzzle::Puzzle;
use crate::lock::{Lock, Turn, Way, table};

impl Puzzle for Lock {
    fn solve(&self) -> (u128, Stats) {
        let table = table(self, 0, self.digit(0), self.digit(1));
        (table.value().into(), table.stats())
    }

    fn explain(&self, out: &mut dyn Write) -> io::Result<()> {
        write_moves(self, out)
    }

    fn dot(&self) -> String {
        table(self, 0, self.digit(0), self.digit(1)).dot()
    }
}

fn write_moves(lock: &Lock, out: &mut dyn Write) -> io::Result<()> {
    let mut digits = lock.current.clone();
    let picture =
        |digits: &[u8], focus| row(digits.len(), focus, |disk| char::from(b'0' + digits[disk]));
    writeln!(out, "{}  start", picture(&digits, 0))?;
    for Turn { disks, way, places } in lock.moves() {
        for digit in &mut digits[disks.clone()] {
            *digit = way.turn(*digit, places);
        }
        let which = match disks.len() {
            1 => format!("disk {}", disks.end),
            _ => format!("disks {}-{}", disks.start + 1, disks.end),
        };
        let way = if way == Way::Up { "up" } else { "down" };
        writeln!(out, "{}  turn {which} {way} by {places}", picture(&digits, disks.start))?;
    }
    Ok(())
}
