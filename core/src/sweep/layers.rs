//! Calls reach back at most `BACK` layers of the outermost key: keeps just those.

use std::mem::swap;

use super::simd::Level;
use super::{Sweep, TopDown, unplanned};
use crate::caller::Caller;
use crate::shape::Shape;

/// With `OWN`, cells also read the finished part of their own layer.
pub struct Layers<'a, S: Shape, V, const BACK: usize, const OWN: bool> {
    shape: &'a S,
    key: S::Key,
    /// The nearest first.
    earlier: [&'a [V]; BACK],
    own: &'a [V],
    top_down: TopDown<'a, S, V>,
}

impl<S: Shape, V: Clone, const BACK: usize, const OWN: bool> Layers<'_, S, V, BACK, OWN> {
    #[inline(always)]
    pub fn call(&self, _: Caller<'_>, key: S::Key) -> V {
        let layer = match S::layers_between(&key, &self.key) {
            0 if OWN => self.own,
            back => self.earlier.get(back.wrapping_sub(1)).map_or(&[][..], |layer| layer),
        };
        match self.shape.locate_in_layer(&key).and_then(|at| layer.get(at)) {
            Some(value) => value.clone(),
            None => unplanned(self.top_down, key),
        }
    }
}

/// One layer's worth of work, or a part of it.
pub(super) struct LayerTask<'a, V, const BACK: usize> {
    pub(super) level: Level,
    pub(super) layer: usize,
    pub(super) earlier: [&'a [V]; BACK],
}

impl<V: Clone, const BACK: usize> LayerTask<'_, V, BACK> {
    /// Fills `out`, the layer's cells from `offset` on. With `OWN`, `offset` must be zero.
    #[inline(always)]
    pub(super) fn fill_layer<S: Shape, G, const OWN: bool>(
        &self,
        (shape, body, top_down): (&S, &G, TopDown<'_, S, V>),
        offset: usize,
        out: &mut [V],
    ) where
        G: Fn(&Layers<'_, S, V, BACK, OWN>, Caller<'_>, S::Key) -> V,
    {
        let LayerTask { level, layer, earlier } = *self;
        if !S::RAGGED && layer < BACK || shape.layer_start(layer) == 0 {
            // Cell 0 is the sweep's first value, and is in place already.
            let first = offset.max(usize::from(shape.layer_start(layer) == 0));
            return fill_cells((shape, body, top_down), (layer, earlier), first, offset, out);
        }
        level.run(
            shape,
            body,
            out,
            #[inline(always)]
            move |shape, body, out| {
                // Cut to a length that the optimiser can relate to the keys' own checks.
                let len = shape.layer_len(layer);
                let earlier = std::array::from_fn(|back| {
                    if S::RAGGED { earlier[back] } else { &earlier[back][..len] }
                });
                let offset = if OWN { 0 } else { offset };
                fill_cells((shape, body, top_down), (layer, earlier), offset, offset, out);
            },
        );
    }
}

#[inline(always)]
fn fill_cells<S: Shape, V: Clone, G, const BACK: usize, const OWN: bool>(
    (shape, body, top_down): (&S, &G, TopDown<'_, S, V>),
    (layer, earlier): (usize, [&[V]; BACK]),
    first: usize,
    offset: usize,
    out: &mut [V],
) where
    G: Fn(&Layers<'_, S, V, BACK, OWN>, Caller<'_>, S::Key) -> V,
{
    shape.visit(
        layer,
        first..offset + out.len(),
        #[inline(always)]
        |at, key| {
            let own = if OWN { &out[..at] } else { &[] };
            let reader = Layers { shape, key: S::copy(&key), earlier, own, top_down };
            out[at - offset] = body(&reader, None, key);
        },
    );
}

impl<S: Shape, V: Clone, F> Sweep<'_, S, V, F> {
    pub fn layers<const BACK: usize, const OWN: bool, G>(&self, body: G)
    where
        G: Fn(&Layers<'_, S, V, BACK, OWN>, Caller<'_>, S::Key) -> V,
    {
        self.roll(|task, out| task.fill_layer((&self.table.shape, &body, self.top_down), 0, out));
    }

    /// Has `fill` compute each layer in turn, in buffers that take turns.
    #[inline(always)]
    pub(super) fn roll<const BACK: usize>(
        &self,
        mut fill: impl FnMut(&LayerTask<'_, V, BACK>, &mut [V]),
    ) {
        let (shape, padding) = (&self.table.shape, self.first_value());
        let mut earlier: [Vec<V>; BACK] = std::array::from_fn(|_| Vec::new());
        let mut out = Vec::new();
        for layer in 0..shape.layer_count() {
            self.pad(&mut out, shape.layer_len(layer), &padding);
            let slices = std::array::from_fn(|back| &earlier[back][..]);
            fill(&LayerTask { level: self.level, layer, earlier: slices }, &mut out);
            self.publish(shape.layer_start(layer), &out, layer + BACK >= shape.layer_count());
            for buffer in &mut earlier {
                swap(buffer, &mut out);
            }
        }
    }
}
