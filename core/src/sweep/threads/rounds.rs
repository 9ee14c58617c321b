//! Anti-diagonals on several threads. Each strip's fronts are cut into runs. A run needs only the one
//! before it and the one beside it, so run `r` of strip 0, run `r - 1` of strip 1 and so on make a
//! *round*, and need nothing of each other.

use std::mem::{replace, take};

use super::crew::Crew;
use crate::shape::planar::{Hull, Planar};
use crate::sweep::archive::Chore;
use crate::sweep::fronts::buffers::{Fronts, Span};
use crate::sweep::fronts::strips::{Diagonals, Strip};
use crate::sweep::recovery::Body;
use crate::sweep::retention::Retention;
use crate::sweep::run::{Run, Worker};
use crate::sweep::schedules::stencil::{CELLS_IN_VECTORS, cached_width};
use crate::sweep::schedules::tiles::Record;

const STRIPS_PER_THREAD: usize = 8;

type SharedExtension<'a, P, V, const DEPTH: usize> =
    dyn Fn(&mut Fronts<'_, V, DEPTH>, &Worker<'_, P, V>, &Hull<P>, Span) + Sync + 'a;

/// Returns false, having done nothing, if the work is for one thread.
pub(super) fn share_strips<P: Planar, V: Clone + Send + Sync, const DEPTH: usize>(
    run: &Run<'_, P, V>,
    body: &(dyn Body<P, V> + Sync),
    border: usize,
    extend: &SharedExtension<'_, P, V, DEPTH>,
) -> bool {
    let errand =
        if let Retention::Kept(keeper) = run.retention { Some(keeper.errand()) } else { None };
    // A tile is too small to share, and a feed belongs to the calling thread.
    if P::RAGGED || errand.is_some_and(|errand| !matches!(errand.chore, Chore::Finish(None))) {
        return false;
    }
    let mut crew = Crew::new(run, body);
    let grain = crew.grain;
    let is_shared = |diagonals: &Diagonals<'_, P>| {
        crew.threads() > 1 && diagonals.xs.len().min(diagonals.width) >= 2 * grain.narrowest_strip
    };
    let Some(diagonals) = run.wanted_diagonals(border).filter(is_shared) else { return false };
    let strip_width = (diagonals.width.div_ceil(crew.threads() * STRIPS_PER_THREAD))
        .next_multiple_of(CELLS_IN_VECTORS)
        .min(cached_width::<V, DEPTH>())
        .clamp(grain.narrowest_strip, grain.widest_strip)
        .max(border);
    let grid = errand.map(|errand| errand.grid_for::<DEPTH>(&diagonals, strip_width));
    let strip_width = grid.map_or(strip_width, |grid| grid.strip_width);
    let starts = (0..diagonals.width).step_by(strip_width);
    let mut rooms: Vec<_> =
        starts.clone().map(|_| run.padded(diagonals.room_for::<DEPTH>(strip_width))).collect();
    let strips = starts.zip(&mut rooms).map(|(start, room)| {
        let strip: Strip<'_, V, DEPTH> = diagonals.strip_at(start..start + strip_width, room);
        let record = grid.zip(errand).map(|(grid, errand)| Record::of(&strip, grid, errand));
        (strip, record)
    });
    let mut strips: Vec<_> = strips.collect();
    for round in 1.. {
        let due = strips.iter_mut().take(round).enumerate().filter_map(|(at, (strip, record))| {
            let until = (round - at) * grain.fronts_per_run;
            (strip.ts.start < until.min(strip.ts.end)).then_some((strip, record, until))
        });
        let goes_on = crew.share(due, |worker, (strip, record, until)| match record {
            Some(record) => record.fill_until((&diagonals, worker), (strip, until), extend, None),
            None => diagonals.fill_strip(worker, strip, until, extend),
        });
        if !goes_on {
            return true;
        }
        let mut sent = Vec::new();
        for (strip, record) in &mut strips {
            if let Some(record) = record {
                record.border.extend_from_slice(&strip.to_send);
            }
            strip.received = replace(&mut sent, take(&mut strip.to_send)).into_iter();
        }
        if strips.last().is_some_and(|(strip, _)| strip.ts.is_empty()) {
            break;
        }
    }
    if let Some(errand) = errand {
        strips
            .into_iter()
            .filter_map(|(_, record)| record)
            .for_each(|record| record.shelve(errand));
    } else if let Some((last, _)) = strips.last_mut() {
        let retainer = run.retainer(0);
        retainer.offer(retainer.wanted.start, last.corner());
    }
    true
}
