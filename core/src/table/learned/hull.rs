//! The least box round some keys. Unlike a table's bounds, it never leans or moves, so a loop can hold it in registers.

use super::bounds::MOST_AXES;
use crate::key::point::Point;
use crate::table::claims::Seating;

/// The least coordinate along each axis, and how many there are.
#[derive(Clone)]
pub struct Hull([(i64, usize); MOST_AXES]);

impl Hull {
    /// With the number of its cells.
    pub(super) fn of<K: Point>(keys: impl Iterator<Item = K>) -> Option<(Self, usize)> {
        let mut ends = [(i64::MAX, i64::MIN); MOST_AXES];
        for key in keys {
            let mut ends = ends.iter_mut();
            let mut widen =
                |at: i64| ends.next().map(|ends| *ends = (ends.0.min(at), ends.1.max(at)));
            key.all_coordinates(&mut |at| widen(at).is_some()).then_some(())?;
        }
        let (mut sides, mut cells) = ([(0, 0); MOST_AXES], 1_usize);
        for (side, (least, most)) in sides.iter_mut().zip(ends).take(K::AXES) {
            *side = (least, usize::try_from(most.abs_diff(least)).ok()?.checked_add(1)?);
            cells = cells.checked_mul(side.1)?;
        }
        Some((Hull(sides), cells))
    }
}

impl<K: Point> Seating<K> for Hull {
    #[inline(always)]
    #[allow(clippy::cast_possible_truncation)]
    fn seat(&self, key: &K) -> Option<usize> {
        let (mut sides, mut seat) = (self.0.iter(), 0_usize);
        key.all_coordinates(&mut |coordinate| {
            sides.next().is_some_and(|&(least, len)| {
                let rank = coordinate.wrapping_sub(least).cast_unsigned();
                seat = seat.wrapping_mul(len).wrapping_add(rank as usize);
                // One axis is checked by the array's length.
                rank < len as u64 || K::AXES == 1 && usize::BITS == u64::BITS
            })
        })
        .then_some(seat)
    }
}
