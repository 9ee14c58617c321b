//! A solve in a bundle: ask the sweep if there is one, and else go top-down.

use proc_macro2::{Literal, TokenStream};

use super::tables::ends_at_root;
use super::{Printer, has_frontier, is_in_place, laid_out, paged};
use crate::analysis::recurrence::{Member, Role};
use crate::code::keys::{argument, outer_binder, stored};
use crate::code::writer::Purpose;
use crate::plan::decisions::{
    Cycles, Direction, Fronts, Guidance, Narrowing, Offset, Owner, Preload, Schedule, Stencil,
    Sweep, TablePlan, Turns,
};
use crate::tokens::bare;

/// The loop over a row can hold so many earlier ones in registers.
const MOST_ROWS: usize = 6;

/// A plain call sweeps a thinner table by rows. Each anti-diagonal costs about as much as that many cells.
const SHORTEST_DIAGONAL: usize = 128;

impl Printer<'_> {
    /// Statements that make the tables, and solve for the arguments in scope.
    pub(in crate::code) fn outermost_call(self) -> TokenStream {
        let (entry, plan, linked) =
            (self.recurrence.entry(), &self.plan.members[0], self.linked_tables());
        let linked = code!(#(let #linked = &::std::cell::OnceCell::new();)*);
        let is_kept_together = self.is_joint() && plan.owner == Owner::Thread;
        let linked = if is_kept_together { self.kept_together() } else { linked };
        let (names, values): (Vec<_>, Vec<_>) = self.marker_state(entry, plan).into_iter().unzip();
        let markers = code!(#(let #names = &#values;)*);
        if self.is_linked(0) {
            let given = entry.params().filter(|(_, _, role)| !matches!(role, Role::Context(_)));
            let args = given.map(|(at, ..)| outer_binder(entry, at));
            let (declarations, definitions) = self.links(plan, Purpose::TopDown);
            let max_stack = Self::max_stack(entry).unwrap_or(code!(__dp::MAX_STACK));
            let mut call = code!(__dp::on_large_stack(#max_stack, || __link0.bound()(#(#args),*)));
            if self.is_joint() {
                call = code!(__solver0.settled(#call));
            }
            return code!(#linked #markers #declarations #definitions #call);
        }
        let (key, solve) = (self.root(plan), self.solve(plan));
        if is_kept_together {
            return code!(#linked let __key = #key; #solve);
        }
        if plan.owner == Owner::Thread {
            let (tables, pattern) = (self.kept_tables(entry, plan), self.kept_pattern(plan));
            let kept = self.kept(entry, &tables);
            return code!(let #pattern = &*#kept; #linked let __key = #key; #solve);
        }
        let (shape, [table, sweep], _) = self.tables(entry, plan);
        let cell = if laid_out(plan).lanes.is_some() { code!(__key.0) } else { code!(__key) };
        let sweep = match paged(plan) {
            Some(_) if self.may_be_thin(plan) => None,
            Some(_) => Some(code!(let __sweep = &#sweep.up_to(&#cell);)),
            None => (sweep.to_string() != "()").then(|| code!(let __sweep = &#sweep;)),
        };
        let own_type = self.own_result_type(false);
        code!(#shape let __table = &#table; #markers #linked #own_type let __key = #key; #sweep #solve)
    }

    /// The state of the arguments in scope.
    pub(super) fn root(self, plan: &TablePlan) -> TokenStream {
        let entry = self.recurrence.entry();
        self.state(entry, plan, |key| stored(key, &argument(key), &|ty| self.local_type(entry, ty)))
    }

    /// Statements that end in all that serves later calls too, as one value.
    pub(in crate::code) fn kept_tables(self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        let (shape, [table, sweep], markers) = self.tables(member, plan);
        let tables = code!((#table, #sweep, (#(#markers,)*)));
        code!(#shape #tables)
    }

    /// Takes a reference to the entry's [`Printer::kept_tables`] apart.
    pub(super) fn kept_pattern(self, plan: &TablePlan) -> TokenStream {
        let markers =
            self.marker_state(self.recurrence.entry(), plan).into_iter().map(|(name, _)| name);
        let sweep = if self.is_surveyed_by_lanes(plan) {
            code!(__dp::Coupled(__sweep, _))
        } else {
            code!(__sweep)
        };
        code!((__table, #sweep, (#(#markers,)*)))
    }

    /// Calls the `__poll` in scope, if the program may watch this table.
    pub(in crate::code) fn poll(self, plan: &TablePlan) -> Option<TokenStream> {
        (self.bundle.has_surveys && plan.owner == Owner::Handle).then(|| {
            code!(if let ::std::option::Option::Some(__poll) = __poll {
                __poll();
            })
        })
    }

    /// Statements that end in the result for the `__key` in scope.
    pub(super) fn solve(self, plan: &TablePlan) -> TokenStream {
        if self.is_joint() {
            return self.joint_solve(plan, &code!(__key));
        }
        let (entry, cells, capture) = (self.recurrence.entry(), laid_out(plan), self.capture());
        let (result, poll) = (self.result_type(entry), self.poll(plan));
        let (check, statements) = (
            self.range_check(entry, plan, &code!(__table)),
            self.entry_statements(cells, Purpose::TopDown),
        );
        let body = code!(#capture |__recur, __key| -> #result { #poll #check #statements });
        if is_in_place(plan) {
            let shape = if cells.narrowing == Narrowing::default() {
                code!(__table.shape)
            } else {
                code!(__sweep.0)
            };
            let up_to = plan.owner == Owner::Call;
            let keeps_bases = cells.sweep.as_ref().is_some_and(|sweep| sweep.keeps_bases);
            return code!(__table.in_place::<#keeps_bases>(&#shape, #up_to, __key, #body));
        }
        let Some(sweep) = paged(plan) else { return self.top_down(plan, &body) };
        let schedule = self.schedule(cells, sweep, &self.swept_body(cells));
        let schedule = if poll.is_some() { code!({ #poll #schedule }) } else { schedule };
        let (ask, cell) = if cells.lanes.is_some() {
            (code!(swept_by_lanes), code!(__key.0))
        } else {
            (code!(swept), code!(__key))
        };
        let mut swept = code!(__table.#ask(__sweep, __key, __body, |__row| #schedule));
        if let Schedule::Stencil(stencil) = &sweep.schedule
            && self.may_be_thin(plan)
        {
            let (shape, cell_type) = (self.swept_shape(entry, cells), self.cell_type(cells));
            let back = stencil.offsets.iter().map(|offset| offset.x).max().unwrap_or(0);
            let (back, body) = (Literal::i64_unsuffixed(back), self.swept_body(cells));
            let diagonals = self.sweep(cells, sweep, &code!(__cut));
            swept = code!({
                let __cut = #shape;
                if __cut.outer.len.min(__cut.inner.len) < #SHORTEST_DIAGONAL {
                    let __sweep = &__dp::sweep::<_, #cell_type>(__cut, #back);
                    __table.#ask(__sweep, __key, __body, |__row| __row.in_order(#body))
                } else {
                    let __sweep = &#diagonals.up_to(&#cell);
                    #swept
                }
            });
        }
        let count = self.guide_count();
        let aids = match sweep.schedule {
            _ if has_frontier(plan) => {
                swept = code!(__sweep.reaching(&#cell, |__sweep| #swept));
                Some(code!(let __guides = &__sweep.guides;))
            }
            Schedule::Guided(_) => Some(code!(let __guides = &<[__dp::Guide; #count]>::default();)),
            Schedule::Cross { .. } => Some(code!(let __columns = &__dp::Columns::default();)),
            _ => None,
        };
        code!(#aids let __body = &__table.body(#body); let __swept = #swept; __swept.unwrap_or_else(|| __table.solve(__key, __body)))
    }

    fn top_down(self, plan: &TablePlan, body: &TokenStream) -> TokenStream {
        match self.plan.cycles {
            Cycles::Alone => {
                let (rule, is_traced) = (self.rule(0, plan), self.has_stamps(plan));
                let on_leaf = if is_traced {
                    code!(|__leaf| __stamps.add_leaf(__leaf))
                } else {
                    code!(|_| ())
                };
                code!(__dp::solve_cycles(__table, __key, (#rule, &#on_leaf), #body))
            }
            Cycles::Guarded => code!(__dp::solve_guarded(__table, __key, #body)),
            _ => code!(__table.solve(__key, #body)),
        }
    }

    fn may_be_thin(self, plan: &TablePlan) -> bool {
        ends_at_root(laid_out(plan)) && !self.is_ragged(laid_out(plan))
    }

    /// The body of a cell.
    fn swept_body(self, plan: &TablePlan) -> TokenStream {
        let (capture, result) = (self.capture(), self.result_type(self.recurrence.entry()));
        let statements = self.entry_statements(plan, Purpose::Swept);
        let body = code!(#[inline(always)] #capture |__recur, __key| -> #result { #statements });
        let Some(lanes) = &plan.lanes else { return body };
        let order = match &lanes.turns {
            Turns::InOrder(members) if !members.is_empty() => {
                let members = members.iter().copied().map(Literal::usize_unsuffixed);
                code!([#(#members),*][__turn])
            }
            _ => code!(__turn),
        };
        code!(#[inline(always)] #capture |__cells, __key| __dp::all_lanes(__cells, __key, |__turn| #order, #body))
    }

    /// What fills a `__row`.
    fn schedule(self, plan: &TablePlan, sweep: &Sweep, body: &TokenStream) -> TokenStream {
        let (capture, is_strict) =
            (self.capture(), self.range_check(self.recurrence.entry(), plan, body).is_some());
        let back = match sweep.schedule {
            Schedule::Layers { back, .. } => back,
            Schedule::Stencil(ref stencil) => usize::try_from(stencil.depth).unwrap_or(0),
            _ => 0,
        };
        let (has_vectors, back) = (
            sweep.is_direct && plan.loops.len() == 2 && !self.is_ragged(plan) && back <= MOST_ROWS,
            Literal::usize_unsuffixed(back),
        );
        let from_zero = plan.loops.last().is_some_and(|of| of.direction == Direction::FromZero);
        match &sweep.schedule {
            Schedule::Cross { .. } => code!(__row.by_cross(__columns, #body)),
            Schedule::Layers { reads_own_layer: false, may_stray, preloads, .. } if has_vectors => {
                let fill = if *may_stray && !is_strict {
                    code!(__layer.with_bases(#body).fill(0, #body))
                } else {
                    code!(__layer.fill(0, #body))
                };
                let fill = self.preloaded(plan, preloads, fill);
                code!(__row.by_layers::<#back, #from_zero>(#[inline(always)] #capture |__layer| #fill))
            }
            Schedule::Layers { may_stray: false, preloads, .. } if has_vectors => {
                let fill = self.preloaded(plan, preloads, code!(__layer.fill_own(#body)));
                code!(if __row.key.1 == __row.sweep.shape.inner.first {
                    __row.by_layers::<#back, #from_zero>(#[inline(always)] #capture |__layer| #fill)
                } else {
                    __row.in_order(#body)
                })
            }
            Schedule::Stencil(stencil) if stencil.fronts == Fronts::Rows && has_vectors => {
                let (preloads, margin) = (
                    self.front_preloads(&stencil.preloads),
                    Literal::i64_unsuffixed(stencil.margins.y_back),
                );
                code!(__row.by_layers::<#back, #from_zero>(#[inline(always)] #capture |__layer| { #preloads __layer.fill(#margin, #body) }))
            }
            Schedule::Stencil(stencil) if stencil.fronts == Fronts::Diagonals => {
                let fill = self.diagonal(plan, stencil, body);
                code!(__row.by_diagonals(#[inline(always)] #capture |__front| { #fill }))
            }
            Schedule::Guided(Guidance::Halving { .. }) => code!(__row.by_halving(__guides, #body)),
            Schedule::Guided(Guidance::Trials { descends }) => {
                let (count, is_traced) = (self.guide_count(), plan.is_traced);
                code!(__row.by_trials::<#descends, #count>(__guides, #is_traced, #body))
            }
            Schedule::Guided(Guidance::Knuth) => code!(__row.within_knuths_bounds(__guides, #body)),
            _ if plan.may_stray() && !is_strict => code!(__row.in_order(
                #[inline(always)] #capture |__calls, __key| __dp::or_bases(__calls, __key, #body, #body)
            )),
            _ => code!(__row.in_order(#body)),
        }
    }

    /// Loads what the cells of a `__layer` share, and has `fill` fill it if all of that exists.
    fn preloaded(self, plan: &TablePlan, preloads: &[Preload], fill: TokenStream) -> TokenStream {
        match self.layer_preloads(plan, preloads, &code!(__layer.key), &code!(false)) {
            Some(loads) => code!(if #loads { #fill } else { 0 }),
            None => fill,
        }
    }

    /// Statements that fill a `__front`.
    fn diagonal(self, plan: &TablePlan, stencil: &Stencil, body: &TokenStream) -> TokenStream {
        let offsets = stencil.offsets.iter().map(|&Offset { x, y }| {
            let [x, y] = [x, y].map(Literal::i64_unsuffixed);
            code!((#x, #y))
        });
        let hints = stencil.hints.iter().zip(&plan.loops).enumerate().map(|(axis, (hint, of))| {
            let (axis, key) =
                ([code!(outer), code!(inner)][axis].clone(), &self.recurrence.entry().keys[of.key]);
            let range = key.range.as_ref().filter(|_| hint.repeats_range).map_or(
                code!(__dp::hull(&__sweep.shape.0.#axis)),
                |range| {
                    let ([start, end], closed) =
                        ([&range.start, &range.end].map(bare), range.closed);
                    code!((#start, #end, #closed))
                },
            );
            let slice = hint.slice.as_ref().map_or(range.clone(), |slice| {
                let closed = slice.closed;
                self.with_length(slice, &range, |len| code!((0, #len, #closed)))
            });
            code!([#range, #slice])
        });
        let preloads = self.front_preloads(&stencil.preloads);
        code!(#preloads let __hints = (#(#hints),*); __front.fill([#(#offsets),*], __hints, #body))
    }
}
