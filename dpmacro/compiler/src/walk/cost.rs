//! Whether a base case may take more than a few instructions. This is a guess, on which only speed rests.

use syn::Expr;

use super::Walker;
use crate::tokens::{bare, name_of};

const QUICK_MACROS: [&str; 4] = ["matches", "panic", "todo", "unreachable"];
const QUICK_PREFIXES: [&str; 5] = ["abs", "checked_", "saturating_", "unwrap", "wrapping_"];
const QUICK_METHODS: [&str; 9] = [
    "copied",
    "count_ones",
    "get",
    "into",
    "is_empty",
    "is_multiple_of",
    "len",
    "pow",
    "then_some",
];

/// How much the walk has passed.
#[derive(Clone, Copy)]
pub(super) struct Passed {
    calls: usize,
    costly_parts: usize,
}

impl Walker<'_> {
    pub(super) fn passed(&self) -> Passed {
        Passed { calls: self.found.calls.len(), costly_parts: self.costly_parts }
    }

    /// Takes what was passed since `start` for a base case, if it makes no recursive call.
    pub(super) fn end_branch(&mut self, start: Passed) {
        self.found.has_costly_base |=
            self.found.calls.len() == start.calls && self.costly_parts > start.costly_parts;
    }

    pub(super) fn branch(&mut self, inside: impl FnOnce(&mut Self)) {
        let start = self.passed();
        inside(self);
        self.end_branch(start);
    }

    /// Weighs `expr` itself, whose parts were walked from `start` on.
    pub(super) fn weigh(&mut self, expr: &Expr, start: Passed) {
        self.costly_parts += usize::from(is_costly(expr));
        if matches!(expr, Expr::Return(_)) && self.found.calls.len() > start.calls {
            self.after_return = Some(self.passed());
        }
    }
}

fn is_costly(expr: &Expr) -> bool {
    let last_name = |path: &syn::Path| path.segments.last().map(|last| name_of(&last.ident));
    match expr {
        Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_) => true,
        Expr::Macro(call) => {
            !last_name(&call.mac.path).is_some_and(|name| QUICK_MACROS.contains(&name.as_str()))
        }
        Expr::MethodCall(call) => {
            let name = name_of(&call.method);
            let is_of_two = ["min", "max"].contains(&name.as_str()) && call.args.len() == 1;
            !(is_of_two
                || QUICK_METHODS.contains(&name.as_str())
                || QUICK_PREFIXES.iter().any(|prefix| name.starts_with(prefix)))
        }
        Expr::Call(call) => {
            let Expr::Path(function) = bare(&call.func) else { return true };
            !last_name(&function.path).is_some_and(|name| match name.as_str() {
                "from" | "min" | "max" => true,
                "new" | "default" => call.args.is_empty(),
                constructor => constructor.starts_with(char::is_uppercase),
            })
        }
        _ => false,
    }
}
