//! What a body in `capture!` does with the locals around it. One that it reads must hold no cell.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Member, Token};

use super::Walker;
use super::changes::assigned;
use crate::tokens::{bare, lone_ident, name_of, names_in, variables};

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
            Expr::ForLoop(each) => &each.expr,
            Expr::Match(choice) => &choice.expr,
            Expr::Let(test) => &test.expr,
            _ => return,
        };
        let opened = if let Expr::Reference(borrow) = bare(opened) { &borrow.expr } else { opened };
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

    fn is_declared_mut(&self, name: &Ident) -> bool {
        let words = variables(self.callees.caller().params_and_body());
        words.windows(2).any(|pair| pair[0] == "mut" && pair[1] == *name)
    }

    /// Walks `effect`, whose value is not used.
    pub(super) fn visit_effect(&mut self, effect: &mut Expr) {
        let written = only_written(self, effect);
        let outer = std::mem::replace(&mut self.written_local, written);
        self.visit_expr_mut(effect);
        self.written_local = outer;
    }
}

/// The name that `effect` calls a chain of methods on, or assigns through, if nothing else can come of that.
fn only_written(walker: &Walker<'_>, effect: &Expr) -> Option<Ident> {
    let (place, rest) = match assigned(effect) {
        Some((place, value)) => (place, Some(value)),
        None => (Some(bare(effect)).filter(|chain| matches!(chain, Expr::MethodCall(_)))?, None),
    };
    let mut leaks = Leaks { walker, own: Vec::new(), is_found: false };
    for part in rest.into_iter().chain([place]) {
        leaks.visit_expr_mut(&mut part.clone());
    }
    let root = match root_of(place) {
        Expr::Macro(call)
            if ["write", "writeln"].iter().any(|name| call.mac.path.is_ident(name)) =>
        {
            let args = call.mac.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
            root_of(args.ok()?.first()?).clone()
        }
        other => other.clone(),
    };
    lone_ident(&root).filter(|_| !leaks.is_found).cloned()
}

fn root_of(mut place: &Expr) -> &Expr {
    loop {
        place = match bare(place) {
            Expr::MethodCall(call) => &call.receiver,
            Expr::Field(field) => &field.base,
            Expr::Index(lookup) => &lookup.expr,
            Expr::Unary(deref) => &deref.expr,
            root => return root,
        };
    }
}

/// Finds the ways in which a statement can tell the rest of the body what it has read.
struct Leaks<'a, 'w> {
    walker: &'a Walker<'w>,
    /// The parameters of its closures.
    own: Vec<Ident>,
    is_found: bool,
}

impl VisitMut for Leaks<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let callees = self.walker.callees;
        if let Expr::Closure(closure) = expr {
            self.own.extend(variables(closure.inputs.to_token_stream()));
        }
        let outer = |place| lone_ident(root_of(place)).filter(|name| !self.own.contains(name));
        self.is_found |= match &*expr {
            // A closure may hand what it is given to a variable of the body.
            Expr::MethodCall(call) if !self.own.is_empty() => {
                outer(&call.receiver).is_some_and(|name| self.walker.is_declared_mut(name))
            }
            Expr::Try(_) | Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => true,
            Expr::Reference(borrow) => borrow.mutability.is_some(),
            Expr::Macro(call) => {
                names_in(call.mac.tokens.clone()).iter().any(|name| callees.has(&name_of(name)))
            }
            other => {
                let is_own = |place| lone_ident(root_of(place)).is_some() && outer(place).is_none();
                assigned(other).is_some_and(|(place, _)| !is_own(place))
                    || lone_ident(other).is_some_and(|name| callees.has(&name_of(name)))
            }
        };
        visit_mut::visit_expr_mut(self, expr);
    }
}
