//! Calls reach back at most `BACK` layers of the outermost key: holds just those.

use std::mem::swap;

use crate::frames::Caller;
use crate::shape::Shape;
use crate::sweep::machine::instructions::with_baseline;
use crate::sweep::reader::{Calls, Careful, Hasty, Reader};
use crate::sweep::recovery::{Bodies, TopDown};
use crate::sweep::run::{Sweep, Worker};

/// With `OWN`, cells also read the finished part of their own layer.
pub struct Layers<'a, S: Shape, V, const BACK: usize, const OWN: bool> {
    shape: &'a S,
    key: S::Key,
    /// The nearest first.
    earlier: [&'a [V]; BACK],
    own: &'a [V],
}

impl<S: Shape, V: Clone, const BACK: usize, const OWN: bool> Reader
    for Layers<'_, S, V, BACK, OWN>
{
    type Key = S::Key;
    type Value = V;

    #[inline(always)]
    fn held(&self, key: &S::Key) -> Option<&V> {
        let back = S::layers_between(key, &self.key);
        let at = self.shape.locate_in_layer(key)?;
        if OWN && back == 0 {
            self.own.get(at)
        } else if back.wrapping_sub(1) < BACK {
            self.earlier[back - 1].get(at)
        } else {
            None
        }
    }
}

/// A layer to fill, and those before it.
pub(crate) struct NextLayer<'a, V, const BACK: usize> {
    layer: usize,
    earlier: [&'a [V]; BACK],
}

impl<V: Clone, const BACK: usize> NextLayer<'_, V, BACK> {
    /// Fills `out`, the layer's cells from `offset` on. With `OWN`, `offset` must be zero.
    #[inline(always)]
    pub(crate) fn fill_layer<S: Shape, G, H, const OWN: bool>(
        &self,
        worker: &Worker<'_, S, V>,
        bodies: &Bodies<G, H>,
        offset: usize,
        out: &mut [V],
    ) where
        G: Fn(&Hasty<'_, Layers<'_, S, V, BACK, OWN>>, Caller<'_>, S::Key) -> V,
        H: Fn(&Careful<'_, Layers<'_, S, V, BACK, OWN>>, Caller<'_>, S::Key) -> V,
    {
        let NextLayer { layer, earlier } = *self;
        let Worker { shape, top_down, .. } = *worker;
        // Cell 0 is the sweep's first value, and is in place already.
        let is_first = shape.layer_start(layer) == 0;
        let careful = |out: &mut [V]| {
            let first = offset.max(is_first.into());
            with_baseline(
                shape,
                &bodies.careful,
                out,
                #[inline(always)]
                move |shape, body, out| {
                    NextLayer { layer, earlier }
                        .fill_cells(shape, top_down, body, first, offset, out);
                },
            );
        };
        if layer < BACK || is_first {
            return careful(out);
        }
        let hasty = |out: &mut [V]| {
            worker.level.run(
                shape,
                &bodies.hasty,
                out,
                #[inline(always)]
                move |shape, body, out| {
                    // Cut to a length that the optimiser can relate to the keys' own checks.
                    let (len, mut earlier) = (shape.layer_len(layer), earlier);
                    for cells in earlier.iter_mut().filter(|_| !S::RAGGED) {
                        *cells = &cells[..len];
                    }
                    let (offset, out) = if OWN { (0, &mut out[..len]) } else { (offset, out) };
                    NextLayer { layer, earlier }
                        .fill_cells(shape, top_down, body, offset, offset, out);
                },
            );
        };
        worker.recovery.fill_block(out, hasty, careful);
    }

    /// Fills the cells from `first` on, of those that `out` holds from `offset` on.
    #[inline(always)]
    fn fill_cells<S: Shape, const OWN: bool, const HASTY: bool>(
        &self,
        shape: &S,
        top_down: TopDown<'_, S::Key, V>,
        body: &impl Fn(&Calls<'_, Layers<'_, S, V, BACK, OWN>, HASTY>, Caller<'_>, S::Key) -> V,
        first: usize,
        offset: usize,
        out: &mut [V],
    ) {
        let earlier = self.earlier;
        shape.visit(
            self.layer,
            first..offset + out.len(),
            #[inline(always)]
            move |at, key| {
                let own = if OWN { &out[..at] } else { &[] };
                let reader = Layers { shape, key: S::copy(&key), earlier, own };
                out[at - offset] = body(&Calls { reader, top_down }, None, key);
            },
        );
    }
}

impl<S: Shape, V: Clone, F> Sweep<'_, S, V, F> {
    pub fn layers<const BACK: usize, const OWN: bool>(
        &self,
        hasty: impl Fn(&Hasty<'_, Layers<'_, S, V, BACK, OWN>>, Caller<'_>, S::Key) -> V,
        careful: impl Fn(&Careful<'_, Layers<'_, S, V, BACK, OWN>>, Caller<'_>, S::Key) -> V,
    ) {
        let bodies = Bodies { hasty, careful };
        self.roll(|next, out| next.fill_layer(&self.worker, &bodies, 0, out));
    }

    /// Has `fill` compute each layer in turn, in buffers that take turns.
    #[inline(always)]
    pub(crate) fn roll<const BACK: usize>(
        &self,
        mut fill: impl FnMut(&NextLayer<'_, V, BACK>, &mut [V]),
    ) {
        let (shape, padding, retainer) =
            (&self.table.shape, self.first_value(), self.retainer(BACK));
        let mut buffers: [Vec<V>; BACK] = std::array::from_fn(|_| Vec::new());
        let mut out = Vec::new();
        for layer in 0..shape.layer_count() {
            self.pad(&mut out, shape.layer_len(layer), &padding);
            let earlier = std::array::from_fn(|back| &buffers[back][..]);
            fill(&NextLayer { layer, earlier }, &mut out);
            retainer.offer(shape.layer_start(layer), &out);
            for buffer in &mut buffers {
                swap(buffer, &mut out);
            }
        }
    }
}
