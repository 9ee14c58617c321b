//! The data that a body reads: parameters, their fields, and the locals around a `capture!`.

use syn::{Expr, ExprMethodCall};

use super::Walker;
use super::chain::Known;
use super::findings::{Data, Lookup, Place, Root};
use super::term::term_of;
use crate::input::Home;
use crate::tokens::{bare, is_camel_case, lone_ident, name_of};

impl Walker<'_> {
    /// Notes the data that are `expr` or its very parts.
    pub(super) fn note_places(&mut self, expr: &Expr, is_call: bool) {
        let (list, index) = match expr {
            Expr::Index(lookup) => (Some(&*lookup.expr), Some(&*lookup.index)),
            Expr::MethodCall(call) if call.method == "get" || call.method == "len" => {
                (Some(&*call.receiver), call.args.first())
            }
            _ => (None, None),
        };
        let list = list.map(without_as_bytes);
        let is_free =
            |name: &&syn::Ident| !self.scope.binds(name) && !self.given_to_macros.contains(name);
        self.found.free_lists.extend(list.and_then(lone_ident).filter(is_free).cloned());
        let index = index.map(|index| term_of(index, &self.scope));
        let read = list.or(matches!(expr, Expr::Field(_)).then_some(expr));
        self.found
            .places
            .extend(read.and_then(|read| self.data(read)).map(|data| Place { data, index }));
        for operand in operands(expr, is_call) {
            self.note_local(operand);
        }
    }

    /// Notes `expr`, which is the value of a block or an arm.
    pub(super) fn note_value(&mut self, expr: &Expr) {
        // As in `let better = if gains { max } else { min }`.
        if !lone_ident(expr).is_some_and(|name| name == "min" || name == "max") {
            self.note_local(expr);
        }
    }

    /// A closure holds a parameter itself, but of a local only its address.
    fn note_local(&mut self, expr: &Expr) {
        let local = lone_ident(expr).filter(|name| self.is_captured(name));
        let data = local.map(|name| Data { root: Root::Local(name.clone()), fields: Vec::new() });
        self.found.places.extend(data.map(|data| Place { data, index: None }));
    }

    pub(super) fn note_lookup(&mut self, mut expr: &Expr) {
        let mut indices = Vec::new();
        while let Expr::Index(lookup) = bare(expr) {
            indices.push(term_of(&lookup.index, &self.scope));
            expr = &lookup.expr;
        }
        if !indices.is_empty() {
            self.found.lookups.push(Lookup { data: self.data(without_as_bytes(expr)), indices });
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
        let name = lone_ident(base)?;
        let root = if self.is_captured(name) {
            Root::Local(name.clone())
        } else {
            Root::Param(self.scope.argument(base).passes.ok().filter(|_| !self.in_macro)?)
        };
        Some(Data { root, fields })
    }

    /// Whether `name` may be a local around `capture!`, or else a constant. `Mixed` case is a variant's.
    pub(super) fn is_captured(&self, name: &syn::Ident) -> bool {
        self.callees.home == Home::Block
            && !(self.scope.binds(name)
                || self.callees.has(&name_of(name))
                || self.given_to_macros.contains(name)
                || is_camel_case(name))
    }
}

/// The parts of `expr` that are values for sure. Elsewhere a name may be a generic function's,
/// which cannot be named out of its place.
fn operands(expr: &Expr, is_call: bool) -> Vec<&Expr> {
    match expr {
        Expr::Index(lookup) => vec![&lookup.index],
        Expr::MethodCall(call) => [&*call.receiver]
            .into_iter()
            .chain(call.args.iter().filter(|_| is_arithmetic(call)))
            .collect(),
        Expr::Call(call) if is_call => call.args.iter().collect(),
        Expr::Binary(binary) => vec![&binary.left, &binary.right],
        Expr::Unary(unary) => vec![&unary.expr],
        Expr::Cast(cast) if !matches!(*cast.ty, syn::Type::FnPtr(_)) => vec![&cast.expr],
        Expr::Range(range) => range.start.iter().chain(&range.end).map(|end| &**end).collect(),
        Expr::Return(exit) => exit.expr.iter().map(|value| &**value).collect(),
        Expr::If(branch) => vec![&branch.cond],
        _ => Vec::new(),
    }
}

fn without_as_bytes(list: &Expr) -> &Expr {
    match list {
        Expr::MethodCall(call) if call.method == "as_bytes" => &call.receiver,
        other => other,
    }
}

fn is_arithmetic(call: &ExprMethodCall) -> bool {
    let name = call.method.to_string();
    ["min", "max", "clamp", "abs_diff", "pow", "mul_add"].contains(&&*name)
        || ["checked_", "saturating_", "wrapping_"].iter().any(|family| name.starts_with(family))
}
