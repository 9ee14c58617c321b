//! Iterator chains that start from a range. Only those are sure to be an `Iterator`, with its `min`.
//!
//! Unlike a term, a chain is never a guess: code is rewritten on the strength of it.

use syn::{Expr, ExprMethodCall, Ident};

use crate::tokens::{bare, lone_ident};

#[derive(Clone, Copy)]
pub(crate) struct Chain {
    /// Whether it skips items.
    pub(crate) is_filtered: bool,
}

/// `variable` gives the chain that a name holds.
pub(super) fn chain_of(expr: &Expr, variable: &dyn Fn(&Ident) -> Option<Chain>) -> Option<Chain> {
    match bare(expr) {
        Expr::Range(range) => range.start.as_ref().map(|_| Chain { is_filtered: false }),
        Expr::MethodCall(call) => match call.method.to_string().as_str() {
            "map" | "rev" | "step_by" | "skip" | "take" => chain_of(&call.receiver, variable),
            "filter" | "filter_map" => {
                chain_of(&call.receiver, variable).map(|_| Chain { is_filtered: true })
            }
            _ => None,
        },
        other => variable(lone_ident(other)?),
    }
}

/// Whether `call` would reduce a chain to one value.
pub(super) fn is_reduction(call: &ExprMethodCall) -> bool {
    matches!((call.method.to_string().as_str(), call.args.len()), ("min" | "max", 0) | ("fold", 2))
}
