//! `parallel`: the schedules whose work can be shared between threads.

mod crew;
mod tiles;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use self::crew::Crew;
use super::Sweep;
use super::layers::Layers;
use super::simd::Level;
use super::unplanned::hastily;
use super::whole::Whole;
use crate::caller::Caller;
use crate::shape::Shape;
use crate::table::array::ArrayTable;
use crate::table::recur::Recur;

impl<S: Shape, V: Clone + Send + Sync, F: Sync> Sweep<'_, S, V, F>
where
    S::Key: Send,
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
{
    /// [`Sweep::layers`], where no cell reads its own layer.
    pub fn layers_in_parallel<const BACK: usize, G, H>(&self, hasty: G, careful: H)
    where
        G: Fn(&Layers<'_, S, V, BACK, false, true>, Caller<'_>, S::Key) -> V + Sync,
        H: Fn(&Layers<'_, S, V, BACK, false, false>, Caller<'_>, S::Key) -> V + Sync,
    {
        let (shape, mut crew) = (&self.table.shape, Crew::new(self));
        self.roll(|task, out| {
            crew.split(out, |top_down, offset, part| {
                task.fill_layer((shape, top_down), (&hasty, &careful), offset, part);
            });
        });
    }

    /// [`Sweep::whole`], where no cell reads its own layer.
    pub fn whole_in_parallel<G, H>(&self, hasty: G, careful: H)
    where
        G: Fn(Whole<'_, S, V, true>, Caller<'_>, S::Key) -> V + Sync,
        H: Fn(Whole<'_, S, V, false>, Caller<'_>, S::Key) -> V + Sync,
    {
        let (shape, level, mut crew) = (&self.table.shape, self.level, Crew::new(self));
        let (mut values, planned) = (self.all_cells(), AtomicBool::new(true));
        for layer in 0..shape.layer_count() {
            let (finished, rest) = values.split_at_mut(shape.layer_start(layer));
            let finished = &*finished;
            crew.split(&mut rest[..shape.layer_len(layer)], |top_down, offset, part| {
                let place = (layer, offset);
                let run =
                    || fill_part(level, Whole { shape, finished, top_down }, &hasty, place, part);
                if !(planned.load(Relaxed) && hastily(run)) {
                    planned.store(false, Relaxed);
                    fill_part(level, Whole { shape, finished, top_down }, &careful, place, part);
                }
            });
        }
        self.publish(0, &values, true);
    }
}

/// Fills `part`, the cells of `layer` from `offset` on.
fn fill_part<S: Shape, V: Clone, G, const HASTY: bool>(
    level: Level,
    reader: Whole<'_, S, V, HASTY>,
    body: &G,
    (layer, offset): (usize, usize),
    part: &mut [V],
) where
    G: Fn(Whole<'_, S, V, HASTY>, Caller<'_>, S::Key) -> V,
{
    level.run(
        reader.shape,
        body,
        part,
        #[inline(always)]
        move |shape, body, part| {
            let reader = Whole { shape, ..reader };
            shape.visit(
                layer,
                offset.max(reader.finished.is_empty().into())..offset + part.len(),
                #[inline(always)]
                |at, key| part[at - offset] = body(reader, None, key),
            );
        },
    );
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
