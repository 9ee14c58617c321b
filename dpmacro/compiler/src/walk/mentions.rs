//! Follows the names that an expression reads back to their [`Origin`]s.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Expr, Ident, Pat};

use super::Walker;
use super::changes::may_change;
use super::origin::{Mentions, Origin, binds_mutably};
use crate::tokens::{lone_ident, name_of, names_in};

impl Walker<'_> {
    /// Notes that `expr` is read, if it is a name.
    pub(super) fn mention(&mut self, expr: &Expr) {
        if let Some(name) = lone_ident(expr) {
            self.mention_name(name);
        }
    }

    fn mention_name(&mut self, name: &Ident) {
        // As a pattern, `None` looks like a binding.
        if !self.mentions.is_wanted || name == "None" {
            return;
        }
        let mut found = self.scope.origins(name);
        if self.mentions.given_to_statements.contains(&name_of(name)) {
            found = vec![(0, Origin::doubted(name, "is given to a macro that may bind it anew"))];
        }
        for (depth, origin) in found {
            if !self.mentions.is_deferred {
                self.mentions.outside_calls.extend(&origin.calls);
            }
            self.mentions.passed.push((name.clone(), depth, origin));
        }
    }

    /// For the input of the macro `name`, which may do anything with it.
    pub(super) fn mention_all(&mut self, name: &Ident, input: &TokenStream, is_standard: bool) {
        if !self.mentions.is_wanted {
            return;
        }
        for given in names_in(input.clone()) {
            self.mention_name(&given);
        }
        if self.mentions.has_own_macros && !is_standard {
            let why = "is a macro that may read the body's variables";
            self.mentions.passed.push((name.clone(), 0, Origin::doubted(name, why)));
        }
    }

    /// Walks `inside`, and returns what it reads of the bindings that are in force here.
    pub(super) fn origin_of(&mut self, inside: impl FnOnce(&mut Self)) -> Origin {
        let (start, outer) = (self.mentions.passed.len(), self.scope.depth());
        inside(self);
        let mut origin = Origin::default();
        for (name, _, part) in self.mentions.passed[start..].iter().filter(|each| each.1 < outer) {
            origin.absorb(name, part);
        }
        origin
    }

    /// Walks `inside`, which is never evaluated in a solve.
    pub(super) fn unmentioned(&mut self, inside: impl FnOnce(&mut Self)) {
        let start = self.mentions.passed.len();
        inside(self);
        self.mentions.passed.truncate(start);
    }

    /// Notes that the names past `depth`, which `pat` has just bound, are made from `value`.
    pub(super) fn derive(&mut self, depth: usize, (pat, value): (&Pat, &Expr), origin: &Origin) {
        let Mentions { is_wanted, edited, .. } = &self.mentions;
        if *is_wanted {
            self.scope.set_origins(depth, |name| match name_of(name) {
                text if binds_mutably(pat, &text) => Origin::doubted(name, "is `mut`"),
                // A guard picks among the alternatives.
                _ if matches!(pat, Pat::Guard(_))
                    && pat.to_token_stream().to_string().contains(" | ") =>
                {
                    Origin::doubted(name, "is bound by a pattern with alternatives and a guard")
                }
                text if may_change(pat, value, edited.contains(&text)) => {
                    Origin::doubted(name, "may be changed after its `let`")
                }
                _ => origin.clone(),
            });
        }
    }
}
