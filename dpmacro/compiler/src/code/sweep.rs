//! The outermost call: top-down, or the sweep that a plan names.

use proc_macro2::{Literal, TokenStream};
use syn::{BinOp, Expr};

use super::Writer;
use crate::input::options::KeyRange;
use crate::plan::{Plan, Schedule};
use crate::tokens::bare;

impl Writer<'_> {
    /// Solves `key` on the `__table` in scope, which is a reference.
    pub(super) fn solve(&self, plan: &Plan, key: &TokenStream, lasting: bool) -> TokenStream {
        let body = self.closure(plan);
        let Some(schedule) = &plan.schedule else {
            return code!(__dp::Table::solve(__table, #key, #body));
        };
        let count = |count: usize| Literal::usize_unsuffixed(count);
        let sweep = match (schedule, plan.parallel && self.target.threads) {
            (Schedule::InPlace, _) => code!(in_place()),
            (Schedule::Whole, false) => code!(whole(#body)),
            (Schedule::Whole, true) => code!(whole_in_parallel(#body)),
            (&Schedule::Window { back }, _) => {
                let back = count(back);
                code!(window::<#back, _>(#body))
            }
            (&Schedule::Layers { back, reads_own_layer }, parallel) => {
                let back = count(back);
                if parallel {
                    code!(layers_in_parallel::<#back, _>(#body))
                } else {
                    code!(layers::<#back, #reads_own_layer, _>(#body))
                }
            }
            (Schedule::Stencil { offsets, diagonal }, parallel) => {
                let skew = i64::from(*diagonal);
                let most = |of: &dyn Fn(&(i64, i64)) -> i64| {
                    Literal::i64_unsuffixed(offsets.iter().map(of).max().unwrap_or(0))
                };
                let (depth, overlap) = (most(&|(dx, dy)| dx + skew * dy), most(&|(_, dy)| *dy));
                let (fill, skew) =
                    (self.front(plan, offsets, &body), Literal::i64_unsuffixed(skew));
                if parallel {
                    code!(stencil_in_parallel(#depth, #overlap, #fill))
                } else {
                    code!(stencil::<#skew, _>(#depth, #fill))
                }
            }
        };
        code!(__table.bottom_up(#lasting, #key, #body, |__sweep| __sweep.#sweep))
    }

    fn front(&self, plan: &Plan, offsets: &[(i64, i64)], body: &TokenStream) -> TokenStream {
        let entry = self.solver.entry();
        let offsets = offsets.iter().map(|&(dx, dy)| {
            let [dx, dy] = [dx, dy].map(Literal::i64_unsuffixed);
            code!((#dx, #dy))
        });
        let hints = plan.loops.iter().zip([code!(0), code!(1)]).map(|(&of, axis)| {
            let range = entry.keys[of.key].range.as_ref();
            let is_repeatable =
                |range: &&KeyRange| is_a_reading(&range.start) && is_a_reading(&range.end);
            match range.filter(is_repeatable) {
                Some(range) => self.axis(entry, of, Some(range)),
                None => code!(__front.axes().#axis),
            }
        });
        let capture = self.capture();
        code!(#[inline(always)] #capture |__front| {
            let __hint = (#(#hints),*);
            __front.fill([#(#offsets),*], &__hint, #body);
        })
    }
}

/// Whether `expr` only reads variables and lengths, so that writing it again costs and changes nothing.
fn is_a_reading(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Lit(_) | Expr::Path(_) => true,
        Expr::Field(field) => is_a_reading(&field.base),
        Expr::Cast(cast) => is_a_reading(&cast.expr),
        Expr::Unary(unary) => is_a_reading(&unary.expr),
        Expr::Index(index) => is_a_reading(&index.expr) && is_a_reading(&index.index),
        Expr::MethodCall(call) => {
            call.method == "len" && call.args.is_empty() && is_a_reading(&call.receiver)
        }
        Expr::Binary(binary) => {
            matches!(binary.op, BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_))
                && is_a_reading(&binary.left)
                && is_a_reading(&binary.right)
        }
        _ => false,
    }
}
