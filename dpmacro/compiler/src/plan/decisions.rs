//! A plan: plain data, with every decision made.

use crate::analysis::key::Key;
use crate::tokens::is_zero;
use crate::walk::findings::Data;

/// The tables of one annotated function.
#[derive(Debug, PartialEq)]
pub(crate) struct Plan {
    /// One for each member of the recurrence; the first serves a plain call. A plain member's has
    /// no keys, and is never made.
    pub(crate) members: Vec<TablePlan>,
    /// The table that the handle has in place of the first.
    pub(crate) handle: Option<TablePlan>,
    /// Whether the user's crate must have the cargo feature `parallel`.
    pub(crate) needs_threads: bool,
    pub(crate) cycles: Cycles,
}

/// What a call does that meets its state running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cycles {
    Fail,
    /// It runs the body again, which may have a guard of its own.
    Guarded,
    /// It follows the option, in one table.
    Alone,
    /// The same, where each member is called through a link.
    Joint,
}

#[derive(Debug, PartialEq)]
#[allow(clippy::struct_excessive_bools)]
pub(crate) struct TablePlan {
    /// Outermost first. It is also the order in which keys are packed and cells are numbered.
    pub(crate) loops: Vec<Loop>,
    pub(crate) storage: Storage,
    pub(crate) narrowing: Narrowing,
    /// With `monotone!`: where calls land along the innermost loop.
    pub(crate) row_reach: Option<RowReach>,
    pub(crate) owner: Owner,
    /// Whether a handle shows its states.
    pub(crate) is_shown: bool,
    /// Whether solutions are traced through it, for which markers keep their winners.
    pub(crate) is_traced: bool,
    /// Whether a base case that takes no work is run for each call, and not stored.
    pub(crate) skips_bases: bool,
    /// Whether the body calls nothing that could need much stack, so that a sweep or a trace can stay on the caller's.
    pub(crate) is_shallow: bool,
    /// `None` for top-down, and where only the `coupling`'s cells are swept. With both, rustc picks
    /// one by the number of lanes.
    pub(crate) sweep: Option<Sweep>,
    pub(crate) coupling: Option<Box<Coupling>>,
    /// Set if this is a coupling's table of cells.
    pub(crate) lanes: Option<Lanes>,
}

/// What a sweep leaves out of the ranges.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Narrowing {
    pub(crate) starts: Vec<Start>,
    pub(crate) interval: Option<Interval>,
}

/// A base case that no call passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Start {
    pub(crate) key: usize,
    /// Its place among the entry's openings.
    pub(crate) opening: usize,
    pub(crate) calls_go_up: bool,
}

/// Two keys, of which the `right` never comes nearer to the `left` than `shortest`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub(crate) left: usize,
    pub(crate) right: usize,
    pub(crate) shortest: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RowReach {
    Back,
    Ahead,
    BothWays,
}

/// The states of one cell.
#[derive(Debug, PartialEq)]
pub(crate) struct Lanes {
    /// The keys that tell them apart. A group's lanes are its members, and it has none.
    pub(crate) keys: Vec<Loop>,
    /// The text of each call that may read its caller's own cell.
    pub(crate) staying: Vec<String>,
    pub(crate) turns: Turns,
    /// Up to this many lanes get code of their own, which can vectorise. More share a loop.
    pub(crate) most_unrolled: usize,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Turns {
    /// No lane waits for another if they are taken in this order, or by number if it is empty.
    InOrder(Vec<usize>),
    /// A lane runs when another reads it. This many levels of that are compiled in line.
    OnDemand { levels: usize },
}

/// A sweep of cells that each hold several states, beside the table of those states.
#[derive(Debug, PartialEq)]
pub(crate) struct Coupling {
    pub(crate) cells: TablePlan,
    pub(crate) count: LaneCount,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LaneCount {
    Members(usize),
    /// As many as the lanes' keys have values.
    Values,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Loop {
    /// Its place among the keys.
    pub(crate) key: usize,
    pub(crate) direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    Up,
    /// Up from a literal `0`.
    FromZero,
    Down,
    /// No call shows which, so a sweep finds out. It numbers a table's cells as `Up` does.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Storage {
    Hash {
        /// Whether dense keys move to an array, if rustc finds them to be integers.
        may_learn: bool,
    },
    Array {
        /// Whether a key outside the ranges is an error.
        is_strict: bool,
        /// Whether a sweep holds the cells, so that the array is needed only if it is dropped.
        is_deferred: bool,
    },
}

/// What a table lives as long as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Owner {
    Call,
    Handle,
    /// A thread, and with `keep = PLACE` that `Kept` too.
    Thread,
    /// The name that `capture!` binds.
    Binding,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Sweep {
    pub(crate) schedule: Schedule,
    pub(crate) retention: Retention,
    pub(crate) is_threaded: bool,
    /// Whether every call can return from the body, so that none needs to unwind.
    pub(crate) is_direct: bool,
    /// Whether a base case outside the ranges is stored, rather than run for each read.
    pub(crate) keeps_bases: bool,
    /// What stood in the way of a better schedule.
    pub(crate) obstacles: Vec<String>,
}

/// What the table keeps of a sweep's results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Retention {
    Answer,
    /// Enough to recompute any part of a large table.
    Checkpoints {
        /// How many layers back the calls reach.
        back: usize,
        /// Whether a solution will be traced through cells that each make many calls.
        is_costly: bool,
        /// Whether no call goes ahead along the second key, so that tracing needs no later cell of a layer.
        may_narrow: bool,
    },
    Everything,
}

#[derive(Debug, PartialEq)]
#[allow(clippy::large_enum_variant)]
pub(crate) enum Schedule {
    /// One key; the last `back` results are held.
    Window { back: usize },
    /// The last `back` layers of the outermost key are held. With `may_stray`, there are also loops
    /// for calls that leave the inner ranges; they run base cases in line, and are slow to compile. With `has_one_shift`,
    /// a layer is cut in two where the guard of that call turns.
    Layers {
        back: usize,
        reads_own_layer: bool,
        may_stray: bool,
        has_one_shift: bool,
        preloads: Vec<Preload>,
    },
    /// The same, for a body whose loop cannot vectorise.
    ScalarLayers { back: usize, reads_own_layer: bool },
    /// Two keys, and calls at constant offsets; a few fronts are held.
    Stencil(Stencil),
    /// Loops of calls run along rows and columns of the two outer keys. Every cell is held, by column.
    Cross { reads_own_cell: bool },
    /// Every cell is held.
    NestedLoops,
    /// Each key in turn is solved top-down.
    InPlace,
    /// An order that bounds the winners of `monotone!`.
    Guided(Guidance),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Guidance {
    /// Layers, of which the last `back` are held, with each row filled from its middle outwards.
    Halving { back: usize },
    /// Rows that read themselves. Every cell is held.
    Trials { descends: bool },
    /// Intervals. Every cell is held.
    Knuth,
}

/// Context that is loaded ahead of a loop.
#[derive(Debug, PartialEq)]
pub(crate) struct Preload {
    /// As the entry names it.
    pub(crate) data: Data,
    /// If it is indexed by the layer's key, what is added to that.
    pub(crate) added: Option<i64>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Stencil {
    pub(crate) offsets: Vec<Offset>,
    pub(crate) fronts: Fronts,
    /// How many fronts back the calls reach.
    pub(crate) depth: i64,
    pub(crate) margins: Margins,
    /// For the outer loop and the inner.
    pub(crate) hints: [Hint; 2],
    /// What the body reads through a pointer.
    pub(crate) preloads: Vec<Preload>,
    /// What it loads before it branches.
    pub(crate) letters: Vec<Letter>,
    /// Whether anti-diagonals hold each field of their cells apart.
    pub(crate) is_split: bool,
}

/// `data[key + added]`, for the key of the outer loop (0) or the inner.
#[derive(Debug, PartialEq)]
pub(crate) struct Letter {
    /// As the entry names it.
    pub(crate) data: Data,
    pub(crate) axis: usize,
    pub(crate) added: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fronts {
    /// No call stays in its row.
    Rows,
    /// Calls stay in their row, which is filled cell by cell.
    RowsInOrder,
    Diagonals,
}

/// How many iterations back a call lands, in the outer loop and the inner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Offset {
    pub(crate) x: i64,
    pub(crate) y: i64,
}

/// The most that the offsets reach.
#[derive(Debug, PartialEq)]
pub(crate) struct Margins {
    pub(crate) x_back: i64,
    pub(crate) y_back: i64,
    pub(crate) y_ahead: i64,
}

/// The ranges to write beside the body that a loop's interior keys should lie in. The runtime
/// checks each before it relies on it.
#[derive(Debug, PartialEq)]
pub(crate) struct Hint {
    /// Whether the key's own range, which base cases test, can be written again.
    pub(crate) repeats_range: bool,
    pub(crate) slice: Option<IndexedSlice>,
}

/// A slice that the body indexes by a key.
#[derive(Debug, PartialEq)]
pub(crate) struct IndexedSlice {
    /// As the entry names it.
    pub(crate) data: Data,
    /// Whether its written type shows it to be a slice. If not, rustc tells.
    pub(crate) is_sure: bool,
    /// Whether the key may run up to the slice's length itself.
    pub(crate) closed: bool,
}

impl Narrowing {
    /// The other end of the interval, if `key` is the inner one among `loops`, so that its range depends on that.
    pub(crate) fn outer_end(&self, loops: &[Loop], key: usize) -> Option<usize> {
        let Interval { left, right, .. } = self.interval?;
        let ends: Vec<_> =
            loops.iter().map(|of| of.key).filter(|&key| key == left || key == right).collect();
        (ends.get(1) == Some(&key)).then(|| ends[0])
    }

    /// Whether the range of `key` may get a later start.
    pub(super) fn raises_start(&self, loops: &[Loop], key: usize) -> bool {
        self.starts.iter().any(|start| start.key == key && !start.calls_go_up)
            || self.outer_end(loops, key).is_some()
                && self.interval.is_some_and(|ends| ends.right == key)
    }
}

impl TablePlan {
    pub(crate) fn has_ranges(&self) -> bool {
        matches!(self.storage, Storage::Array { .. })
    }

    /// Whether a sweep takes its states in order, with a copy of the body of its own.
    pub(crate) fn has_swept_body(&self) -> bool {
        let cells = self.coupling.as_ref().map(|coupling| &coupling.cells);
        let mut sweeps = [self].into_iter().chain(cells).filter_map(|plan| plan.sweep.as_ref());
        sweeps.any(|sweep| sweep.schedule != Schedule::InPlace)
    }

    pub(crate) fn may_stray(&self) -> bool {
        matches!(self.sweep, Some(Sweep { schedule: Schedule::Layers { may_stray: true, .. }, .. }))
    }

    /// That of its own sweep, or of its cells'.
    pub(crate) fn guidance(&self) -> Option<Guidance> {
        match (&self.sweep, &self.coupling) {
            (Some(Sweep { schedule: Schedule::Guided(guidance), .. }), _) => Some(*guidance),
            (_, coupling) => coupling.as_ref()?.cells.guidance(),
        }
    }

    /// The outermost key, if it is one of `keys`. A sweep is done with each of its values in turn.
    pub(crate) fn layer_among(&self, keys: &[usize]) -> Option<usize> {
        self.loops.first().map(|outer| outer.key).filter(|outer| keys.contains(outer))
    }

    /// The keys that are lanes, and not loops.
    pub(crate) fn lane_keys(&self) -> &[Loop] {
        self.lanes.as_ref().map_or(&[], |lanes| &lanes.keys)
    }
}

impl Loop {
    pub(super) fn over(keys: &[Key], key: usize, descending: bool) -> Self {
        let direction = match &keys[key].range {
            _ if descending => Direction::Down,
            Some(range) if is_zero(&range.start) => Direction::FromZero,
            _ => Direction::Up,
        };
        Loop { key, direction }
    }

    pub(crate) fn descends(self) -> bool {
        self.direction == Direction::Down
    }
}
