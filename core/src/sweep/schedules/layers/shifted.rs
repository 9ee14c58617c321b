//! A layer whose cells read one place further back under a guard, as in `if weight <= room { best(i + 1, room - weight) }`.
//!
//! Such a read vectorises only with a mask. AVX2 has none for narrow results, some processors are slow at the rest, and
//! others have none at all. So one cell is run as far as that read, which shows how far back it goes. The layer is then cut
//! there into two loops, in each of which the optimiser can see how the guard turns out. Any cut gives the same results.

use std::cell::Cell;
use std::ops::Range;

use super::paths::NextLayer;
use super::reader::{Layers, Marked};
use crate::frames::Caller;
use crate::shape::Shape;
use crate::sweep::calls::{Calls, Worker};
use crate::table::recur::inlined;

impl<V: Clone, const BACK: usize> NextLayer<'_, V, BACK> {
    /// [`NextLayer::at_once`], in two loops. `None` if there is no such read.
    #[inline(always)]
    pub(super) fn in_two_loops<S: Shape, D, G, const OWN: bool>(
        &self,
        worker: &Worker<'_, S, V>,
        (shape, body): (&S, &G),
        start: usize,
        out: &mut [V],
    ) -> Option<bool>
    where
        G: Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, OWN>>, Caller<'_>, S::Key) -> V,
    {
        let (offset, earlier) = (if OWN { 0 } else { start }, &self.held(shape, false)?);
        let (placeholder, end, anchor) =
            (worker.placeholder().clone(), offset + out.len(), worker.anchor);
        let (pass, last, shifted) =
            (worker.fast(&placeholder), end.checked_sub(1)?, &Cell::new(None));
        let key = &shape.key_in_layer(self.layer, last)?;
        let reader = || Layers::around(shape, key, earlier, Marked::NONE);
        pass.preview(body, reader, key)?;
        pass.run_body(
            body,
            Layers { shift_finder: Some((last, shifted)), ..reader() },
            S::copy(key),
        );
        let distance = last.checked_sub(shifted.get()?)?;
        let mut poisoned = 0u32;
        let mut fill = inlined(
            #[inline(always)]
            |cells: Range<usize>, is_shifted: bool| {
                shape.visit(
                    self.layer,
                    cells,
                    #[inline(always)]
                    |at, key| {
                        let own = Marked { values: &out[..if OWN { at } else { 0 }], marks: &[] };
                        // The body may make its read only if another says so.
                        if is_shifted && distance > 0 {
                            anchor.load(&if OWN { own } else { earlier[0] }.values[at - distance]);
                        }
                        let reader = Layers::around(shape, &key, earlier, own);
                        let (value, is_poisoned) = pass.run_body(body, reader, key);
                        out[at - offset] = value;
                        poisoned += u32::from(is_poisoned);
                        !(OWN && is_poisoned)
                    },
                )
            },
        );
        let _ = fill(start..distance, false) && fill(start.max(distance)..end, true);
        Some(poisoned == 0)
    }
}
