//! A random recurrence, as data.
//!
//! It ends, because each call moves some key towards its base and leaves the keys before that one
//! alone. On keys that it does not reach, its body may panic or run away.

use memo_dp_tests::Random;

#[allow(clippy::struct_excessive_bools)] // They are drawn independently.
pub(crate) struct Recurrence {
    pub(crate) seed: u64,
    /// The type of the keys with ranges.
    pub(crate) integer: &'static str,
    pub(crate) keys: Vec<Key>,
    /// The keys' places in the order of the signature.
    pub(crate) signature: Vec<usize>,
    /// For each call, a move for each key.
    pub(crate) calls: Vec<Vec<Move>>,
    pub(crate) edges: Edges,
    pub(crate) mode: Mode,
    pub(crate) handle: Handle,
    pub(crate) group: Group,
    /// How one more call moves the last key, which is `Finite`, and no other.
    pub(crate) step_in_cell: Option<i64>,
    pub(crate) has_ties: bool,
    /// Whether the body indexes data by its first two keys.
    pub(crate) reads_a_grid: bool,
    pub(crate) counts_runs: bool,
    /// Whether the harness makes the body panic on keys that the call does not reach.
    pub(crate) has_mines: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Key {
    /// Its values run from `start` to a length or a constant.
    Ranged {
        start: i64,
        calls_go_up: bool,
        fit: Fit,
    },
    Finite(&'static str),
}

/// A range, as against the values that the key takes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    Exact,
    Tight,
    Wide,
    /// From the first key on.
    UpperTriangle,
    /// Up to the first key.
    LowerTriangle,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Move {
    Stay,
    /// This many towards the base; away from it if negative.
    By(i64),
    /// Towards the base, by an amount that the macro cannot see.
    Leap,
    /// To each value nearer the base, in a loop.
    Each,
    /// One towards the base, through a function.
    Hidden,
    /// One towards the base, spelled so that the macro guesses the other way.
    Misleading,
    Anywhere,
}

/// Where the base cases are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edges {
    /// As a textbook has them: no call leaves the ranges.
    Textbook,
    /// The same, with the first two keys the ends of an interval.
    Interval,
    /// As a textbook has them, in ranges that go on past them.
    Overhung,
    /// Just outside the ranges.
    Outside,
    /// Wherever they are, the ranges do not fit.
    Misfit,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Hash,
    Array,
    BottomUp,
    Parallel,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Handle {
    None,
    Values,
    Steps,
}

/// Whether the first call goes through a second function.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Group {
    Alone,
    PlainPartner,
    AnnotatedPartner,
}

/// The calls of a family lead to one schedule, unless its ranges or its handle stand in the way.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    Window,
    Layers,
    IndependentLayers,
    Rows,
    Diagonals,
    Grid,
    Cross,
    Nested,
    Unordered,
    Mixed,
}

/// Seeds take these in turn, so that a short run has them all.
const KINDS: [(Family, Mode); 14] = [
    (Family::Window, Mode::BottomUp),
    (Family::Layers, Mode::BottomUp),
    (Family::IndependentLayers, Mode::Parallel),
    (Family::Rows, Mode::BottomUp),
    (Family::Diagonals, Mode::BottomUp),
    (Family::Diagonals, Mode::Parallel),
    (Family::Grid, Mode::BottomUp),
    (Family::Cross, Mode::BottomUp),
    (Family::Nested, Mode::BottomUp),
    (Family::Nested, Mode::Parallel),
    (Family::Unordered, Mode::BottomUp),
    (Family::Mixed, Mode::Parallel),
    (Family::Mixed, Mode::Array),
    (Family::Mixed, Mode::Hash),
];

impl Recurrence {
    pub(crate) fn random(seed: u64, counts_runs: bool) -> Self {
        let (family, mode) = KINDS[usize::try_from(seed).unwrap() % KINDS.len()];
        let random = &mut Random(seed);
        let (ranged, finite) = family.key_counts(random);
        let edges = match random.pick(&[
            Edges::Textbook,
            Edges::Textbook,
            Edges::Outside,
            Edges::Misfit,
            Edges::Overhung,
        ]) {
            Edges::Textbook if family == Family::Cross && random.below(3) > 0 => Edges::Interval,
            Edges::Textbook if family == Family::Diagonals && random.below(2) > 0 => {
                Edges::Interval
            }
            edges => edges,
        };
        let integer = match edges {
            Edges::Outside => random.pick(&["i64", "i32", "i16"]),
            _ => random.pick(&["usize", "usize", "usize", "i64", "u16"]),
        };
        let mut keys: Vec<_> =
            (0..ranged).map(|at| ranged_key(random, at, integer, edges)).collect();
        keys.extend(
            (0..finite).map(|_| Key::Finite(random.pick(&["bool", "Hue", "Option<bool>"]))),
        );
        let mut signature: Vec<_> = (0..keys.len()).collect();
        for at in 1..keys.len() {
            signature.swap(at, random.below(at + 1));
        }
        let calls = (0..2 + random.below(3)).map(|at| family.call(random, at, &keys)).collect();
        let handle = random.pick(&[Handle::None, Handle::Values, Handle::Steps]);
        let group = match random.below(8) {
            0 | 1 => Group::AnnotatedPartner,
            2 => Group::PlainPartner,
            _ => Group::Alone,
        };
        Recurrence {
            seed,
            integer,
            keys,
            signature,
            calls,
            edges,
            mode,
            handle,
            group,
            step_in_cell: random.pick(&[None, Some(1), Some(-1)]).filter(|_| finite > 0),
            has_ties: handle == Handle::Steps && random.below(2) == 0,
            reads_a_grid: family == Family::Grid,
            counts_runs,
            has_mines: counts_runs && random.below(4) == 0,
        }
    }

    /// The same without ranges, and with keys whose ranges can be learned.
    pub(crate) fn unranged(mut self) -> Self {
        for key in &mut self.keys {
            if let Key::Finite(ty) = key {
                *ty = "bool";
            }
        }
        Recurrence { mode: Mode::Hash, ..self }
    }

    /// How many values its `Finite` keys have together.
    pub(crate) fn finite_values(&self) -> usize {
        let values = |key: &Key| match key {
            Key::Ranged { .. } => 1,
            Key::Finite("bool") => 2,
            Key::Finite(_) => 3,
        };
        self.keys.iter().map(values).product()
    }

    /// Whether no sweep should meet a read that it did not plan, and so run a body twice.
    pub(crate) fn is_predictable(&self) -> bool {
        matches!(self.edges, Edges::Textbook | Edges::Interval)
            && !self.has_mines
            && !self
                .calls
                .iter()
                .flatten()
                .any(|&each| matches!(each, Move::Misleading | Move::Hidden))
    }
}

fn ranged_key(random: &mut Random, at: usize, integer: &str, edges: Edges) -> Key {
    if edges == Edges::Interval {
        let fit = [Fit::Exact, Fit::UpperTriangle][at];
        return Key::Ranged { start: 0, calls_go_up: at == 0, fit };
    }
    let start = random.pick(&[0, 0, 0, if integer.starts_with('i') { -2 } else { 1 }]);
    let fits = [Fit::Exact, Fit::Tight, Fit::Wide, Fit::UpperTriangle, Fit::LowerTriangle];
    let fit = match edges {
        Edges::Misfit => random.pick(&fits[..if at == 0 { 3 } else { 5 }]),
        Edges::Overhung => random.pick(&[Fit::Wide, Fit::Wide, Fit::Exact]),
        _ => Fit::Exact,
    };
    Key::Ranged { start, calls_go_up: random.below(2) == 0, fit }
}

impl Family {
    /// How many keys have ranges, and how many are `Finite`.
    fn key_counts(self, random: &mut Random) -> (usize, usize) {
        let total = match self {
            Family::Window => return (1, random.pick(&[0, 0, 1])),
            Family::Diagonals | Family::Grid => return (2, random.pick(&[0, 0, 1])),
            Family::Rows | Family::Cross => return (2, 0),
            Family::Layers | Family::IndependentLayers => 2 + random.below(3),
            Family::Nested | Family::Unordered | Family::Mixed => 1 + random.below(4),
        };
        let finite = random.pick(&[0, 0, 1, 2]).min(total - 1);
        (total - finite, finite)
    }

    /// Call number `at`.
    fn call(self, random: &mut Random, at: usize, keys: &[Key]) -> Vec<Move> {
        use Move::{Anywhere, By, Each, Hidden, Leap, Misleading, Stay};
        let ranged = keys.iter().filter(|key| matches!(key, Key::Ranged { .. })).count();
        let near = By(random.pick(&[1, 1, 1, 2, 3, 4]));
        let free = [Stay, By(1), By(-1), By(-2), Leap, Anywhere];
        // The key that surely moves, its move, and those that the keys after it may make.
        let (mover, first, later): (_, _, &[Move]) = match self {
            Family::Window => (0, By(random.pick(&[1, 2, 3, 7, 12])), &[]),
            Family::Layers if at == 1 && ranged > 1 => {
                (1, random.pick(&[near, Leap, Misleading]), &free)
            }
            Family::Layers | Family::IndependentLayers => {
                (0, near, if at == 0 { &[Anywhere] } else { &free })
            }
            Family::Rows => {
                (0, near, if at == 0 { &[By(1), By(-1)] } else { &[Stay, By(2), By(-4)] })
            }
            Family::Diagonals | Family::Grid if at == 1 => (1, near, &[]),
            Family::Diagonals | Family::Grid => {
                (0, near, if at == 0 { &[Stay] } else { &[Stay, By(1), By(1), By(4)] })
            }
            Family::Cross => (
                at % 2,
                if at < 2 { Each } else { random.pick(&[near, Leap, Misleading]) },
                &[Stay],
            ),
            Family::Nested if at == 0 => (0, Each, &[Anywhere]),
            Family::Nested => (0, random.pick(&[near, near, Each]), &free),
            Family::Unordered if at == 0 => (0, Hidden, &[Anywhere]),
            Family::Unordered | Family::Mixed => {
                (random.below(ranged), random.pick(&[near, near, Leap, Each, Misleading]), &free)
            }
        };
        let move_of = |(place, key): (usize, &Key)| match key {
            _ if place < mover => Stay,
            _ if place == mover => first,
            Key::Ranged { .. } => random.pick(later),
            Key::Finite(_) => random.pick(&[Stay, Anywhere]),
        };
        keys.iter().enumerate().map(move_of).collect()
    }
}
