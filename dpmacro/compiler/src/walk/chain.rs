//! Expressions whose type is sure to be a standard one: iterator chains that start from a range or
//! a list, and some `Option`s and `bool`s. Only those are sure to have the standard `min` or `map_or`.
//!
//! Unlike a term, this is never a guess: code is rewritten on the strength of it.

use syn::{BinOp, Expr, ExprMethodCall, GenericArgument, Ident, Type};

use crate::input::types::{as_reference, bare_type, is_float, is_integer, is_slice};
use crate::tokens::{bare, lone_ident};

#[derive(Clone, Copy)]
pub(crate) enum Known {
    Integer,
    Bool,
    /// An array, or a reference to an array or a `Vec`. A user's trait could give it another `get`.
    List,
    Slice,
    /// A local around `capture!`, or a field of one. Its `iter()` must give an `Iterator`, or rustc objects.
    Captured,
    Option,
    /// The `Option` that a `monotone!` gives.
    Winner,
    /// Without a closure for each item, the standard `min` may take constant time.
    Chain {
        has_closure: bool,
    },
}

impl Known {
    const SOURCE: Known = Known::Chain { has_closure: false };

    pub(super) fn of_type(ty: &Type) -> Option<Known> {
        if as_reference(ty)
            .is_some_and(|reference| matches!(bare_type(&reference.elem), Type::Slice(_)))
        {
            return Some(Known::Slice);
        }
        let is_list = is_slice(ty) || matches!(bare_type(ty), Type::Array(_));
        is_list.then_some(Known::List).or(is_integer(ty).then_some(Known::Integer))
    }

    /// `held` says what a name or a field holds.
    pub(crate) fn of(expr: &Expr, held: &dyn Fn(&Expr) -> Option<Known>) -> Option<Known> {
        match bare(expr) {
            Expr::Range(range) => range.start.as_ref().map(|_| Known::SOURCE),
            Expr::Binary(binary) => is_test(binary.op).then_some(Known::Bool),
            Expr::Array(_) => Some(Known::List),
            Expr::MethodCall(call) => Known::of(&call.receiver, held)?.after(&call.method),
            other => held(other),
        }
    }

    fn after(self, method: &Ident) -> Option<Known> {
        Some(match (self, method.to_string().as_str()) {
            (Known::Integer, "checked_sub" | "checked_add")
            | (Known::Slice, "get")
            | (Known::Bool, "then") => Known::Option,
            (Known::List | Known::Slice, "iter" | "into_iter") | (Known::Captured, "iter") => {
                Known::SOURCE
            }
            (Known::Chain { .. }, "map" | "filter" | "filter_map") => {
                Known::Chain { has_closure: true }
            }
            (
                Known::Chain { .. },
                "rev" | "step_by" | "skip" | "take" | "copied" | "enumerate" | "zip" | "chain"
                | "take_while" | "skip_while" | "cloned",
            ) => self,
            _ => return None,
        })
    }

    /// Whether the runtime has an inlined twin of the method that `call` calls on it.
    pub(super) fn has_twin(self, call: &ExprMethodCall) -> bool {
        match (self, call.method.to_string().as_str(), call.args.len()) {
            (Known::Chain { .. }, "min" | "max" | "sum", 0)
            | (
                Known::Chain { .. },
                "reduce" | "min_by" | "max_by" | "min_by_key" | "max_by_key",
                1,
            )
            | (Known::Chain { .. }, "fold", 2)
            | (Known::Option, "map" | "and_then" | "is_some_and", 1)
            | (Known::Bool, "then", 1)
            | (Known::Option, "map_or", 2) => true,
            // These leave a variable's chain usable, and their twins do not.
            (Known::Chain { .. }, "any" | "all", 1) => lone_ident(&call.receiver).is_none(),
            _ => false,
        }
    }
}

/// The `items` and `arg` of `items.method(arg)`.
pub(crate) fn last_stage<'e>(chain: &'e Expr, method: &str) -> Option<(&'e Expr, &'e Expr)> {
    let Expr::MethodCall(call) = bare(chain) else { return None };
    (call.method == method && call.turbofish.is_none() && call.args.len() == 1)
        .then(|| (bare(&call.receiver), &call.args[0]))
}

/// The variables that are the whole of `chain`, or are joined into it by `.chain(..)`.
pub(super) fn joined_variables(chain: &Expr) -> Vec<Ident> {
    match last_stage(chain, "chain") {
        Some((first, rest)) => {
            joined_variables(first).into_iter().chain(lone_ident(rest).cloned()).collect()
        }
        None => lone_ident(chain).into_iter().cloned().collect(),
    }
}

fn is_test(op: BinOp) -> bool {
    use BinOp::{And, Eq, Ge, Gt, Le, Lt, Ne, Or};
    matches!(op, And(_) | Or(_) | Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_))
}

/// Whether `call` has a turbofish like that of `sum::<u64>()`.
pub(crate) fn names_a_number(call: &ExprMethodCall) -> bool {
    let first = call.turbofish.as_ref().and_then(|types| types.args.first());
    matches!(first, Some(GenericArgument::Type(ty)) if is_integer(ty) || is_float(ty))
}
