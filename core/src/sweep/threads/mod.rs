//! `parallel`: hands the parts of a schedule's work to several threads. The schedules know nothing of it.

mod crew;
pub(crate) mod grain;

use self::crew::Crew;
use super::fronts::fill::Front;
use super::reader::{Careful, Hasty};
use super::recovery::Bodies;
use super::run::Sweep;
use super::schedules::layers::Layers;
use super::schedules::nested_loops::{EarlierCells, IndependentLayer};
use super::tiles::Tiling;
use crate::frames::Caller;
use crate::key::discrete::Discrete;
use crate::shape::line::Plane;
use crate::shape::{Direction, Shape};
use crate::table::array::ArrayTable;
use crate::table::recur::Recur;

const STRIPS_PER_THREAD: usize = 8;
/// A strip of a whole number of vectors leaves no scalar tail on each front.
const CELLS_IN_VECTORS: usize = 128;

impl<S: Shape, V: Clone + Send + Sync, F: Sync> Sweep<'_, S, V, F>
where
    S::Key: Send,
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
{
    /// [`Sweep::layers`], where no cell reads its own layer.
    pub fn layers_in_parallel<const BACK: usize>(
        &self,
        hasty: impl Fn(&Hasty<'_, Layers<'_, S, V, BACK, false>>, Caller<'_>, S::Key) -> V + Sync,
        careful: impl Fn(&Careful<'_, Layers<'_, S, V, BACK, false>>, Caller<'_>, S::Key) -> V + Sync,
    ) {
        let (bodies, mut crew) = (Bodies { hasty, careful }, Crew::new(self));
        self.roll(|next, out| {
            crew.split(out, |worker, offset, part| next.fill_layer(worker, &bodies, offset, part));
        });
    }

    /// [`Sweep::nested_loops`], where no cell reads its own layer.
    pub fn nested_loops_in_parallel(
        &self,
        hasty: impl Fn(Hasty<'_, EarlierCells<'_, S, V>>, Caller<'_>, S::Key) -> V + Sync,
        careful: impl Fn(Careful<'_, EarlierCells<'_, S, V>>, Caller<'_>, S::Key) -> V + Sync,
    ) {
        let (shape, mut crew, mut values) = (&self.table.shape, Crew::new(self), self.all_cells());
        for layer in 0..shape.layer_count() {
            let (finished, rest) = values.split_at_mut(shape.layer_start(layer));
            let next = IndependentLayer { layer, finished };
            crew.split(&mut rest[..shape.layer_len(layer)], |worker, offset, part| {
                worker.recovery.fill_block(
                    part,
                    |part| next.fill_part(worker, &hasty, offset, part),
                    |part| next.fill_part(worker, &careful, offset, part),
                );
            });
        }
        self.retainer(usize::MAX).offer(0, &values);
    }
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
    /// [`Sweep::diagonals`], in tiles. Calls reach `border` cells back along `y`.
    pub fn diagonals_in_parallel(
        &self,
        depth: usize,
        border: usize,
        fill: impl Fn(Front<'_, X, DX, Y, DY, V, 1>) + Sync,
    ) {
        let (plane, mut crew) = (&self.table.shape, Crew::new(self));
        let (height, width, grain) = (plane.0.cells(), plane.1.cells(), crew.grain);
        if crew.threads() == 1 || height.min(width) < border.max(2 * grain.narrowest_strip) {
            return self.diagonals(depth, fill);
        }
        let strip_width = (width.div_ceil(crew.threads() * STRIPS_PER_THREAD))
            .next_multiple_of(CELLS_IN_VECTORS)
            .clamp(grain.narrowest_strip, grain.widest_strip);
        let tiling = Tiling { depth, border, strip_width, fronts_per_run: grain.fronts_per_run };
        self.in_tiles(tiling, |tiles| {
            crew.share(tiles.into_iter(), |worker, tile| tile.fill_tile(worker, &fill));
        });
    }
}

/// Without the cargo feature, the one error of a function with `parallel`.
#[doc(hidden)]
#[macro_export]
#[cfg(not(feature = "parallel"))]
macro_rules! __require_parallel {
    () => {
        ::std::compile_error!("`parallel` needs memo-dp's cargo feature: write `features = [\"parallel\"]` in Cargo.toml")
    };
}

#[doc(hidden)]
#[macro_export]
#[cfg(feature = "parallel")]
macro_rules! __require_parallel {
    () => {};
}
