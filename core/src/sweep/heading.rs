//! Which way a sweep goes along a key whose direction the plan could not read.

use super::clues::Clues;
use super::stint::Outcome;
use crate::shape::Shape;

#[derive(Clone)]
pub(super) struct Heading<S> {
    /// The table's shape, if it is swept the other way.
    pub(super) reversed: Option<S>,
    may_turn: bool,
}

impl<S: Shape> Heading<S> {
    /// Ranges are mostly sized for the question, so that comes late in the right order.
    #[inline]
    pub(super) fn towards(shape: &S, question: Option<&S::Key>) -> Self {
        let reversed = question.filter(|_| S::IS_REVERSIBLE).and_then(|key| {
            Some(shape.reversed()).filter(|reversed| reversed.locate(key) > shape.locate(key))
        });
        Heading { reversed, may_turn: S::IS_REVERSIBLE }
    }

    #[inline(always)]
    pub(super) fn shape<'a>(&'a self, own: &'a S) -> &'a S {
        if S::IS_REVERSIBLE { self.reversed.as_ref().unwrap_or(own) } else { own }
    }

    /// After a sweep that did not find its answer: the other way, if that is untried and may help.
    pub(super) fn turned(&self, own: &S, outcome: Outcome, clues: &Clues<S::Key>) -> Option<Self> {
        (self.may_turn && outcome != Outcome::Aborted && clues.has_read_ahead.get()).then(|| {
            Heading { reversed: self.reversed.is_none().then(|| own.reversed()), may_turn: false }
        })
    }
}
