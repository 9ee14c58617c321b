//! Anti-diagonals in tiles.
//!
//! The plane is cut into strips along `y`, and each strip's fronts into runs. A strip reads only
//! itself and the last few cells of the strip before it, so strip `s` can do run `r` while strip
//! `s + 1` does run `r - 1`.

use std::mem::take;
use std::ops::Range;

use super::crew::Crew;
use crate::caller::Caller;
use crate::key::discrete::Discrete;
use crate::shape::{Direction, Shape};
use crate::sweep::Sweep;
use crate::sweep::stencil::{Front, Fronts, Plane, front_cells};
use crate::table::array::ArrayTable;
use crate::table::recur::Recur;

/// Wide enough to dwarf the cost of starting a front, and narrow enough to stay in cache.
const STRIP_WIDTHS: Range<usize> = 512..2048;
const STRIPS_PER_THREAD: usize = 8;
const FRONTS_PER_RUN: usize = 512;

struct Strip<V> {
    ys: Range<usize>,
    /// They begin with a copy of the last cells of the strip before.
    fronts: Fronts<V>,
    /// Those cells for each front of the coming run, and this strip's own from the past one.
    received: Vec<V>,
    to_send: Vec<V>,
    root_value: Option<V>,
}

impl<X, DX, Y, DY, V, F> Sweep<'_, Plane<X, DX, Y, DY>, V, F>
where
    X: Discrete,
    DX: Direction,
    Y: Discrete,
    DY: Direction,
    V: Clone + Send + Sync,
    F: Fn(Recur<'_, ArrayTable<Plane<X, DX, Y, DY>, V>>, Caller<'_>, (X, Y)) -> V + Sync,
{
    /// [`Sweep::stencil`] over anti-diagonals. Calls reach `overlap` cells back along `y`.
    pub fn stencil_in_parallel<G>(&self, depth: usize, overlap: usize, fill: G)
    where
        G: Fn(Front<'_, X, DX, Y, DY, V, 1>) + Sync,
    {
        let (plane, level, mut crew) = (&self.table.shape, self.level, Crew::new(self));
        let (height, width) = (plane.0.cells(), plane.1.cells());
        if crew.threads() == 1 || height.min(width) < 2 * STRIP_WIDTHS.start {
            return self.stencil(depth, fill);
        }
        // A whole number of vectors leaves no scalar tail on each front.
        let strip_width = width.div_ceil(crew.threads() * STRIPS_PER_THREAD).next_multiple_of(128);
        let strip_width = strip_width.clamp(STRIP_WIDTHS.start, STRIP_WIDTHS.end).max(overlap);
        let padding = self.first_value();
        let new_strip = |start: usize| {
            let ys = start..width.min(start + strip_width);
            let fronts = self.new_fronts(depth, start.saturating_sub(overlap)..ys.end, &padding);
            Strip { ys, fronts, received: Vec::new(), to_send: Vec::new(), root_value: None }
        };
        let mut strips: Vec<_> = (0..width).step_by(strip_width).map(new_strip).collect();
        let root = self.root.map(|root| (root / width + root % width, root % width));

        for round in 0..(height + width).div_ceil(FRONTS_PER_RUN) + strips.len() {
            let due = strips.iter_mut().enumerate().filter_map(|(at, strip)| {
                let start = round.checked_sub(at)? * FRONTS_PER_RUN;
                let live =
                    start + FRONTS_PER_RUN > strip.fronts.origin && start < strip.ys.end + height;
                live.then_some((start, strip))
            });
            crew.share(due, |top_down, (start, strip)| {
                let Strip { ys, fronts, received, to_send, root_value } = strip;
                let mut received = received.drain(..);
                for t in start..start + FRONTS_PER_RUN {
                    let shared = &mut fronts.newest[..ys.start - fronts.origin];
                    shared.iter_mut().zip(&mut received).for_each(|(cell, value)| *cell = value);
                    let front = front_cells::<1>(t, height, width);
                    let own = front.start.max(ys.start)..front.end.min(ys.end);
                    if !own.is_empty() {
                        fronts.compute_front((level, plane), top_down, t, own.clone(), &fill);
                    }
                    if let Some((_, y)) = root.filter(|(at, y)| *at == t && own.contains(y)) {
                        *root_value = Some(fronts.newest[y - fronts.origin].clone());
                    }
                    to_send.extend_from_slice(&fronts.newest[fronts.newest.len() - overlap..]);
                    fronts.turn();
                }
            });
            let mut sent = Vec::new();
            for strip in &mut strips {
                strip.received = std::mem::replace(&mut sent, take(&mut strip.to_send));
            }
        }
        if let Some((root, value)) =
            self.root.zip(strips.into_iter().find_map(|strip| strip.root_value))
        {
            self.store(root, &value);
        }
    }
}
