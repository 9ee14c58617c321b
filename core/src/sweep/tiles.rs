//! Anti-diagonals in tiles, whoever runs them.
//!
//! The plane is cut into *strips* along `y`, and each strip's fronts into runs: a *tile* is one run
//! of one strip. A strip reads only itself and its *border*, the last few cells of the strip before.
//! So a tile needs only the tile before it and the one beside it, and the tiles of a *round*, which
//! is run `r` of strip 0, run `r - 1` of strip 1 and so on, need nothing of each other.

use std::mem::{replace, take};
use std::ops::Range;

use super::fronts::buffers::Fronts;
use super::fronts::cells::CellsByFront;
use super::fronts::fill::Front;
use super::machine::interior::Stretch;
use super::run::{Sweep, Worker};
use crate::key::discrete::Discrete;
use crate::shape::line::Plane;
use crate::shape::{Direction, Shape};

/// How a plane is cut.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    /// How many fronts back calls reach.
    pub(super) depth: usize,
    /// How many cells back along `y` they reach.
    pub(super) border: usize,
    pub(super) strip_width: usize,
    pub(super) fronts_per_run: usize,
}

struct Strip<V> {
    ys: Range<usize>,
    /// They begin with a copy of the border.
    fronts: Fronts<V>,
    /// The border for each front of the coming run, and the next strip's from the past one.
    received: Vec<V>,
    to_send: Vec<V>,
    /// The cells that the table wants, with their results.
    retained: Vec<(usize, V)>,
}

/// What all tiles share.
struct TiledPlane {
    tiling: Tiling,
    all: CellsByFront<1>,
    wanted: CellsByFront<1>,
}

pub(super) struct Tile<'a, V> {
    plane: &'a TiledPlane,
    strip: &'a mut Strip<V>,
    first_front: usize,
}

impl<V: Clone> Tile<'_, V> {
    pub(super) fn fill_tile<X: Discrete, DX: Direction, Y: Discrete, DY: Direction>(
        self,
        worker: &Worker<'_, Plane<X, DX, Y, DY>, V>,
        fill: &impl Fn(Front<'_, X, DX, Y, DY, V, 1>),
    ) {
        let TiledPlane { tiling, all, wanted } = self.plane;
        let Strip { ys, fronts, received, to_send, retained } = self.strip;
        let mut received = received.drain(..);
        for t in self.first_front..self.first_front + tiling.fronts_per_run {
            let border = &mut fronts.newest[..ys.start - fronts.origin];
            border.iter_mut().zip(&mut received).for_each(|(cell, value)| *cell = value);
            let front = all.in_rows(t);
            let own = front.start.max(ys.start)..front.end.min(ys.end);
            if !own.is_empty() {
                fronts.compute_front(worker, Stretch { t, ys: own.clone() }, fill);
            }
            wanted.each_on_front(t, own, |cell, y| {
                retained.push((cell, fronts.newest[y - fronts.origin].clone()));
            });
            to_send.extend_from_slice(&fronts.newest[fronts.newest.len() - tiling.border..]);
            fronts.turn();
        }
    }
}

impl<X: Discrete, DX: Direction, Y: Discrete, DY: Direction, V: Clone, F>
    Sweep<'_, Plane<X, DX, Y, DY>, V, F>
{
    /// Has `fill_round` fill the tiles of each round, in any order. The plane must be as wide as the border.
    pub(super) fn in_tiles(&self, tiling: Tiling, mut fill_round: impl FnMut(Vec<Tile<'_, V>>)) {
        let (shape, retainer, padding) = (&self.table.shape, self.retainer(0), self.first_value());
        let (height, width) = (shape.0.cells(), shape.1.cells());
        let Tiling { depth, border, fronts_per_run, .. } = tiling;
        let strip_width = tiling.strip_width.max(border);
        let new_strip = |start: usize| {
            let ys = start..width.min(start + strip_width);
            let fronts = self.new_fronts(depth, start.saturating_sub(border)..ys.end, &padding);
            Strip { ys, fronts, received: Vec::new(), to_send: Vec::new(), retained: Vec::new() }
        };
        let mut strips: Vec<_> = (0..width).step_by(strip_width).map(new_strip).collect();
        let [all, wanted] = [0..shape.cells(), retainer.wanted.clone()]
            .map(|cells| CellsByFront::new(cells, width));
        let plane = &TiledPlane { tiling, all, wanted };

        for round in 0..(height + width).div_ceil(fronts_per_run) + strips.len() {
            let due = strips.iter_mut().enumerate().filter_map(|(at, strip)| {
                let first_front = round.checked_sub(at)? * fronts_per_run;
                let meets_plane = first_front + fronts_per_run > strip.fronts.origin
                    && first_front < strip.ys.end + height;
                meets_plane.then_some(Tile { plane, strip, first_front })
            });
            fill_round(due.collect());
            let mut sent = Vec::new();
            for strip in &mut strips {
                strip.received = replace(&mut sent, take(&mut strip.to_send));
                strip.retained.drain(..).for_each(|(cell, value)| retainer.store(cell, &value));
            }
        }
    }
}
