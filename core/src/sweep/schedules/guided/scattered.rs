//! Cells of a row whose markers run in different cells, so that no middle bounds them all.
//!
//! Steps of the golden ratio spread the cells so far evenly over the row, and so too those of any regular
//! pattern, such as the even ones. Each marker is bounded by its nearest winners.

use std::collections::BTreeMap;

use crate::markers::monotone::{Bounds, Guide};

/// `cells` are in order, and lie within the bounds `around`. `fill` leaves a cell's winners in `guides`.
pub(super) fn fill_scattered<const MARKERS: usize>(
    cells: &[usize],
    around: [Bounds; MARKERS],
    guides: &[Guide; MARKERS],
    mut fill: impl FnMut(usize, [Bounds; MARKERS]) -> Option<()>,
) -> Option<()> {
    // Each Fibonacci number is prime to the next, so such steps come to every place once.
    let (mut step, mut places) = (1, 1);
    while places < cells.len() {
        (step, places) = (places, places + step);
    }
    let (mut winners, mut place) = ([(); MARKERS].map(|()| BTreeMap::new()), 0);
    for _ in 0..places {
        place = (place + step) % places;
        let Some(&at) = cells.get(place) else { continue };
        let nearest = |marker: usize| {
            let (known, (low, high)) = (&winners[marker], around[marker]);
            let (before, after) = (known.range(..at).next_back(), known.range(at..).next());
            (before.map_or(low, |before| *before.1), after.map_or(high, |after| *after.1))
        };
        fill(at, std::array::from_fn(nearest))?;
        for (known, guide) in winners.iter_mut().zip(guides) {
            known.extend(guide.winner.get().map(|winner| (at, winner)));
        }
    }
    Some(())
}
