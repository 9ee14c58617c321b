//! A large table, as chunks: so many layers, or a tile of a wavefront. Each has a checkpoint to fill it again from.

use crate::query::Motive;
use crate::shape::Shape;
use crate::sweep::cursor::{Cursor, chunk_length};
use crate::sweep::sparse::Sparse;
use crate::switches::switches;

/// A chunk that tracing has come to this often is kept, so that many solutions cost a bounded number of sweeps.
const MOST_VISITS: u8 = 8;

/// Along a row, a tile's results lie far apart, and each lookup misses the cache. It is put in
/// order once a lookup has come for this many of its results, which by then has cost as much.
pub(super) const RESULTS_PER_LOOKUP: usize = 32;

/// The same for tracing, of which one solution is mostly all that is wanted.
pub(super) const RESULTS_PER_TRACED: usize = 4;

/// Shorter layers are not worth narrowing.
const SHORTEST_NARROWED: usize = 256;

/// What the plan knows of a schedule that rolls.
#[derive(Clone, Copy)]
pub struct Checkpoints {
    /// How many layers back the calls reach.
    pub layers_back: usize,
    /// Whether cells make many calls each, and tracing would have to compute them again.
    pub is_costly: bool,
    /// Whether tracing needs no later cell of a layer than the one that it is in.
    pub may_narrow: bool,
}

/// A chunk's strip, and its number there. Layers make one strip.
pub(super) type ChunkId = (usize, usize);

/// Where a result lies.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) cell: usize,
    pub(super) place: usize,
    pub(super) chunk: ChunkId,
}

pub(super) struct Chunks<S: Shape, V> {
    layers_each: usize,
    /// The first cell's key and layer.
    first: (S::Key, usize),
    may_narrow: bool,
    /// For each strip: the number of its first chunk, and those that have begun.
    strips: Vec<(usize, Vec<Chunk<S, V>>)>,
    traced: Traced<S, V>,
}

struct Chunk<S: Shape, V> {
    checkpoint: Cursor<S, V>,
    /// Its results, if it is kept.
    results: Option<Sparse<V>>,
    /// Whether it is a tile whose results have been renumbered by cell.
    is_by_cell: bool,
    lookups: usize,
    /// The results that tracing has read, since it is kept.
    traced: usize,
    visits: u8,
}

/// What has been filled again of the chunk that tracing is in, with what that reads.
struct Traced<S, V> {
    chunk: ChunkId,
    /// The shape that numbers the results, if that was narrowed.
    narrowed: Option<S>,
    results: Sparse<V>,
}

/// How to fill a chunk again.
pub(super) struct Refill<S: Shape, V> {
    pub(super) cursor: Cursor<S, V>,
    pub(super) narrowed: Option<S>,
    pub(super) results: Sparse<V>,
}

impl<S: Shape, V: Clone> Chunks<S, V> {
    /// For a sweep of so many `layers`.
    pub(super) fn new(plan: Checkpoints, shape: &S, layers: usize) -> Self {
        Chunks {
            first: (shape.key_at(0), shape.layer_of(0)),
            layers_each: chunk_length(layers, plan.layers_back),
            may_narrow: plan.may_narrow,
            strips: Vec::new(),
            traced: Traced { chunk: (0, 0), narrowed: None, results: Sparse::default() },
        }
    }

    fn first_cell(&self, shape: &S, chunk: usize) -> usize {
        shape.layer_start(shape.layer_count().min(chunk.saturating_mul(self.layers_each)))
    }

    /// Takes a checkpoint for each chunk that begins at `cursor`. Returns how far that may move before the next is due.
    pub(super) fn begin_at(&mut self, shape: &S, cursor: &Cursor<S, V>) -> usize {
        let chunk = |strip| {
            let checkpoint = cursor.checkpoint(strip);
            Chunk { checkpoint, results: None, is_by_cell: false, lookups: 0, traced: 0, visits: 0 }
        };
        let Some(wavefront) = &cursor.wavefront else {
            self.strips.resize_with(1, Default::default);
            while self.first_cell(shape, self.strips[0].1.len()) <= cursor.next {
                self.strips[0].1.push(chunk(0));
            }
            return self.first_cell(shape, self.strips[0].1.len()) - cursor.next;
        };
        let tile_of = |t| t / wavefront.tiling.fronts_per_tile;
        if cursor.next == 0 {
            let all = wavefront.strips.iter();
            self.strips = all.map(|strip| (tile_of(strip.ts.start), Vec::new())).collect();
        }
        for (strip, (first, chunks)) in wavefront.strips.iter().zip(&mut self.strips) {
            if !wavefront.due(strip).is_empty() && *first + chunks.len() == tile_of(strip.ts.start)
            {
                chunks.push(chunk(strip.number));
            }
        }
        usize::MAX
    }

    /// `None` if `cursor` has not passed the key.
    #[inline(always)]
    pub(super) fn spot_of(
        &self,
        shape: &S,
        cursor: &Cursor<S, V>,
        key: &S::Key,
        cell: usize,
    ) -> Option<Spot> {
        let place = cursor.passed_place(shape, key, cell)?;
        let (strip, number) = match &cursor.wavefront {
            None => (0, (self.first.1 + S::layers_between(&self.first.0, key)) / self.layers_each),
            Some(wavefront) => {
                let (tiling, (t, y)) = (&wavefront.tiling, wavefront.tiling.front_of(shape, key));
                (y / tiling.strip_width, t / tiling.fronts_per_tile)
            }
        };
        Some(Spot { cell, place, chunk: (strip, number - self.strips[strip].0) })
    }

    /// The result at a spot, or `None` if that is poisoned. `Err` if its chunk must first be filled again.
    #[inline(always)]
    pub(super) fn result_at(
        &mut self,
        (shape, cursor): (&S, &Cursor<S, V>),
        (key, spot): (&S::Key, Spot),
        motive: Motive,
    ) -> Result<Option<&V>, ()> {
        let chunk = &mut self.strips[spot.chunk.0].1[spot.chunk.1];
        let Some(results) = &mut chunk.results else {
            let Traced { chunk, narrowed, results } = &self.traced;
            // It has its checkpoint's results too, but not what those read.
            let is_served = motive != Motive::Replay || *chunk == spot.chunk;
            let place = narrowed.as_ref().map_or(Some(spot.place), |shape| shape.locate(key));
            return place
                .filter(|_| is_served)
                .and_then(|place| results.at(place))
                .map(Some)
                .ok_or(());
        };
        *if motive == Motive::Lookup { &mut chunk.lookups } else { &mut chunk.traced } += 1;
        if let Some(wavefront) = &cursor.wavefront
            && !chunk.is_by_cell
            && chunk.lookups > results.values.len() / RESULTS_PER_LOOKUP
        {
            (*results, chunk.is_by_cell) = (wavefront.tiling.by_cell(shape, results), true);
        }
        Ok(results.at(if chunk.is_by_cell { spot.cell } else { spot.place }))
    }

    /// Whether tracing has come to a chunk again and again, and has read enough of it to pay for a copy.
    #[inline(always)]
    pub(super) fn is_worn(&self, (strip, number): ChunkId) -> bool {
        let Chunk { results, traced, visits, .. } = &self.strips[strip].1[number];
        *visits > MOST_VISITS
            && results.as_ref().is_some_and(|kept| *traced > kept.values.len() / RESULTS_PER_LOOKUP)
    }

    /// Gives up the results of a chunk, if there `is_room` for them elsewhere.
    pub(super) fn take_by_cell(
        &mut self,
        (shape, cursor): (&S, &Cursor<S, V>),
        (strip, number): ChunkId,
        is_room: bool,
    ) -> Option<Sparse<V>> {
        let chunk = &mut self.strips[strip].1[number];
        chunk.traced = 0;
        let results = chunk.results.take_if(|_| is_room)?;
        match cursor.wavefront.as_ref().filter(|_| !std::mem::take(&mut chunk.is_by_cell)) {
            Some(wavefront) => Some(wavefront.tiling.by_cell(shape, &results)),
            None => Some(results),
        }
    }

    /// All of a chunk, as far as the `main` cursor has come; or for tracing, what leads up to the spot.
    pub(super) fn refill(
        &mut self,
        (shape, main): (&S, &Cursor<S, V>),
        (key, spot): (&S::Key, Spot),
        is_traced: bool,
    ) -> Refill<S, V> {
        let (strip, number) = spot.chunk;
        let end = if main.wavefront.is_some() {
            main.end
        } else {
            self.first_cell(shape, number + 1).min(main.next)
        };
        let chunk = &mut self.strips[strip].1[number];
        chunk.visits = chunk.visits.saturating_add(1);
        let (mut cursor, mut narrowed) = (chunk.checkpoint.checkpoint(0), None);
        if let Some((own, main)) = cursor.wavefront.as_mut().zip(main.wavefront.as_ref()) {
            own.strips[0].ts.end = own.strips[0].ts.end.min(main.strips[strip].ts.start);
        }
        if !is_traced || chunk.visits > MOST_VISITS {
            cursor.end = end;
            return Refill { cursor, narrowed, results: Sparse::default() };
        }
        (cursor.end, cursor.has_goal) = (spot.cell + 1, true);
        // On average that halves the work. A read past the narrow layers is unplanned, so a wrong plan costs only time.
        let is_long = shape.layer_len(0) >= SHORTEST_NARROWED || switches().chunk_length.is_some();
        if self.may_narrow
            && is_long
            && !S::RAGGED
            && (cursor.ring.takes_turns() || cursor.next == 0)
        {
            let narrow = narrowed.insert(shape.clone());
            narrow.end_layers_at(key);
            cursor.ring.narrow(shape.layer_len(0), narrow.layer_len(0));
            cursor.next = narrow.layer_start(cursor.layer);
            cursor.end = narrow.locate(key).expect("a key that the layers end with") + 1;
        }
        let mut results = std::mem::take(&mut self.traced.results);
        results.clear();
        Refill { cursor, narrowed, results }
    }

    pub(super) fn put_back(
        &mut self,
        chunk: ChunkId,
        Refill { cursor, narrowed, results }: Refill<S, V>,
    ) {
        if cursor.has_goal {
            self.may_narrow &= results.at(cursor.end - 1).is_some();
            self.traced = Traced { chunk, narrowed, results };
        } else {
            self.strips[chunk.0].1[chunk.1].results = Some(results);
        }
    }

    /// For a sweep that goes on, as a chunk that was kept may not be whole.
    pub(super) fn forget_unfinished(&mut self) {
        for chunk in self.strips.iter_mut().filter_map(|(_, chunks)| chunks.last_mut()) {
            (chunk.results, chunk.is_by_cell) = (None, false);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let chunks = self.strips.iter().flat_map(|(_, chunks)| chunks);
        let each = |chunk: &Chunk<S, V>| {
            chunk.checkpoint.bytes() + chunk.results.as_ref().map_or(0, Sparse::bytes)
        };
        chunks.map(each).sum::<usize>() + self.traced.results.bytes()
    }
}
