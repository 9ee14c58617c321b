use std::io::{self, Write};

use super::row;
use crate::lock::{Lock, Turn, Way};

pub(crate) fn write(lock: &Lock, out: &mut dyn Write) -> io::Result<()> {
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
