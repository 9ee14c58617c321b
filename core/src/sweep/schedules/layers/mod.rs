//! Calls reach back at most `BACK` layers of the outermost key: holds just those.
//!
//! A lost cell is *marked*, and the sweep goes on without it: cells at the edge of a layer often read
//! past the ranges, though the outermost call reaches none of them.

pub(crate) mod passes;
pub(crate) mod reader;

use std::mem::swap;

use self::passes::{NextLayer, Part, Passes, passes_of};
use self::reader::{Layers, Mark, Marked};
use crate::frames::Caller;
use crate::shape::Shape;
use crate::sweep::recovery::{Calls, NoCells};
use crate::sweep::run::{Run, Sweep};

impl<S: Shape, V: Clone, F, D> Sweep<'_, S, V, F, D>
where
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    pub fn layers<const BACK: usize, const OWN: bool, const DIRECT: bool, const STRAY: bool>(
        &self,
        body: impl Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, OWN>>, Caller<'_>, S::Key) -> V,
    ) {
        let passes = passes_of::<S, V, D, BACK, OWN, DIRECT, STRAY>(&body, &self.copies.detour);
        self.run.layer_by_layer::<BACK, OWN, DIRECT>(&passes);
    }
}

impl<S: Shape, V: Clone> Run<'_, S, V> {
    #[inline(never)]
    fn layer_by_layer<const BACK: usize, const OWN: bool, const DIRECT: bool>(
        &self,
        passes: &Passes<'_, S, V, BACK>,
    ) {
        self.roll(OWN, |next, part| next.fill_part::<S, OWN, DIRECT>(&self.worker, passes, part));
    }

    /// Has `fill` compute each layer in turn, in buffers that take turns, for as long as it returns true.
    #[inline(always)]
    pub(crate) fn roll<const BACK: usize>(
        &self,
        reads_own_layer: bool,
        mut fill: impl FnMut(&NextLayer<'_, V, BACK>, Part<'_, V>) -> bool,
    ) {
        let (shape, retainer) = (&self.table.shape, self.retainer(BACK));
        let mut buffers: [(Vec<V>, Vec<Mark>); BACK] = std::array::from_fn(|_| Default::default());
        let (mut newest, wanted) = ((Vec::new(), Vec::new()), retainer.wanted.clone());
        for layer in 0..shape.layer_count() {
            let ((values, marks), start) = (&mut newest, shape.layer_start(layer));
            self.pad(values, shape.layer_len(layer));
            marks.clear();
            let is_last = start + values.len() >= wanted.end;
            let offset =
                if is_last && !reads_own_layer { wanted.start.saturating_sub(start) } else { 0 };
            let len = values.len().min(wanted.end - start);
            let out = &mut values[offset..len];
            let earlier = std::array::from_fn(|back| Marked {
                values: &buffers[back].0,
                marks: &buffers[back].1,
            });
            if !fill(&NextLayer { layer, earlier }, Part { offset, out, marks }) {
                return;
            }
            if marks.is_empty() {
                retainer.offer(start + offset, out);
            } else if !marks.contains(&0) {
                return;
            } else if start + len > wanted.start {
                for at in (0..out.len()).filter(|&at| marks[at] == 0) {
                    retainer.offer(start + offset + at, &out[at..=at]);
                }
            }
            if is_last {
                return;
            }
            for buffer in &mut buffers {
                swap(buffer, &mut newest);
            }
        }
    }
}
