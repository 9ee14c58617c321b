//! Whether a function may end its own cycles, by a test of something that it ignores.

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Local};

use super::recurrence::Recurrence;
use crate::tokens::variables;

impl Recurrence<'_> {
    /// What differs between calls may always be one. Otherwise a log or a counter is only written to, in statements of its own.
    pub(crate) fn may_have_guard(&self) -> bool {
        let ignored = self.annotated().flat_map(|member| {
            let options = &member.function.options;
            let keeper = options.kept.as_ref().map(|place| &place.param);
            options
                .ignore
                .iter()
                .chain(&options.ignored_locals)
                .filter(move |&name| Some(name) != keeper)
        });
        let is_tested = |name: &Ident| {
            let mut tests = Tests(Vec::new());
            self.members
                .iter()
                .for_each(|member| tests.visit_block_mut(&mut member.function.body.clone()));
            tests.0.contains(name)
        };
        self.annotated().any(|member| member.carried().is_some()) || { ignored }.any(is_tested)
    }
}

/// The variables that conditions and `let`s read, other than by handing them on.
struct Tests(Vec<Ident>);

impl Tests {
    fn add(&mut self, expr: &Expr) {
        struct Arguments;
        impl VisitMut for Arguments {
            fn visit_expr_call_mut(&mut self, call: &mut syn::ExprCall) {
                call.args =
                    call.args.iter().filter(|arg| !matches!(arg, Expr::Path(_))).cloned().collect();
                visit_mut::visit_expr_call_mut(self, call);
            }
        }
        let mut expr = expr.clone();
        Arguments.visit_expr_mut(&mut expr);
        self.0.extend(variables(expr.to_token_stream()));
    }
}

impl VisitMut for Tests {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::If(test) => self.0.extend(variables(test.cond.to_token_stream())),
            Expr::Match(test) => self.add(&test.expr),
            Expr::Try(test) => self.add(&test.expr),
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        local.init.iter().for_each(|init| self.add(&init.expr));
        visit_mut::visit_local_mut(self, local);
    }
}
