//! What a body in `capture!` does with the locals around it. One that it reads must hold no cell.

use proc_macro2::{TokenStream, TokenTree};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Member};

use super::Walker;
use super::callee::Callees;
use super::changes::assigned;
use super::origin::names_in;
use crate::tokens::{bare, lone_ident, name_of};

impl Walker<'_> {
    pub(super) fn note_local_use(&mut self, expr: &Expr) {
        if let Some(name) = lone_ident(expr).filter(|name| self.is_captured(name)) {
            self.note_read(name);
        }
        // Elsewhere a name may be a generic function's, which cannot be named out of its place.
        let opened = match expr {
            Expr::MethodCall(call) => &call.receiver,
            Expr::Index(lookup) => &lookup.expr,
            // What has named fields is a user's struct, which is not looked into.
            Expr::Field(field) if matches!(field.member, Member::Unnamed(_)) => &field.base,
            Expr::Unary(unary) if matches!(unary.op, syn::UnOp::Deref(_)) => &unary.expr,
            _ => return,
        };
        let name = lone_ident(opened).filter(|name| self.is_captured(name) && !self.is_conditional);
        let place = if let Expr::Field(_) = expr { expr } else { opened };
        self.found.opened_locals.extend(name.map(|name| (name.clone(), place.clone())));
    }

    /// For the input of a macro, whose format strings read names too.
    pub(super) fn note_formatted_locals(&mut self, input: &TokenStream) {
        let strings =
            input.clone().into_iter().filter(|token| matches!(token, TokenTree::Literal(_)));
        for name in names_in(strings.collect()) {
            if self.is_captured(&name) {
                self.note_read(&name);
            }
        }
    }

    fn note_read(&mut self, name: &Ident) {
        if self.written_local.as_ref() != Some(name) {
            self.found.read_locals.push(name.clone());
        }
    }

    /// Walks `effect`, whose value is not used.
    pub(super) fn visit_effect(&mut self, effect: &mut Expr) {
        let written = only_written(self.callees, effect).cloned();
        let outer = std::mem::replace(&mut self.written_local, written);
        self.visit_expr_mut(effect);
        self.written_local = outer;
    }
}

/// The name that `effect` calls a chain of methods on, or assigns through, if nothing else can come of that.
fn only_written<'e>(callees: Callees<'_>, effect: &'e Expr) -> Option<&'e Ident> {
    let (mut place, rest) = match assigned(effect) {
        Some((place, value)) => (place, Some(value)),
        None => (Some(bare(effect)).filter(|chain| matches!(chain, Expr::MethodCall(_)))?, None),
    };
    let mut leaks = Leaks { callees, is_found: false };
    for part in rest.into_iter().chain([place]) {
        leaks.visit_expr_mut(&mut part.clone());
    }
    loop {
        place = match bare(place) {
            Expr::MethodCall(call) => &call.receiver,
            Expr::Field(field) => &field.base,
            Expr::Index(lookup) => &lookup.expr,
            Expr::Unary(deref) => &deref.expr,
            root => return lone_ident(root).filter(|_| !leaks.is_found),
        };
    }
}

/// Finds the ways in which a statement can tell the rest of the body what it has read.
struct Leaks<'a> {
    callees: Callees<'a>,
    is_found: bool,
}

impl VisitMut for Leaks<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        self.is_found |= match &*expr {
            Expr::Try(_) | Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => true,
            Expr::Reference(borrow) => borrow.mutability.is_some(),
            Expr::Macro(call) => names_in(call.mac.tokens.clone())
                .iter()
                .any(|name| self.callees.has(&name_of(name))),
            other => {
                assigned(other).is_some()
                    || lone_ident(other).is_some_and(|name| self.callees.has(&name_of(name)))
            }
        };
        visit_mut::visit_expr_mut(self, expr);
    }
}
