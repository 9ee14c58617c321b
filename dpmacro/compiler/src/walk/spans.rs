//! Signs that two keys are the ends of an interval. They are guesses, on which no answer rests.

use syn::{BinOp, Expr};

use super::Walker;
use super::findings::{Evidence, KeySpan};
use super::term::{DEPTH, KeyId, Op, Term, term_of};
use crate::tokens::bare;

impl Walker<'_> {
    /// For a range, or what a `match` looks at.
    pub(super) fn note_span(&mut self, expr: &Expr) {
        let term = |end: &Option<Box<Expr>>| {
            end.as_ref().map_or(Term::Int(0), |end| term_of(end, &self.scope))
        };
        let found = match bare(expr) {
            Expr::Range(range) => difference(&term(&range.start), &term(&range.end)),
            other => difference(&term_of(other, &self.scope), &Term::Int(0)),
        };
        self.found
            .spans
            .extend(found.map(|(ends, _)| KeySpan { ends, evidence: Evidence::Length }));
    }

    /// What `test` would show if a base case stood in its own branch, and if one stood in the other.
    pub(super) fn spans_in(&self, test: &Expr) -> [Vec<KeySpan>; 2] {
        let Expr::Binary(binary) = bare(test) else { return Default::default() };
        let [left, right] = [&binary.left, &binary.right];
        let is_equality = match binary.op {
            BinOp::Or(_) | BinOp::And(_) => {
                let ([a, b], [c, d]) = (self.spans_in(left), self.spans_in(right));
                return [[a, c], [b, d]].map(|both| both.into_iter().flatten().collect());
            }
            BinOp::Eq(_) => [true, false],
            BinOp::Ne(_) => [false, true],
            BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_) => [false; 2],
            _ => return Default::default(),
        };
        let sides = [left, right].map(|side| term_of(side, &self.scope));
        let found = difference(&sides[0], &sides[1]);
        // `r - l < 2` guards nothing, as it underflows first.
        let subtracts = sides.iter().any(|side| difference(side, &Term::Int(0)).is_some());
        let is_ordering = is_equality == [false; 2];
        is_equality.map(|is_equality| {
            let span = |(ends, added)| KeySpan {
                ends,
                evidence: if is_equality {
                    Evidence::Equality(added)
                } else if subtracts {
                    Evidence::Length
                } else {
                    Evidence::Inequality
                },
            };
            found.filter(|_| is_equality || is_ordering).map(span).into_iter().collect()
        })
    }
}

/// The keys `[x, y]` and the number `c`, if `a - b` is `x - y + c`.
fn difference(a: &Term, b: &Term) -> Option<([KeyId; 2], i64)> {
    let (mut keys, mut added) = (Vec::new(), 0);
    add_up(a, 1, DEPTH, &mut keys, &mut added)?;
    add_up(b, -1, DEPTH, &mut keys, &mut added)?;
    match keys[..] {
        [(x, 1), (y, -1)] | [(y, -1), (x, 1)] => Some(([x, y], added)),
        _ => None,
    }
}

fn add_up(
    term: &Term,
    sign: i64,
    depth: u32,
    keys: &mut Vec<(KeyId, i64)>,
    added: &mut i64,
) -> Option<()> {
    match term {
        Term::Int(int) => *added = added.checked_add(int.checked_mul(sign)?)?,
        Term::Key(key) => keys.push((*key, sign)),
        Term::Pair(op @ (Op::Add | Op::Sub), pair) => {
            let depth = depth.checked_sub(1)?;
            add_up(&pair.0, sign, depth, keys, added)?;
            add_up(&pair.1, if *op == Op::Sub { -sign } else { sign }, depth, keys, added)?;
        }
        _ => return None,
    }
    Some(())
}
