//! How much of each parameter a body reads, for `keep = PLACE`.

use proc_macro2::TokenStream;
use syn::{Expr, Ident, Member, UnOp};

use super::Walker;
use super::findings::{Call, ParamUse};
use crate::tokens::{bare, field_uses, formatted_names, lone_ident};

impl Walker<'_> {
    /// Whether `call` gives its callee another `Kept` than the caller's, and so stays as it is written.
    pub(super) fn is_outermost(&self, call: &Call) -> bool {
        let (callee, own) =
            (&self.callees.input.functions[call.callee.function], self.callees.caller().keeper);
        callee.keeper.is_some_and(|at| match own {
            Some(own) => call.args[at].passes != Ok(own),
            // A plain function may lead back to the caller's own table.
            None => callee.is_annotated,
        })
    }

    pub(super) fn note_use(&mut self, name: &Ident, fields: Vec<Member>) {
        let used =
            self.scope.param(name).map(|param| ParamUse { param, fields, span: name.span() });
        self.found.param_uses.extend(used);
    }

    /// For an `expr` whose parts have been walked, and had their uses noted from `start` on.
    pub(super) fn note_uses(&mut self, expr: &Expr, call: Option<&Call>, start: usize) {
        match expr {
            Expr::Path(_) => {
                if let Some(name) = lone_ident(expr) {
                    self.note_use(name, Vec::new());
                }
            }
            Expr::Field(field) if is_place(&field.base) => {
                self.found.param_uses[start..]
                    .iter_mut()
                    .for_each(|used| used.fields.push(field.member.clone()));
            }
            _ => {}
        }
        // The callee answers for what it is passed.
        for param in
            call.iter().flat_map(|call| &call.args).filter_map(|arg| arg.passes.as_ref().ok())
        {
            let uses = &mut self.found.param_uses;
            let passed = (start..uses.len())
                .find(|&at| uses[at].param == *param && uses[at].fields.is_empty());
            passed.map(|at| uses.remove(at));
        }
    }

    pub(super) fn note_formatted_uses(&mut self, input: TokenStream) {
        for name in formatted_names(input) {
            self.note_use(&name, Vec::new());
        }
    }

    /// For tokens that are not walked.
    pub(super) fn note_possible_uses(&mut self, tokens: TokenStream) {
        self.note_formatted_uses(tokens.clone());
        for (name, fields) in field_uses(tokens) {
            self.note_use(&name, fields);
        }
    }
}

fn is_place(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Field(field) => is_place(&field.base),
        Expr::Unary(deref) => matches!(deref.op, UnOp::Deref(_)) && is_place(&deref.expr),
        other => lone_ident(other).is_some(),
    }
}
