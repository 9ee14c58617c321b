//! How long what an argument points to lives, where its syntax leaves no doubt.

use syn::{BinOp, Expr, Pat};

use super::findings::Referent;
use crate::tokens::{bare, lone_ident};

/// `variable` says what a name stands for: an owned local is `Temporary`, and a parameter that is
/// a reference is `Lasting`.
pub(super) fn of(argument: &Expr, variable: &dyn Fn(&syn::Ident) -> Referent) -> Referent {
    let place = match bare(argument) {
        Expr::Reference(borrow) => &borrow.expr,
        Expr::MethodCall(call)
            if ["as_str", "as_slice", "as_bytes"].iter().any(|name| call.method == name) =>
        {
            &call.receiver
        }
        Expr::Lit(_) => return Referent::Lasting,
        other => {
            let passed = lone_ident(other).map(variable);
            return passed.filter(|&found| found == Referent::Lasting).unwrap_or(Referent::Unknown);
        }
    };
    of_place(place, variable)
}

/// The `name` of `&name` or `&name[a..b]`.
pub(super) fn lender(argument: &Expr) -> Option<&syn::Ident> {
    let Expr::Reference(borrow) = bare(argument) else { return None };
    match bare(&borrow.expr) {
        Expr::Index(part) if matches!(bare(&part.index), Expr::Range(_)) => lone_ident(&part.expr),
        whole => lone_ident(whole),
    }
}

fn of_place(place: &Expr, variable: &dyn Fn(&syn::Ident) -> Referent) -> Referent {
    // An item or a field of a temporary may be a reference to something else.
    let part_of = |whole| match of_place(whole, variable) {
        Referent::Lasting => Referent::Lasting,
        _ => Referent::Unknown,
    };
    match bare(place) {
        Expr::Index(part) if matches!(bare(&part.index), Expr::Range(_)) => {
            of_place(&part.expr, variable)
        }
        Expr::Index(part) => part_of(&part.expr),
        Expr::Field(part) => part_of(&part.base),
        owned if is_owned(owned) => Referent::Temporary,
        other => lone_ident(other).map_or(Referent::Unknown, variable),
    }
}

/// The names to which `let pat = value` gives a new string or collection.
pub(super) fn owned_names(pat: &Pat, value: &Expr) -> Vec<syn::Ident> {
    match (pat, bare(value)) {
        (Pat::Type(typed), _) => owned_names(&typed.pat, value),
        (Pat::Tuple(names), Expr::Tuple(values)) if names.elems.len() == values.elems.len() => {
            names
                .elems
                .iter()
                .zip(&values.elems)
                .flat_map(|(pat, value)| owned_names(pat, value))
                .collect()
        }
        (Pat::Ident(name), _) if is_owned(value) => vec![name.ident.clone()],
        _ => Vec::new(),
    }
}

/// Whether `expr` makes a new string or collection.
fn is_owned(expr: &Expr) -> bool {
    const MAKERS: [&str; 6] =
        ["to_string", "to_vec", "collect", "concat", "to_lowercase", "to_uppercase"];
    match bare(expr) {
        Expr::Macro(call) => ["format", "vec"].iter().any(|name| call.mac.path.is_ident(name)),
        Expr::MethodCall(call) => {
            call.args.is_empty() && MAKERS.iter().any(|name| call.method == name)
        }
        Expr::Binary(sum) => {
            let is_copy =
                matches!(bare(&sum.left), Expr::MethodCall(call) if call.method == "to_owned");
            matches!(sum.op, BinOp::Add(_)) && (is_copy || is_owned(&sum.left))
        }
        Expr::Call(call) => matches!(bare(&call.func), Expr::Path(new)
            if new.path.segments.len() == 2 && ["String", "Vec"].iter().any(|ty| new.path.segments[0].ident == ty)
                && ["new", "from", "with_capacity", "from_iter"].iter().any(|name| new.path.segments[1].ident == name)),
        _ => false,
    }
}
