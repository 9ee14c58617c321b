//! Expressions whose type is sure to be a standard one: iterator chains that start from a range or
//! a list, and a few `Option`s. Only those are sure to have the standard `min` or `map_or`.
//!
//! Unlike a term, this is never a guess: code is rewritten on the strength of it.

use syn::{Expr, ExprMethodCall, GenericArgument, Ident, Type};

use crate::input::types::{bare_type, is_float, is_integer, is_slice};
use crate::tokens::{bare, lone_ident};

#[derive(Clone, Copy)]
pub(crate) enum Known {
    Integer,
    /// An array, or a reference to an array, a slice or a `Vec`.
    List,
    Option,
    Chain(Chain),
}

#[derive(Clone, Copy)]
pub(crate) struct Chain {
    /// Whether it skips items.
    pub(crate) is_filtered: bool,
    /// Whether it runs a closure for each item. If not, the standard `min` may take constant time.
    pub(crate) has_closure: bool,
}

impl Known {
    const SOURCE: Known = Known::Chain(Chain { is_filtered: false, has_closure: false });

    pub(super) fn of_type(ty: &Type) -> Option<Known> {
        let is_list = is_slice(ty) || matches!(bare_type(ty), Type::Array(_));
        is_list.then_some(Known::List).or(is_integer(ty).then_some(Known::Integer))
    }

    /// `variable` says what a name holds.
    pub(super) fn of(expr: &Expr, variable: &dyn Fn(&Ident) -> Option<Known>) -> Option<Known> {
        match bare(expr) {
            Expr::Range(range) => range.start.as_ref().map(|_| Known::SOURCE),
            Expr::Array(_) => Some(Known::List),
            Expr::MethodCall(call) => Known::of(&call.receiver, variable)?.after(&call.method),
            other => variable(lone_ident(other)?),
        }
    }

    fn after(self, method: &Ident) -> Option<Known> {
        Some(match (self, method.to_string().as_str()) {
            (Known::Integer, "checked_sub" | "checked_add") | (Known::List, "get") => Known::Option,
            (Known::List, "iter" | "into_iter") => Known::SOURCE,
            (Known::Chain(chain), "map") => Known::Chain(Chain { has_closure: true, ..chain }),
            (Known::Chain(_), "filter" | "filter_map") => {
                Known::Chain(Chain { is_filtered: true, has_closure: true })
            }
            (
                Known::Chain(_),
                "rev" | "step_by" | "skip" | "take" | "copied" | "enumerate" | "zip",
            ) => self,
            _ => return None,
        })
    }

    /// Whether the runtime has an inlined twin of the method that `call` calls on it.
    pub(super) fn has_twin(self, call: &ExprMethodCall) -> bool {
        match (self, call.method.to_string().as_str(), call.args.len()) {
            (Known::Chain(_), "min" | "max" | "sum", 0)
            | (Known::Chain(_), "reduce", 1)
            | (Known::Chain(_), "fold", 2)
            | (Known::Option, "map" | "and_then" | "is_some_and", 1)
            | (Known::Option, "map_or", 2) => true,
            // These leave a variable's chain usable, and their twins do not.
            (Known::Chain(_), "any" | "all", 1) => lone_ident(&call.receiver).is_none(),
            _ => false,
        }
    }
}

/// Whether `call` has a turbofish like that of `sum::<u64>()`.
pub(crate) fn names_a_number(call: &ExprMethodCall) -> bool {
    let first = call.turbofish.as_ref().and_then(|types| types.args.first());
    matches!(first, Some(GenericArgument::Type(ty)) if is_integer(ty) || is_float(ty))
}
