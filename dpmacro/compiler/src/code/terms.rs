//! A marker's chain as terms that have not run, which both runtimes take.

use proc_macro2::TokenStream;
use syn::{Expr, ExprMethodCall, GenericArgument, Ident, RangeLimits, Type};

use super::chains::inline_closure;
use crate::plan::decisions::TablePlan;
use crate::tokens::{bare, bare_mut, expression};
use crate::walk::findings::Marker;
use crate::walk::marked_form::source_mut;

/// Starts `chain` from the runtime's `Terms`, so that it describes its work and does none.
/// Returns what gives its outcome the type that the plain chain's has, if that differs.
pub(super) fn from_terms(chain: &mut Expr) -> Option<TokenStream> {
    let unwrapping = in_total_order(chain);
    let source = source_mut(chain);
    if let Expr::Range(range) = bare(source) {
        let [start, end] = [&range.start, &range.end].map(|end| end.as_deref().map(bare));
        let closed = matches!(range.limits, RangeLimits::Closed(_));
        *source = expression(code!(__dp::terms_of(#start, #end, #closed)));
    }
    let mut rest = chain;
    while let Expr::MethodCall(stage) = bare_mut(rest) {
        stage.args.iter_mut().for_each(inline_closure);
        rest = &mut stage.receiver;
    }
    unwrapping
}

pub(super) fn names_no_type(call: &ExprMethodCall) -> bool {
    let given = call.turbofish.as_ref().and_then(|types| types.args.first());
    matches!(given, None | Some(GenericArgument::Type(Type::Infer(_))))
}

/// Whether tracing wants the best term of `marker`.
pub(super) fn has_winner(plan: &TablePlan, marker: &Marker) -> bool {
    plan.is_traced && marker.is_extreme()
}

/// Turns `min_by(f64::total_cmp)` into a `min` of wrapped terms.
fn in_total_order(chain: &mut Expr) -> Option<TokenStream> {
    let Expr::MethodCall(last) = bare(chain) else { return None };
    let ending = Ident::new(last.method.to_string().strip_suffix("_by")?, last.method.span());
    let terms = &last.receiver;
    *chain = expression(code!(#terms.map(__dp::TotalOrder).#ending()));
    Some(code!(.map(|__best| __best.0)))
}
