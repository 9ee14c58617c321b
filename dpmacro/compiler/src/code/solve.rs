//! The outermost call: top-down, or the sweep that a plan names.

use proc_macro2::{Literal, TokenStream};

use super::keys::{argument, outer_binder, packed, stored};
use super::writer::{Purpose, Writer};
use crate::analysis::recurrence::Role;
use crate::plan::decisions::{
    Fronts, IndexedSlice, Margins, Offset, Owner, Retention, Schedule, Stencil, Sweep, TablePlan,
};

impl Writer<'_> {
    /// Statements that make the tables, and solve for the arguments in scope.
    pub(super) fn outermost_call(&self) -> TokenStream {
        let (entry, plan) = (self.recurrence.entry(), &self.plan.members[0]);
        let (site, tables) = (self.site(entry, plan), self.linked_tables());
        let tables = code!(#(let #tables = &::std::cell::OnceCell::new();)*);
        if self.is_linked(0) {
            let members = &self.recurrence.members;
            let has_helpers = members.iter().any(|member| !member.function.is_annotated);
            let site = has_helpers.then(|| code!(let __site = #site;));
            let given = entry.params().filter(|(_, _, role)| !matches!(role, Role::Context(_)));
            let args = given.map(|(at, ..)| outer_binder(entry, at));
            let links = self.links(plan, Purpose::TopDown);
            return code!(#site #tables #links __link0.bound()(::std::option::Option::None, #(#args),*));
        }
        let (shape, table) = (self.shape_statement(entry, plan), self.table(entry, plan));
        let table = match plan.owner {
            Owner::Thread if plan.sweep.is_some() => {
                let archive = Self::archive(plan);
                code! {
                    let (__table, __archive) = &*__dp::kept(move || { #shape (#table, #archive) });
                    let __query = &__dp::Query::lookup();
                }
            }
            Owner::Thread => code!(let __table = &*__dp::kept(move || { #shape #table });),
            Owner::Call if plan.sweep.is_some() => code!(#shape let __table = #table;),
            Owner::Call | Owner::Handle => code!(#shape let __table = &#table;),
        };
        let key = packed(entry, &plan.loops, |key| {
            stored(key, &argument(key), &|ty| self.local_type(entry, ty))
        });
        let solve = if plan.owner == Owner::Thread && plan.sweep.is_some() {
            let solve = self.solve(plan, &code!(__key));
            code!(__dp::find_or(__table, #key, |__key| #solve))
        } else {
            self.solve(plan, &key)
        };
        code!(let __site = #site; #table #tables #solve)
    }

    /// What a table that serves later calls keeps of its sweep.
    pub(super) fn archive(plan: &TablePlan) -> Option<TokenStream> {
        let may_roll = plan.sweep.as_ref()?.retention == Retention::Checkpoints;
        Some(code!(__dp::Archive::rolling(#may_roll)))
    }

    /// Solves `key` on the `__table` in scope, which is a reference unless a plain call sweeps it.
    /// For a handle, or a kept sweep, it answers the `__query` in scope with an `Option`.
    pub(super) fn solve(&self, plan: &TablePlan, key: &TokenStream) -> TokenStream {
        let top_down = self.closure(plan, Purpose::TopDown);
        let Some(sweep) = &plan.sweep else {
            return match plan.owner {
                Owner::Handle => code!(__dp::solve_kept(__table, __query, #key, #top_down)),
                _ => code!(__dp::solve(__table, #key, #top_down)),
            };
        };
        let (detour, schedule) = (self.closure(plan, Purpose::Detour), self.schedule(plan, sweep));
        let may_decline = matches!(sweep.schedule, Schedule::Cross { .. } | Schedule::NestedLoops);
        let schedule = if may_decline && sweep.retention == Retention::Everything {
            code!({ __sweep.#schedule; __sweep.in_place(); })
        } else {
            code!(__sweep.#schedule)
        };
        let rest = code!(#key, #top_down, #detour, |__sweep| #schedule);
        match sweep.retention {
            Retention::Checkpoints | Retention::Everything => {
                code!(__dp::bottom_up_kept((__table, __archive), __query, #rest))
            }
            Retention::Answer => code! {
                static __HISTORY: __dp::History = __dp::History::blank();
                __dp::bottom_up(__table, &__HISTORY, #rest)
            },
        }
    }

    /// The method of the runtime's `Sweep`, with its arguments.
    fn schedule(&self, plan: &TablePlan, sweep: &Sweep) -> TokenStream {
        let (body, is_direct) = (self.closure(plan, Purpose::Swept), sweep.is_direct);
        match (&sweep.schedule, sweep.is_threaded) {
            (Schedule::InPlace, _) => code!(in_place()),
            (Schedule::Cross { reads_own_cell }, _) => code!(cross::<#reads_own_cell>(#body)),
            (Schedule::NestedLoops, false) => code!(nested_loops(#body)),
            (Schedule::NestedLoops, true) => code!(nested_loops_in_parallel(#body)),
            (&Schedule::Window { back }, _) => {
                let back = Literal::usize_unsuffixed(back);
                code!(window::<#back>(#body))
            }
            (&Schedule::Layers { back, reads_own_layer, may_stray, .. }, is_threaded) => {
                let back = Literal::usize_unsuffixed(back);
                if is_threaded {
                    code!(layers_in_parallel::<#back, #is_direct, #may_stray>(#body))
                } else {
                    code!(layers::<#back, #reads_own_layer, #is_direct, #may_stray>(#body))
                }
            }
            (Schedule::Stencil(stencil), is_threaded) => {
                let [depth, border] =
                    [stencil.depth, stencil.margins.y_back].map(Literal::i64_unsuffixed);
                let fill = self.front(plan, stencil, &body);
                match (stencil.fronts, is_threaded) {
                    (Fronts::Rows, _) => code!(rows::<#depth>(#fill)),
                    (Fronts::RowsInOrder, _) => code!(rows_in_order::<#depth>(#fill)),
                    (Fronts::Diagonals, false) => code!(diagonals::<#depth>(#border, #fill)),
                    (Fronts::Diagonals, true) => {
                        code!(diagonals_in_parallel::<#depth>(#border, #fill))
                    }
                }
            }
        }
    }

    /// The closure that fills one front.
    fn front(&self, plan: &TablePlan, stencil: &Stencil, body: &TokenStream) -> TokenStream {
        let entry = self.recurrence.entry();
        let offsets = stencil.offsets.iter().map(|&Offset { x, y }| {
            let [x, y] = [x, y].map(Literal::i64_unsuffixed);
            code!(__dp::Offset { x: #x, y: #y })
        });
        let Margins { x_back, y_back, y_ahead } = stencil.margins;
        let [x_back, y_back, y_ahead] = [x_back, y_back, y_ahead].map(Literal::i64_unsuffixed);
        let (mut ranges, mut slices) = (Vec::new(), Vec::new());
        for (axis, (hint, &of)) in stencil.hints.iter().zip(&plan.loops).enumerate() {
            let (axis, name) = (Literal::usize_unsuffixed(axis), entry.keys[of.key].param.label());
            ranges.push(if hint.repeats_range {
                self.axis(entry, of)
            } else {
                code!(__front.axes().#axis)
            });
            slices.push(if let Some(IndexedSlice { param, closed }) = hint.slice {
                let slice = outer_binder(entry, param);
                let new = if closed { code!(through) } else { code!(until) };
                code!(__dp::Line::#new(#name, 0, #slice.len()))
            } else {
                code!(__ranges.#axis)
            });
        }
        let capture = self.capture();
        code!(#[inline(always)] #capture |__front| {
            let __offsets = [#(#offsets),*];
            let __margins = __dp::Margins { x_back: #x_back, y_back: #y_back, y_ahead: #y_ahead };
            let __ranges = (#(#ranges),*);
            let __hints = __dp::Hints { ranges: __ranges, slices: (#(#slices),*) };
            __front.fill(__offsets, __margins, &__hints, #body);
        })
    }
}
