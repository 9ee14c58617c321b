//! Calls reach back at most `BACK` layers of the outermost key: keeps just those.

use std::mem::swap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::simd::Level;
use super::unplanned::{hastily, unplanned};
use super::{Sweep, TopDown};
use crate::caller::Caller;
use crate::shape::Shape;

/// With `OWN`, cells also read the finished part of their own layer.
pub struct Layers<'a, S: Shape, V, const BACK: usize, const OWN: bool, const HASTY: bool> {
    shape: &'a S,
    key: S::Key,
    /// The nearest first.
    earlier: [&'a [V]; BACK],
    own: &'a [V],
    top_down: TopDown<'a, S, V>,
}

impl<S: Shape, V: Clone, const BACK: usize, const OWN: bool, const HASTY: bool>
    Layers<'_, S, V, BACK, OWN, HASTY>
{
    #[inline(always)]
    pub fn call(&self, _: Caller<'_>, key: S::Key) -> V {
        let back = S::layers_between(&key, &self.key);
        if let Some(at) = self.shape.locate_in_layer(&key) {
            if OWN && back == 0 {
                if at < self.own.len() {
                    return self.own[at].clone();
                }
            } else if back.wrapping_sub(1) < BACK && at < self.earlier[back - 1].len() {
                return self.earlier[back - 1][at].clone();
            }
        }
        unplanned::<HASTY, _, _>(self.top_down, key)
    }
}

/// One layer's worth of work.
pub(super) struct LayerTask<'a, V, const BACK: usize> {
    level: Level,
    layer: usize,
    earlier: [&'a [V]; BACK],
    /// Whether no hasty pass has given up yet.
    planned: &'a AtomicBool,
}

impl<V: Clone, const BACK: usize> LayerTask<'_, V, BACK> {
    /// Fills `out`, the layer's cells from `offset` on. With `OWN`, `offset` must be zero.
    #[inline(always)]
    pub(super) fn fill_layer<S: Shape, G, H, const OWN: bool>(
        &self,
        (shape, top_down): (&S, TopDown<'_, S, V>),
        (hasty, careful): (&G, &H),
        offset: usize,
        out: &mut [V],
    ) where
        G: Fn(&Layers<'_, S, V, BACK, OWN, true>, Caller<'_>, S::Key) -> V,
        H: Fn(&Layers<'_, S, V, BACK, OWN, false>, Caller<'_>, S::Key) -> V,
    {
        let LayerTask { level, layer, earlier, planned } = *self;
        // Cell 0 is the sweep's first value, and is in place already.
        let is_first = shape.layer_start(layer) == 0;
        if layer >= BACK && !is_first && planned.load(Relaxed) {
            let run = || {
                level.run(
                    shape,
                    hasty,
                    out,
                    #[inline(always)]
                    move |shape, body, out| {
                        // Cut to a length that the optimiser can relate to the keys' own checks.
                        let (len, mut earlier) = (shape.layer_len(layer), earlier);
                        for cells in earlier.iter_mut().filter(|_| !S::RAGGED) {
                            *cells = &cells[..len];
                        }
                        let (offset, out) = if OWN { (0, &mut out[..len]) } else { (offset, out) };
                        fill_cells((shape, body, top_down), (layer, earlier), offset, offset, out);
                    },
                );
            };
            if hastily(run) {
                return;
            }
            planned.store(false, Relaxed);
        }
        fill_cells(
            (shape, careful, top_down),
            (layer, earlier),
            offset.max(is_first.into()),
            offset,
            out,
        );
    }
}

#[inline(always)]
fn fill_cells<S: Shape, V: Clone, G, const BACK: usize, const OWN: bool, const HASTY: bool>(
    (shape, body, top_down): (&S, &G, TopDown<'_, S, V>),
    (layer, earlier): (usize, [&[V]; BACK]),
    first: usize,
    offset: usize,
    out: &mut [V],
) where
    G: Fn(&Layers<'_, S, V, BACK, OWN, HASTY>, Caller<'_>, S::Key) -> V,
{
    shape.visit(
        layer,
        first..offset + out.len(),
        #[inline(always)]
        move |at, key| {
            let own = if OWN { &out[..at] } else { &[] };
            let reader = Layers { shape, key: S::copy(&key), earlier, own, top_down };
            out[at - offset] = body(&reader, None, key);
        },
    );
}

impl<S: Shape, V: Clone, F> Sweep<'_, S, V, F> {
    /// Takes the body twice, as a closure cannot be generic over its reader.
    pub fn layers<const BACK: usize, const OWN: bool, G, H>(&self, hasty: G, careful: H)
    where
        G: Fn(&Layers<'_, S, V, BACK, OWN, true>, Caller<'_>, S::Key) -> V,
        H: Fn(&Layers<'_, S, V, BACK, OWN, false>, Caller<'_>, S::Key) -> V,
    {
        let reading = (&self.table.shape, self.top_down);
        self.roll(|task, out| task.fill_layer(reading, (&hasty, &careful), 0, out));
    }

    /// Has `fill` compute each layer in turn, in buffers that take turns.
    #[inline(always)]
    pub(super) fn roll<const BACK: usize>(
        &self,
        mut fill: impl FnMut(&LayerTask<'_, V, BACK>, &mut [V]),
    ) {
        let (shape, padding, planned) =
            (&self.table.shape, self.first_value(), &AtomicBool::new(true));
        let mut buffers: [Vec<V>; BACK] = std::array::from_fn(|_| Vec::new());
        let mut out = Vec::new();
        for layer in 0..shape.layer_count() {
            self.pad(&mut out, shape.layer_len(layer), &padding);
            let earlier = std::array::from_fn(|back| &buffers[back][..]);
            fill(&LayerTask { level: self.level, layer, earlier, planned }, &mut out);
            self.publish(shape.layer_start(layer), &out, layer + BACK >= shape.layer_count());
            for buffer in &mut buffers {
                swap(buffer, &mut out);
            }
        }
    }
}
