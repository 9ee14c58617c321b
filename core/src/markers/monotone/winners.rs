//! The winners that a sweep has found, kept for tracing.

use std::cell::RefCell;

use super::Guide;

/// For all the `monotone!` markers of one table.
pub struct KeptWinners {
    markers: usize,
    /// The functions that share the table. Each cell of the sweep has a state of each.
    members: usize,
    /// For each cell and marker, the winner's place in its range plus one, or zero.
    places: RefCell<Vec<u32>>,
}

impl KeptWinners {
    pub fn for_markers(markers: usize, members: usize) -> Self {
        KeptWinners { markers, members, places: RefCell::default() }
    }

    /// Cells come in order. What does not fit is searched for again.
    #[inline]
    pub(crate) fn keep_winners(&self, cell: usize, guides: &[Guide]) {
        let places = &mut *self.places.borrow_mut();
        places.resize(cell * self.markers, 0);
        places.extend(guides.iter().map(|guide| match (guide.winner.get(), guide.ends.get()) {
            (Some(winner), Some((first, _))) => u32::try_from(winner - first + 1).unwrap_or(0),
            _ => 0,
        }));
    }

    /// The place of `marker`'s winner in the table's cell `state`, if that was kept.
    #[inline]
    pub(crate) fn winner_in(&self, state: usize, marker: usize) -> Option<usize> {
        let kept = *self.places.borrow().get(state / self.members * self.markers + marker)?;
        (kept as usize).checked_sub(1)
    }
}
