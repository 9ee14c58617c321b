//! The data that a body reads: parameters, their fields, and the locals around a `capture!`.

use syn::{Expr, ExprMethodCall};

use super::Walker;
use super::chain::Known;
use super::findings::{Data, Lookup, Place, Root, Usage};
use super::term::{Term, term_of};
use crate::input::Home;
use crate::tokens::{bare, lone_ident, name_of};

impl Walker<'_> {
    /// Notes the data that are `expr` or its very parts, which the rewriter may replace.
    pub(super) fn note_places(&mut self, expr: &mut Expr, is_call: bool) {
        let index = match &*expr {
            Expr::Index(lookup) => Some(term_of(&lookup.index, &self.scope)),
            Expr::MethodCall(call) if call.method == "get" => {
                call.args.first().map(|index| term_of(index, &self.scope))
            }
            Expr::Field(_) => {
                let place = |data| Place { data, index: None, usage: Usage::Other };
                return self.found.places.extend(self.data(expr).map(place));
            }
            _ => None,
        };
        for (part, usage) in parts(expr, is_call) {
            self.note_place(part, usage, index.clone().filter(|_| usage == Usage::List));
        }
    }

    /// Notes `expr`, which is the value of a block or an arm.
    pub(super) fn note_value(&mut self, expr: &mut Expr) {
        // As in `let better = if gains { max } else { min }`.
        if !lone_ident(expr).is_some_and(|name| name == "min" || name == "max") {
            self.note_place(expr, Usage::Value, None);
        }
    }

    fn note_place(&mut self, expr: &mut Expr, usage: Usage, index: Option<Term>) {
        let is_free = |name: &&syn::Ident| {
            usage == Usage::List && !self.scope.binds(name) && !self.given_to_macros.contains(name)
        };
        self.found.free_lists.extend(lone_ident(expr).filter(is_free).cloned());
        // A closure holds a parameter itself, but of a local only its address.
        let is_far = |data: &Data| usage == Usage::List || matches!(data.root, Root::Local(_));
        let Some(data) = self.data(expr).filter(is_far) else { return };
        let place = Place { data, index, usage };
        if let Some(rewrite) = self.rewrite {
            rewrite.place(&place, expr);
        }
        self.found.places.push(place);
    }

    pub(super) fn note_lookup(&mut self, mut expr: &Expr) {
        let mut indices = Vec::new();
        while let Expr::Index(lookup) = bare(expr) {
            indices.push(term_of(&lookup.index, &self.scope));
            expr = &lookup.expr;
        }
        if !indices.is_empty() {
            self.found
                .lookups
                .push(Lookup { data: self.data(without_as_bytes(&mut expr.clone())), indices });
        }
    }

    pub(super) fn known(&self, expr: &Expr) -> Option<Known> {
        Known::of(expr, &|held| match self.data(held) {
            Some(Data { root: Root::Local(_), .. }) => Some(Known::Captured),
            _ => self.scope.known(lone_ident(held)?),
        })
    }

    fn data(&self, expr: &Expr) -> Option<Data> {
        let (mut base, mut fields) = (bare(expr), Vec::new());
        while let Expr::Field(field) = base {
            fields.insert(0, field.member.clone());
            base = bare(&field.base);
        }
        let name = lone_ident(base).filter(|_| !self.in_macro)?;
        let root = if self.is_captured(name) {
            Root::Local(name.clone())
        } else {
            Root::Param(self.scope.argument(base).passes.ok()?)
        };
        Some(Data { root, fields })
    }

    /// Whether `name` seems to be a local around `capture!`. Items have capitals.
    fn is_captured(&self, name: &syn::Ident) -> bool {
        self.callees.home == Home::Block
            && !self.scope.binds(name)
            && !self.callees.has(&name_of(name))
            && !name.to_string().starts_with(|first: char| first.is_uppercase() || first == '_')
            && !self.given_to_macros.contains(name)
    }
}

/// The parts of `expr` that are values for sure. Elsewhere a name may be a generic function's,
/// which cannot be named out of its place.
fn parts(expr: &mut Expr, is_call: bool) -> Vec<(&mut Expr, Usage)> {
    let operands: Vec<&mut Expr> = match expr {
        Expr::Index(lookup) => {
            return vec![
                (without_as_bytes(&mut lookup.expr), Usage::List),
                (&mut lookup.index, Usage::Value),
            ];
        }
        Expr::MethodCall(call) => {
            if call.method == "get" || call.method == "len" {
                return vec![(without_as_bytes(&mut call.receiver), Usage::List)];
            } else if !is_arithmetic(call) {
                return vec![(&mut call.receiver, Usage::Other)];
            }
            [&mut *call.receiver].into_iter().chain(&mut call.args).collect()
        }
        Expr::Call(call) if is_call => call.args.iter_mut().collect(),
        Expr::Binary(binary) => vec![&mut binary.left, &mut binary.right],
        Expr::Unary(unary) => vec![&mut unary.expr],
        Expr::Cast(cast) if !matches!(*cast.ty, syn::Type::FnPtr(_)) => vec![&mut cast.expr],
        Expr::Range(range) => {
            range.start.iter_mut().chain(&mut range.end).map(|end| &mut **end).collect()
        }
        Expr::Return(exit) => exit.expr.iter_mut().map(|value| &mut **value).collect(),
        Expr::If(branch) => vec![&mut branch.cond],
        _ => Vec::new(),
    };
    operands.into_iter().map(|operand| (operand, Usage::Value)).collect()
}

fn without_as_bytes(list: &mut Expr) -> &mut Expr {
    let is_text = matches!(list, Expr::MethodCall(call) if call.method == "as_bytes");
    match (list, is_text) {
        (Expr::MethodCall(call), true) => &mut call.receiver,
        (other, _) => other,
    }
}

fn is_arithmetic(call: &ExprMethodCall) -> bool {
    let name = call.method.to_string();
    ["min", "max", "clamp", "abs_diff", "pow", "mul_add"].contains(&&*name)
        || ["checked_", "saturating_", "wrapping_"].iter().any(|family| name.starts_with(family))
}
