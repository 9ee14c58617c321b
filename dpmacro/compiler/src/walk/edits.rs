//! Method calls that may edit what a recursive call returned. Only rustc knows whether the table shares that.

use quote::quote;
use syn::{Block, Expr, ExprMethodCall, Pat, Stmt};

use super::Walker;
use crate::tokens::{EDITS, bare, lone_ident, name_of};

/// What gives a part of its receiver, or a clone that shares all that the receiver does.
const PASS_ON: [&str; 22] = [
    "as_deref",
    "as_ref",
    "borrow",
    "clone",
    "cloned",
    "collect",
    "enumerate",
    "expect",
    "filter",
    "first",
    "flatten",
    "get",
    "into_iter",
    "iter",
    "last",
    "next",
    "read",
    "rev",
    "skip",
    "unwrap",
    "upgrade",
    "values",
];

impl Walker<'_> {
    pub(super) fn may_edit_result(&self, call: &ExprMethodCall) -> bool {
        let name = name_of(&call.method);
        let others =
            ["take", "swap", "update", "replace_with", "try_borrow_mut", "try_lock", "try_write"];
        (EDITS.contains(&&*name) || others.contains(&&*name) || name.starts_with("fetch_"))
            && self.is_result(&call.receiver)
    }

    /// Whether `expr` is a stored result, a part of one, or some of those.
    pub(super) fn is_result(&self, expr: &Expr) -> bool {
        if let Some(call) = self.as_call(bare(expr)) {
            let callee = &self.callees.input.functions[call.callee.function];
            return callee.is_annotated && !callee.options.shares_results;
        }
        match bare(expr) {
            Expr::MethodCall(call) if call.method == "map" => {
                call.args.iter().any(|each| match each {
                    Expr::Closure(closure) => self.is_result(&closure.body),
                    function => self.as_call(function).is_some() && self.is_result(function),
                })
            }
            Expr::MethodCall(call) => {
                PASS_ON.iter().any(|name| call.method == name) && self.is_result(&call.receiver)
            }
            Expr::Field(field) => self.is_result(&field.base),
            Expr::Index(lookup) => self.is_result(&lookup.expr),
            Expr::Reference(borrow) => self.is_result(&borrow.expr),
            Expr::Unary(deref) => self.is_result(&deref.expr),
            Expr::Try(checked) => self.is_result(&checked.expr),
            Expr::Array(array) => array.elems.iter().all(|item| self.is_result(item)),
            Expr::Macro(call) if call.mac.path.is_ident("vec") => {
                let items = &call.mac.tokens;
                let list = syn::parse2(quote!([#items]));
                !items.is_empty() && list.is_ok_and(|list| self.is_result(&list))
            }
            Expr::Repeat(repeat) => self.is_result(&repeat.expr),
            Expr::Call(call) if lone_ident(&call.func).is_some_and(|name| name == "Some") => {
                call.args.iter().all(|item| self.is_result(item))
            }
            Expr::If(branch) => {
                let other = branch.else_branch.as_ref().map(|other| &*other.1);
                self.yields_result(&branch.then_branch)
                    || other.is_some_and(|other| self.is_result(other))
            }
            Expr::Block(block) => self.yields_result(&block.block),
            other => lone_ident(other).is_some_and(|name| self.scope.holds_result(name)),
        }
    }

    /// In a longer block, names may mean something else by its end.
    fn yields_result(&self, block: &Block) -> bool {
        matches!(&block.stmts[..], [Stmt::Expr(value, None)] if self.is_result(value))
    }

    /// A collection that `call` puts a result in holds results from then on.
    pub(super) fn note_collected(&mut self, call: &ExprMethodCall) {
        let puts = ["push", "push_back", "push_front", "insert", "extend"];
        if puts.iter().any(|name| call.method == name)
            && call.args.last().is_some_and(|last| self.is_result(last))
            && let Some(name) = lone_ident(&call.receiver)
        {
            self.scope.hold_result(name);
        }
    }

    /// The parts of `pat` that get results from `value`, which has not been walked yet.
    pub(super) fn given_results(&self, pat: &Pat, value: &Expr) -> Vec<Pat> {
        match (pat, bare(value)) {
            (Pat::Tuple(pats), Expr::Tuple(values)) if pats.elems.len() == values.elems.len() => {
                let pairs = pats.elems.iter().zip(&values.elems);
                pairs.flat_map(|(pat, value)| self.given_results(pat, value)).collect()
            }
            _ => self.is_result(value).then(|| pat.clone()).into_iter().collect(),
        }
    }
}
