//! Whether a function may end its own cycles, by a test of something that it ignores.

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Ident, Stmt, Token};

use super::recurrence::{Member, Recurrence};
use crate::tokens::{has_word, lone_ident, name_of, pointee, variables};

impl Recurrence<'_> {
    /// What differs between calls may always be one. What does not is none if it is only passed on and written to.
    pub(crate) fn may_have_guard(&self) -> bool {
        let is_read = |member: &Member<'_>, name: &Ident| {
            let mut body = member.function.body.clone();
            OnlyReads(self).visit_block_mut(&mut body);
            variables(body.to_token_stream()).contains(name)
        };
        self.annotated().any(|member| {
            let options = &member.function.options;
            let keeper = options.kept.as_ref().map(|place| &place.param);
            let mut ignored = options.ignore.iter().chain(&options.ignored_locals);
            member.carried().is_some()
                || ignored.any(|name| {
                    Some(name) != keeper && self.members.iter().any(|each| is_read(each, name))
                })
        })
    }
}

/// Takes out the statements that only write, and what recursive calls are passed as it is.
struct OnlyReads<'a>(&'a Recurrence<'a>);

impl OnlyReads<'_> {
    fn drop_passed(&self, callee: Option<&Ident>, args: &mut Punctuated<Expr, Token![,]>) {
        let mut names = self.0.members.iter().map(|member| member.function.name());
        if callee.is_some_and(|callee| names.any(|name| name == name_of(callee))) {
            *args = args.iter().filter(|arg| lone_ident(pointee(arg)).is_none()).cloned().collect();
        }
    }
}

impl VisitMut for OnlyReads<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        block.stmts.retain(|statement| {
            let Stmt::Expr(expr, Some(_)) = statement else { return true };
            let is_write = match expr {
                Expr::Call(_) | Expr::MethodCall(_) => true,
                Expr::Assign(syn::ExprAssign { left, .. })
                | Expr::Binary(syn::ExprBinary { left, .. }) => {
                    matches!(**left, Expr::Unary(_) | Expr::Index(_))
                }
                _ => false,
            };
            !is_write || has_word(expr, &["if", "match", "return"])
        });
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::MethodCall(call) => self.drop_passed(Some(&call.method), &mut call.args),
            Expr::Call(syn::ExprCall { func, args, .. }) => {
                let path =
                    if let Expr::Path(func) = &**func { func.path.segments.last() } else { None };
                self.drop_passed(path.map(|segment| &segment.ident), args);
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}
