//! Blocks, and what their statements bind.

use std::mem::{replace, take};

use quote::ToTokens;
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, Item, Pat, Stmt};

use super::chain::Known;
use super::changes::assigned;
use super::origin::Origin;
use super::term::{Choice, Term, term_of};
use super::{Walker, referents};
use crate::input::Home;
use crate::input::attribute::starts_with_condition;
use crate::tokens::{has_word, name_of, variables};

impl Walker<'_> {
    /// With `is_unit`, its last expression has no value either.
    pub(super) fn block(&mut self, block: &mut Block, is_unit: bool) {
        self.scoped(|walker| {
            // An item's name is in scope throughout its block.
            for stmt in &block.stmts {
                match stmt {
                    Stmt::Item(Item::Fn(item))
                        if walker.callees.nested(&name_of(&item.sig.ident)).is_some() => {}
                    Stmt::Item(item) => walker.scope.bind_item(item),
                    _ => {}
                }
            }
            let mut stmts = take(&mut block.stmts).into_iter().peekable();
            while let Some(mut stmt) = stmts.next() {
                let was_conditional = walker.is_conditional;
                walker.is_conditional |= walker.has_conditions && starts_with_condition(&stmt);
                walker.statement(&mut stmt, is_unit || stmts.peek().is_some());
                walker.is_conditional = was_conditional;
                block.stmts.push(stmt);
                let rewrite = walker.rewrite.filter(|_| stmts.peek().is_some());
                for (param, name) in take(&mut walker.unchecked) {
                    let check = rewrite.and_then(|rewrite| rewrite.still_bound(param, &name));
                    block.stmts.extend(check.map(|check| Stmt::Item(Item::Verbatim(check))));
                }
            }
        });
    }

    fn statement(&mut self, stmt: &mut Stmt, is_unit: bool) {
        match stmt {
            Stmt::Local(local) => {
                let term = local
                    .init
                    .as_ref()
                    .map_or(Term::Unknown, |init| term_of(&init.expr, &self.scope));
                let known = local.init.as_ref().and_then(|init| {
                    if self.is_winner(&init.expr) {
                        Some(Known::Winner)
                    } else {
                        self.known(&init.expr)
                    }
                });
                let results =
                    local.init.as_ref().map(|init| self.given_results(&local.pat, &init.expr));
                let owned =
                    local.init.as_ref().map(|init| referents::owned_names(&local.pat, &init.expr));
                let (uses, origin) = self.initial_value(local);
                let depth = self.scope.depth();
                self.scope.bind(&local.pat, "a `let`", &term);
                self.scope.hold_results(depth, &results.unwrap_or_default());
                if let Some(init) = &local.init {
                    self.derive(depth, (&local.pat, &init.expr), &origin);
                }
                if local.attrs.iter().any(|attr| has_word(attr, &["cfg", "cfg_attr"])) {
                    self.scope.doubt_bindings(depth);
                }
                for name in owned.iter().flatten().filter(|_| local.attrs.is_empty()) {
                    self.scope.hold_temporary(name);
                }
                if let Some(uses) = uses {
                    self.scope.hold_helper(uses);
                }
                // `cfg` could leave an outer variable of that name in force.
                if let (Pat::Ident(name), Some(known), []) = (&local.pat, known, &local.attrs[..]) {
                    self.scope.hold(name, known);
                    if let Some((rewrite, init)) =
                        self.rewrite.zip(local.init.as_mut()).filter(|_| !self.in_macro)
                        && matches!(known, Known::Chain { has_closure: true })
                    {
                        rewrite.held_chain(&name.ident, &mut init.expr);
                    }
                }
            }
            Stmt::Macro(call) => {
                if let Some(replacement) = self.macro_call(&mut call.mac, true) {
                    *stmt = Stmt::Expr(replacement, call.semi_token);
                }
            }
            Stmt::Item(Item::Macro(definition)) => {
                self.note_possible_uses(definition.mac.tokens.clone());
                let names = variables(definition.mac.tokens.clone());
                self.found
                    .free_names
                    .extend(names.iter().filter(|name| !self.scope.binds(name)).cloned());
                let hidden = names.into_iter().find(|name| self.callees.has(&name_of(name)));
                self.found.hidden_call = self.found.hidden_call.take().or(hidden);
            }
            Stmt::Item(Item::Fn(nested)) if self.callees.home == Home::Block => {
                let words = variables(nested.block.to_token_stream());
                let bound = variables(nested.sig.to_token_stream());
                let hidden = words.into_iter().find(|name| {
                    self.callees.has(&name_of(name))
                        && !bound.contains(name)
                        && !self.scope.binds(name)
                });
                self.found.hidden_call = self.found.hidden_call.take().or(hidden);
            }
            // A nested item cannot reach the table.
            Stmt::Item(_) => {}
            Stmt::Expr(expr, semi) => {
                self.note_value(expr);
                if is_unit || semi.is_some() || assigned(expr).is_some() {
                    self.is_unit = true;
                    self.visit_effect(expr);
                } else {
                    self.visit_expr_mut(expr);
                }
            }
        }
    }

    /// Walks what a `let` binds, and returns its origin. For `let name = |..| ..`, also where to note
    /// the closure's uses.
    fn initial_value(&mut self, local: &mut syn::Local) -> (Option<Choice>, Origin) {
        let Some(init) = &mut local.init else { return Default::default() };
        let (Pat::Ident(_), Expr::Closure(closure), None) =
            (&local.pat, &mut *init.expr, &init.diverge)
        else {
            let origin = self.origin_of(|walker| match local.pat {
                Pat::Wild(_) => walker.visit_effect(&mut init.expr),
                _ => walker.visit_expr_mut(&mut init.expr),
            });
            if let Some((_, other)) = &mut init.diverge {
                self.branch(|walker| walker.visit_expr_mut(other));
            }
            return (None, origin);
        };
        let (uses, calls_before) = (Choice::default(), self.found.calls.len());
        let was_deferred = replace(&mut self.mentions.is_deferred, true);
        let mut origin =
            self.origin_of(|walker| walker.closure(closure, &Term::Chosen(uses.clone(), None)));
        self.mentions.is_deferred = was_deferred;
        origin.calls.extend(calls_before..self.found.calls.len());
        if let Some(rewrite) =
            self.rewrite.filter(|_| self.found.calls.len() > calls_before && !self.in_macro)
        {
            rewrite.helper(&mut init.expr);
        }
        (Some(uses), origin)
    }
}
