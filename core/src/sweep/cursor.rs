//! How far a sweep has come, with all that its schedule needs to go on from there. So a sweep that is stopped is a
//! cursor that nobody moves, and a checkpoint is a copy of one.

use std::any::Any;

use super::buffer::Ring;
use super::sink::Sink;
use super::tiling::Wavefront;
use crate::shape::Shape;
use crate::switches::switches;

/// Whether a stencil may take a wavefront, whose cells come out of order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disorder {
    Forbidden,
    Allowed,
    /// With tiles that make good chunks.
    InChunks,
}

pub(super) struct Cursor<S: Shape, V> {
    /// How many cells it has passed. But for a wavefront, those are the first.
    pub(super) next: usize,
    pub(super) end: usize,
    /// Whether cells are needed only as far as they lead to the last, the *goal*.
    pub(super) has_goal: bool,
    /// The layer that is being filled, if the schedule counts them.
    pub(super) layer: usize,
    /// Of a wavefront, it has the last row.
    pub(super) ring: Ring<V>,
    /// Only the first stint may make use of it.
    pub(super) disorder: Disorder,
    pub(super) wavefront: Option<Box<Wavefront<S, V>>>,
    /// What only the schedule understands, by type. A checkpoint has none.
    scratch: Vec<Box<dyn Any + Send>>,
}

impl<S: Shape, V: Clone> Cursor<S, V> {
    #[inline]
    pub(super) fn up_to(end: usize, has_goal: bool, disorder: Disorder) -> Self {
        let (next, layer, ring, wavefront, scratch) = Default::default();
        Cursor { next, end, has_goal, layer, ring, disorder, wavefront, scratch }
    }

    #[inline]
    pub(super) fn is_finished(&self) -> bool {
        self.next >= self.end
    }

    /// How many cells it has passed, with those of strips whose stint ended in a panic.
    pub(super) fn passed(&self) -> usize {
        let strips = self.wavefront.iter().flat_map(|wavefront| &wavefront.strips);
        self.next + strips.map(|strip| strip.filled).sum::<usize>()
    }

    pub(super) fn take_scratch<T: Any>(&mut self) -> Option<T> {
        let at = self.scratch.iter().position(|part| part.is::<T>())?;
        Some(*self.scratch.swap_remove(at).downcast().ok()?)
    }

    /// For the next stint, if there is to be one.
    pub(super) fn leave_scratch<T: Any + Send>(&mut self, part: T) {
        if !self.is_finished() {
            self.scratch.push(Box::new(part));
        }
    }

    /// A copy to go on from. Of a wavefront, it is to fill what one of the strips has left of this round.
    pub(super) fn checkpoint(&self, strip: usize) -> Self {
        let blank = Cursor::up_to(self.end, false, Disorder::Forbidden);
        match &self.wavefront {
            Some(all) => {
                Cursor { wavefront: Some(Box::new(all.checkpoint(&all.strips[strip]))), ..blank }
            }
            None => {
                Cursor { next: self.next, layer: self.layer, ring: self.ring.checkpoint(), ..blank }
            }
        }
    }

    /// Offers the results that the next cells will read.
    pub(super) fn offer_held(&self, sink: &mut Sink<V>) {
        match &self.wavefront {
            Some(wavefront) => wavefront.offer_held(sink),
            None => self.ring.buffers().for_each(|buffer| buffer.offer(buffer.known.clone(), sink)),
        }
    }

    /// The place of `key`, whose cell is `cell`, if the sweep has passed it.
    #[inline(always)]
    pub(super) fn passed_place(&self, shape: &S, key: &S::Key, cell: usize) -> Option<usize> {
        let Some(wavefront) = &self.wavefront else { return (cell < self.next).then_some(cell) };
        let (tiling, (t, y)) = (&wavefront.tiling, wavefront.tiling.front_of(shape, key));
        (self.is_finished() || t < wavefront.strips[y / tiling.strip_width].ts.start)
            .then(|| tiling.place(t, y))
    }

    pub(super) fn bytes(&self) -> usize {
        self.ring.bytes() + self.wavefront.as_ref().map_or(0, |wavefront| wavefront.bytes())
    }
}

/// How many of `count` layers or fronts make a chunk, if its checkpoint takes `depth`. All the
/// checkpoints then take a quarter of one chunk's memory, which only tracing needs.
pub(super) fn chunk_length(count: usize, depth: usize) -> usize {
    let usual = || 2 * count.saturating_mul(depth).isqrt();
    switches().chunk_length.unwrap_or_else(usual).max(depth)
}

#[cfg(test)]
mod tests {
    use crate::shape::Up;
    use crate::shape::line::Line;
    use crate::sweep::cursor::{Cursor, Disorder};

    #[test]
    fn hands_its_scratch_to_the_next_stint_alone() {
        let mut cursor = Cursor::<Line<u8, Up>, u8>::up_to(9, true, Disorder::Allowed);
        cursor.leave_scratch('a');
        cursor.leave_scratch(7_u8);
        assert_eq!(cursor.checkpoint(0).take_scratch::<char>(), None);
        assert_eq!([cursor.take_scratch(), cursor.take_scratch()], [Some('a'), None]);
        assert_eq!(cursor.take_scratch(), Some(7_u8));
    }
}
