//! The outermost call: top-down, or the sweep that a plan names.

use proc_macro2::{Literal, TokenStream};
use syn::{BinOp, Expr};

use super::function::outer_binder;
use super::table::direction;
use super::{Purpose, Writer};
use crate::plan::{Plan, Schedule, indexed_slice, stencil_depth};
use crate::tokens::bare;

impl Writer<'_> {
    /// Solves `key` on the `__table` in scope, which is a reference.
    pub(super) fn solve(&self, plan: &Plan, key: &TokenStream, lasting: bool) -> TokenStream {
        let top_down = self.closure(plan, Purpose::TopDown);
        let Some(schedule) = &plan.schedule else {
            return code!(__dp::Table::solve(__table, #key, #top_down));
        };
        let body = self.closure(plan, Purpose::Sweep);
        let count = |count: usize| Literal::usize_unsuffixed(count);
        let sweep = match (schedule, plan.parallel && self.target.threads) {
            (Schedule::InPlace, _) => code!(in_place()),
            (Schedule::Cross, _) => {
                let directions = plan
                    .loops
                    .iter()
                    .map(|&of| direction(of, self.solver.entry().keys[of.key].range.as_ref()));
                code!(cross::<#(#directions,)* _>(#body))
            }
            (Schedule::Whole, false) => code!(whole(#body)),
            (Schedule::Whole, true) => code!(whole_in_parallel(#body, #body)),
            (&Schedule::Window { back }, _) => {
                let back = count(back);
                code!(window::<#back, _>(#body))
            }
            (&Schedule::Layers { back, reads_own_layer }, parallel) => {
                let back = count(back);
                if parallel {
                    code!(layers_in_parallel::<#back, _, _>(#body, #body))
                } else {
                    code!(layers::<#back, #reads_own_layer, _, _>(#body, #body))
                }
            }
            (Schedule::Stencil { offsets, diagonal }, parallel) => {
                let skew = i64::from(*diagonal);
                let depth = Literal::i64_unsuffixed(stencil_depth(offsets, *diagonal));
                let overlap = most(offsets, |_, dy| dy);
                let (fill, skew) =
                    (self.front(plan, offsets, &body), Literal::i64_unsuffixed(skew));
                if parallel {
                    code!(stencil_in_parallel(#depth, #overlap, #fill))
                } else {
                    code!(stencil::<#skew, _>(#depth, #fill))
                }
            }
        };
        code!(__table.bottom_up(#lasting, #key, #top_down, |__sweep| __sweep.#sweep))
    }

    fn front(&self, plan: &Plan, offsets: &[(i64, i64)], body: &TokenStream) -> TokenStream {
        let margins =
            [most(offsets, |dx, _| dx), most(offsets, |_, dy| dy), most(offsets, |_, dy| -dy)];
        let [x_range, x_data] = self.hints(plan, 0, offsets.iter().map(|offset| offset.0));
        let [y_range, y_data] = self.hints(plan, 1, offsets.iter().map(|offset| offset.1));
        let offsets = offsets.iter().map(|&(dx, dy)| {
            let [dx, dy] = [dx, dy].map(Literal::i64_unsuffixed);
            code!((#dx, #dy))
        });
        let capture = self.capture();
        code!(#[inline(always)] #capture |__front| {
            let __ranges = (#x_range, #y_range);
            let __hints = [__ranges, (#x_data, #y_data)];
            __front.fill([#(#offsets),*], [#(#margins),*], &__hints, #body);
        })
    }

    /// Two ranges that the inner keys of loop `at` should lie in: their own, which base cases test,
    /// and that of a slice they index. The runtime checks both before it relies on them.
    fn hints(&self, plan: &Plan, at: usize, backs: impl Iterator<Item = i64>) -> [TokenStream; 2] {
        let (entry, of, axis) =
            (self.solver.entry(), plan.loops[at], Literal::usize_unsuffixed(at));
        let key = &entry.keys[of.key];
        let repeatable = key
            .range
            .as_ref()
            .filter(|range| is_a_reading(&range.start) && is_a_reading(&range.end));
        let own = repeatable
            .map_or_else(|| code!(__front.axes().#axis), |range| self.axis(entry, of, Some(range)));

        let above = backs.fold(0, |most, back| most.max(if of.descending { back } else { -back }));
        let slice = indexed_slice(entry, key).filter(|&(_, shift)| shift <= above);
        let data = slice.map(|(param, shift)| {
            let (name, slice) = (key.param.label(), outer_binder(entry, param));
            let new = if shift < above { code!(through) } else { code!(until) };
            code!(__dp::Line::#new(#name, 0, #slice.len()))
        });
        [own, data.unwrap_or_else(|| code!(__ranges.#axis))]
    }
}

fn most(offsets: &[(i64, i64)], of: impl Fn(i64, i64) -> i64) -> Literal {
    Literal::i64_unsuffixed(offsets.iter().fold(0, |most, &(dx, dy)| of(dx, dy).max(most)))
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
