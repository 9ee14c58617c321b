//! Wraps a sweep's iterator chains in the runtime's `Looped`, whose `min`, `max` and `fold` are inlined.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Item, Pat, Stmt, parse_quote};

use crate::tokens::{bare, lone_ident};

pub(super) fn wrap_chains(body: &mut Block) {
    Wrapper { chains: Vec::new() }.visit_block_mut(body);
}

struct Wrapper {
    /// Variables in scope that hold a chain. Any other binding of such a name takes it out.
    chains: Vec<(syn::Ident, Chain)>,
}

#[derive(Clone, Copy)]
struct Chain {
    is_filtered: bool,
}

impl Wrapper {
    /// Only a chain that starts from a range is sure to be an `Iterator`, with its `min`.
    fn chain(&self, expr: &Expr) -> Option<Chain> {
        match bare(expr) {
            Expr::Range(range) => range.start.as_ref().map(|_| Chain { is_filtered: false }),
            Expr::MethodCall(call) => match call.method.to_string().as_str() {
                "map" | "rev" | "step_by" | "skip" | "take" => self.chain(&call.receiver),
                "filter" | "filter_map" => {
                    self.chain(&call.receiver).map(|_| Chain { is_filtered: true })
                }
                _ => None,
            },
            other => {
                let name = lone_ident(other)?;
                self.chains.iter().find(|(bound, _)| bound == name).map(|&(_, chain)| chain)
            }
        }
    }
}

impl VisitMut for Wrapper {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let Expr::MethodCall(call) = expr else { return };
        let consumes = matches!(
            (call.method.to_string().as_str(), call.args.len()),
            ("min" | "max", 0) | ("fold", 2)
        );
        if let Some(Chain { is_filtered }) = self.chain(&call.receiver).filter(|_| consumes) {
            let chain = bare(&call.receiver);
            let wrapped = code!(__dp::Looped::<_, #is_filtered>(#chain));
            *call.receiver = parse_quote!(#wrapped);
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        let mut own = Vec::new();
        for stmt in &mut block.stmts {
            let bound = match &*stmt {
                Stmt::Local(local) => match (&local.pat, &local.init) {
                    (Pat::Ident(name), Some(init)) if name.by_ref.is_none() => {
                        self.chain(&init.expr).map(|chain| (name.ident.clone(), chain))
                    }
                    _ => None,
                },
                // A macro may bind any name.
                Stmt::Macro(_) => {
                    self.chains.clear();
                    None
                }
                _ => None,
            };
            self.visit_stmt_mut(stmt);
            own.extend(bound.iter().map(|(name, _)| name.clone()));
            self.chains.extend(bound);
        }
        self.chains.retain(|(name, _)| !own.contains(name));
    }

    fn visit_pat_ident_mut(&mut self, pat: &mut syn::PatIdent) {
        self.chains.retain(|(name, _)| *name != pat.ident);
        visit_mut::visit_pat_ident_mut(self, pat);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
