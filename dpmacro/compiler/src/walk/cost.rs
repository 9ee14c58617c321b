//! Whether a base case may take more than a few instructions, and whether a body may take much stack. These are guesses.
//! Only speed rests on the first; if the second is wrong, the body has the stack that it would without the attribute.

use syn::Expr;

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

/// Those of iterators and options, which run nothing but their closures.
const SHALLOW_METHODS: [&str; 14] = [
    "all",
    "any",
    "as_bytes",
    "enumerate",
    "filter",
    "filter_map",
    "fold",
    "iter",
    "map",
    "map_or",
    "max",
    "min",
    "rev",
    "sum",
];

/// How much a walk has passed.
#[derive(Clone, Copy, Default)]
pub(super) struct Passed {
    calls: usize,
    costly_parts: usize,
}

#[derive(Default)]
pub(super) struct Costs {
    pub(super) passed: Passed,
    /// Just after the latest `return` with a recursive call. The rest of the body may be a base case.
    after_return: Option<Passed>,
    has_costly_base: bool,
    pub(super) may_be_deep: bool,
}

impl Costs {
    /// Passes `expr` itself, whose parts were passed from `start` on.
    pub(super) fn pass(&mut self, expr: &Expr, is_call: bool, start: Passed) {
        self.passed.calls += usize::from(is_call);
        self.passed.costly_parts += usize::from(is_costly(expr));
        self.may_be_deep |= !is_call && may_be_deep(expr);
        if matches!(expr, Expr::Return(_)) && self.passed.calls > start.calls {
            self.after_return = Some(self.passed);
        }
    }

    /// Takes what was passed since `start` for a base case, if it makes no recursive call.
    pub(super) fn end_branch(&mut self, start: Passed) {
        let Passed { calls, costly_parts } = self.passed;
        self.has_costly_base |= calls == start.calls && costly_parts > start.costly_parts;
    }

    /// For the end of the body.
    pub(super) fn has_costly_base(mut self) -> bool {
        if let Some(start) = self.after_return {
            self.end_branch(start);
        }
        self.has_costly_base
    }
}

/// Whether `expr` itself may run code of the user's that the walk does not see, or hold a large array.
fn may_be_deep(expr: &Expr) -> bool {
    match expr {
        Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_) => false,
        Expr::Repeat(_) | Expr::Struct(_) => true,
        Expr::Macro(call)
            if call.mac.path.segments.last().is_some_and(|last| last.ident == "step") =>
        {
            false
        }
        Expr::MethodCall(call) if SHALLOW_METHODS.contains(&name_of(&call.method).as_str()) => {
            call.args.iter().any(|arg| matches!(bare(arg), Expr::Path(_)))
        }
        Expr::Call(call) => {
            is_costly(expr)
                || matches!(bare(&call.func), Expr::Path(function) if makes_a_struct(&function.path))
        }
        _ => is_costly(expr),
    }
}

/// As `Tree(..)` and `Tree::new()` do, whose methods may have any names. A variant is mostly a label.
fn makes_a_struct(function: &syn::Path) -> bool {
    let mut names = function.segments.iter().map(|segment| name_of(&segment.ident));
    let is_capital = |name: &String| name.starts_with(char::is_uppercase) && name != "Some";
    names.by_ref().any(|name| is_capital(&name)) && !names.any(|name| is_capital(&name))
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
