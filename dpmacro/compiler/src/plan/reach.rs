//! How far each recursive call moves each key.

use crate::analysis::key::Key;
use crate::analysis::recurrence::Recurrence;
use crate::walk::term::{DEPTH, KeyId, Op, Term, cases};

/// Stands for "no bound"; small enough that sums of a few cannot overflow.
const FAR: i64 = 1 << 40;

/// Plain functions are followed this deep, and until this many calls are found.
const LONGEST_PATH: usize = 5;
const MOST_MOVES: usize = 256;

/// The least and the most that is added to a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reach {
    pub(super) least: i64,
    pub(super) most: i64,
}

/// What one call does to the keys.
#[derive(Clone)]
pub(super) struct Move<'a> {
    /// The call as written.
    pub(super) text: &'a str,
    /// The caller's and the callee's numbers among the table's members.
    pub(super) members: (usize, usize),
    /// One for each key; `None` where it cannot be told.
    pub(super) reaches: Vec<Option<Reach>>,
    /// For each key, whether a loop runs it over a range.
    pub(super) scans: Vec<bool>,
    /// Whether only the terms of `monotone!` lead to it.
    pub(super) in_monotone: bool,
    /// For each key, what it is given.
    pub(super) terms: Vec<Term>,
}

impl Reach {
    pub(super) const STILL: Reach = Reach { least: 0, most: 0 };
    /// An unknown amount is taken to be a size, a weight or a count.
    const SOME: Reach = Reach { least: 0, most: FAR };

    fn new(least: i64, most: i64) -> Self {
        let clamp = |end: i64| {
            if end.unsigned_abs() > FAR.unsigned_abs() / 2 { FAR * end.signum() } else { end }
        };
        Reach { least: clamp(least), most: clamp(most) }
    }

    fn plus(self, other: Reach) -> Self {
        Reach::new(self.least + other.least, self.most + other.most)
    }

    fn minus(self, other: Reach) -> Self {
        Reach::new(self.least - other.most, self.most - other.least)
    }

    fn or(self, other: Reach) -> Self {
        Reach::new(self.least.min(other.least), self.most.max(other.most))
    }

    pub(super) fn may_stay(self) -> bool {
        self.least <= 0 && 0 <= self.most
    }

    pub(super) fn constant(self) -> Option<i64> {
        (self.least == self.most && self.distance().is_some()).then_some(self.least)
    }

    /// The farthest it moves, if that has a bound.
    pub(super) fn distance(self) -> Option<usize> {
        let farthest = self.least.abs().max(self.most.abs());
        usize::try_from(farthest).ok().filter(|_| farthest < FAR)
    }
}

impl Move<'_> {
    /// As if it left these keys alone.
    pub(super) fn without(mut self, keys: &[usize]) -> Self {
        for &key in keys {
            self.reaches[key] = Some(Reach::STILL);
        }
        self
    }

    pub(super) fn is_still(&self) -> bool {
        self.reaches.iter().all(|&reach| reach == Some(Reach::STILL))
    }

    pub(super) fn may_stay(&self) -> bool {
        self.reaches.iter().all(|reach| reach.is_none_or(Reach::may_stay))
    }
}

/// A call that reaches the table.
struct Landing<'a> {
    text: &'a str,
    callee: usize,
    args: Vec<Term>,
    in_monotone: bool,
}

/// One for each call of the table's members, and for each case of one that a helper or an array gives several.
pub(super) fn of_calls<'a>(recurrence: &'a Recurrence<'_>) -> Vec<Move<'a>> {
    let mut moves = Vec::new();
    for (number, &place) in recurrence.in_table.iter().enumerate() {
        let mut calls = Vec::new();
        gather(recurrence, &mut vec![place], None, &mut calls);
        moves.extend(calls.into_iter().map(|Landing { text, callee, args, in_monotone }| {
            let term = |key: &Key| {
                args.get(key.id.param).map_or(Term::Unknown, |arg| arg.field(key.id.field))
            };
            let terms: Vec<_> = recurrence.members[callee].keys.iter().map(term).collect();
            let own = terms.iter().zip(&recurrence.members[place].keys);
            let reaches = own.map(|(term, key)| offset(term, key.id, DEPTH)).collect();
            let scans = terms.iter().map(Term::is_scanned).collect();
            let called = recurrence.number_in_table(&recurrence.members[callee]).unwrap_or(0);
            Move { text, members: (number, called), reaches, scans, in_monotone, terms }
        }));
    }
    moves
}

/// Follows calls through plain functions back to the table. `given` is what the last function of
/// `path` was called with.
fn gather<'a>(
    recurrence: &'a Recurrence<'_>,
    path: &mut Vec<usize>,
    given: Option<&[Term]>,
    calls: &mut Vec<Landing<'a>>,
) {
    let in_entry = |leaf: &Term| match leaf {
        Term::Key(key) => Some(given?[key.param].field(key.field)),
        Term::Within(param) => Some(given?[*param].inside()),
        _ => None,
    };
    for (callee, call) in recurrence.calls_from(path[path.len() - 1]) {
        let (text, in_monotone) = (&*call.text, call.in_monotone);
        let written: Vec<_> = call.args.iter().map(|arg| arg.term.clone()).collect();
        for case in cases(&written) {
            let args: Vec<_> = case.iter().map(|term| term.replaced(DEPTH, &in_entry)).collect();
            if recurrence.in_table.contains(&callee) {
                calls.push(Landing { text, callee, args, in_monotone });
            } else if path.contains(&callee)
                || path.len() > LONGEST_PATH
                || calls.len() > MOST_MOVES
            {
                calls.push(Landing { text, callee: 0, args: Vec::new(), in_monotone });
            } else {
                path.push(callee);
                let first = calls.len();
                gather(recurrence, path, Some(&args), calls);
                calls[first..].iter_mut().for_each(|landing| landing.in_monotone = in_monotone);
                path.pop();
            }
        }
    }
}

/// `term - key`, if that is a constant.
pub(super) fn shift(term: &Term, key: KeyId) -> Option<i64> {
    offset(term, key, DEPTH)?.constant()
}

/// `term - key`
fn offset(term: &Term, key: KeyId, depth: u32) -> Option<Reach> {
    let depth = depth.checked_sub(1)?;
    let (op, pair) = match term {
        Term::Key(other) => return (*other == key).then_some(Reach::STILL),
        Term::Bool(flag) => {
            return Some(Reach::STILL.or(Reach::new(i64::from(*flag) * 2 - 1, i64::from(*flag))));
        }
        Term::Pair(op, pair) => (op, pair),
        _ => return None,
    };
    let (a, b) = (offset(&pair.0, key, depth), offset(&pair.1, key, depth));
    match (op, a, b) {
        (Op::Add, Some(a), _) => Some(a.plus(amount(&pair.1, depth))),
        (Op::Add, None, Some(b)) => Some(b.plus(amount(&pair.0, depth))),
        (Op::Sub, Some(a), _) => Some(a.minus(amount(&pair.1, depth))),
        (Op::Grow, ..) => a.or(b).filter(|side| side.least >= 0).map(|_| Reach::new(1, FAR)),
        (Op::Shrink, ..) => a.or(b).filter(|side| side.most <= 0).map(|_| Reach::new(-FAR, -1)),
        // Taken for a clamp at the end of the range, where the base case is.
        (Op::Min, ..) => a.or(b).map(|side| side.or(Reach::STILL)),
        (Op::Either, Some(a), Some(b)) => Some(a.or(b)),
        (Op::Between | Op::Candidate, ..) => {
            let a = match &pair.0 {
                Term::Pair(Op::Max, both) => {
                    offset(&both.0, key, depth).or(offset(&both.1, key, depth))
                }
                _ => a,
            };
            a.or(b)?;
            Some(Reach::new(a.map_or(-FAR, |a| a.least), b.map_or(FAR, |b| b.most)))
        }
        _ => None,
    }
}

fn amount(term: &Term, depth: u32) -> Reach {
    let (op, a, b) = match (term, depth.checked_sub(1)) {
        (Term::Int(int), _) => return Reach::new(*int, *int),
        (Term::Pair(op, pair), Some(depth)) => (op, amount(&pair.0, depth), amount(&pair.1, depth)),
        _ => return Reach::SOME,
    };
    match op {
        Op::Add => a.plus(b),
        Op::Sub if a.distance().is_some() => a.minus(b),
        Op::Min => Reach::new(a.least.min(b.least), a.most.min(b.most)),
        Op::Either => a.or(b),
        Op::Between | Op::Candidate => Reach::new(a.least, b.most),
        Op::Sub | Op::Grow | Op::Shrink | Op::Max => Reach::SOME,
    }
}

/// Whether `term` is computed from `key`.
pub(super) fn mentions(term: &Term, key: KeyId) -> bool {
    let is_key = |part: &Term| matches!(part, Term::Key(other) if *other == key).then_some(());
    term.find(DEPTH, &is_key).is_some()
}
