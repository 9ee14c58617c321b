//! The outermost call: top-down, or the sweep that a plan names.

use proc_macro2::{Literal, TokenStream};

use super::bundle::Printer;
use super::keys::{argument, outer_binder, packed, stored};
use super::writer::{Purpose, Writer, turbofish};
use crate::analysis::recurrence::Role;
use crate::input::Home;
use crate::input::function::Function;
use crate::input::types::{as_reference, has_impl_trait, shows_clone};
use crate::plan::decisions::{
    Cycles, Fronts, Margins, Offset, Owner, Retention, Schedule, Stencil, Storage, Sweep, TablePlan,
};

impl Writer<'_> {
    /// Statements that make the tables, and solve for the arguments in scope.
    pub(super) fn outermost_call(&self) -> TokenStream {
        let call = self.printer().map_or_else(|| self.library_call(), Printer::outermost_call);
        let shelves = self.shelves();
        code!(#shelves #call)
    }

    fn library_call(&self) -> TokenStream {
        let (entry, plan) = (self.recurrence.entry(), &self.plan.members[0]);
        let (site, tables) = (self.site(entry, plan), self.linked_tables());
        let tables = code!(#(let #tables = &::std::cell::OnceCell::new();)*);
        let markers = self.marker_statements(plan);
        let is_kept_together = self.is_joint() && plan.owner == Owner::Thread;
        let tables = if is_kept_together { self.kept_together() } else { tables };
        if self.is_linked(0) {
            let site = self.recurrence.has_helpers().then(|| code!(let __site = #site;));
            let given = entry.params().filter(|(_, _, role)| !matches!(role, Role::Context(_)));
            let args = given.map(|(at, ..)| outer_binder(entry, at));
            let (declarations, definitions) = self.links(plan, Purpose::TopDown);
            let watch = self.loop_watch(plan, &code!(__table0.get()));
            return code!(#site #tables #watch #markers #declarations #definitions __link0.bound()(::std::option::Option::None, #(#args),*));
        }
        let (shape, table) = (self.shape_statement(entry, plan), self.table(entry, plan));
        let key = packed(entry, &plan.loops, |key| {
            stored(key, &argument(key), &|ty| self.local_type(entry, ty))
        });
        let (key, lanes) = (self.with_member(key, &code!(0)), self.lane_count(plan));
        let is_swept = plan.sweep.is_some() || plan.coupling.is_some();
        if is_swept && plan.owner == Owner::Thread {
            let (names, parts): (Vec<_>, Vec<_>) = self.beside_table(plan).unzip();
            let solve = self.solve(plan, &code!(__key));
            let kept = self.kept(entry, &code!(#shape (#table, (#(#parts,)*))));
            return code! {
                #lanes
                let __site = #site;
                let (__table, (#(#names,)*)) = &*#kept;
                let __query = &__dp::Query::lookup();
                #tables
                __dp::find_or(__table, #key, |__key| #solve)
            };
        }
        let table = match plan.owner {
            Owner::Thread if is_kept_together => {
                let site = self.recurrence.has_helpers().then(|| code!(let __site = #site;));
                let solve = self.solve(plan, &key);
                return code!(#site #tables #solve);
            }
            Owner::Thread if markers.is_empty() && !self.recurrence.has_helpers() => {
                // Only a new table needs the site, so a hit does not make it.
                let kept = self.kept(entry, &code!(let __site = #site; #shape (#table, ())));
                let (own_type, solve) = (self.own_result_type(false), self.solve(plan, &key));
                return code!(let __table = &#kept.0; #own_type #tables #solve);
            }
            Owner::Thread => {
                let (names, parts): (Vec<_>, Vec<_>) = self.beside_table(plan).unzip();
                let kept = self.kept(entry, &code!(#shape (#table, (#(#parts,)*))));
                code!(let (__table, (#(#names,)*)) = &*#kept;)
            }
            _ if is_swept => {
                let history = plan.guidance().is_none().then(|| {
                    code!(
                        static __HISTORY: __dp::History = __dp::History::blank();
                    )
                });
                code!(#history #markers #shape let __table = #table;)
            }
            _ => {
                let watch = self.loop_watch(plan, &code!(::std::option::Option::Some(__table)));
                code!(#markers #shape let __table = &#table; #watch)
            }
        };
        let solve = self.solve(plan, &key);
        let own_type = self.own_result_type(is_swept);
        code!(#lanes let __site = #site; #table #own_type #tables #solve)
    }

    /// Has a debug build note a loop of calls, by what is in `table` at the end of each.
    fn loop_watch(&self, plan: &TablePlan, table: &TokenStream) -> Option<TokenStream> {
        let entry = self.recurrence.entry();
        let context = entry.params().filter(|(_, _, role)| matches!(role, Role::Context(_)));
        let (lent, owned): (Vec<_>, Vec<_>) =
            context.partition(|(_, param, _)| as_reference(&param.ty).is_some());
        let [lent, owned] =
            [lent, owned].map(|params| params.into_iter().map(|(at, ..)| outer_binder(entry, at)));
        let result = self.result_type(entry);
        (plan.owner == Owner::Call && !has_impl_trait(&entry.function.result))
            .then(|| code!(__dp::watch_for_loops!(#table => #result, [#(#lent),*], [#(#owned),*]);))
    }

    /// Tells rustc that the table holds the function's own `impl Trait`, whose methods the body may call.
    pub(super) fn own_result_type(&self, is_table_owned: bool) -> Option<TokenStream> {
        let (entry, is_free) = (self.recurrence.entry(), self.recurrence.home == Home::Free);
        let Function { ident, result, is_unsafe, .. } = entry.function;
        let is_wanted =
            entry.needs_its_own_type() || is_free && has_impl_trait(result) && shows_clone(result);
        let (owner, turbofish) = ((!is_free).then(|| code!(Self::)), turbofish(entry));
        let (args, borrow) = (
            (0..entry.roles.len()).map(|at| outer_binder(entry, at)),
            is_table_owned.then(|| code!(&)),
        );
        (is_wanted && !is_unsafe).then(|| code! {
            if false { return __dp::stored_in(#borrow __table, #owner #ident #turbofish(#(#args),*)); }
        })
    }

    /// What a table that serves later calls keeps of its sweep and its markers: variables, and their values.
    pub(super) fn beside_table(
        &self,
        plan: &TablePlan,
    ) -> impl Iterator<Item = (TokenStream, TokenStream)> {
        let archive = Self::archive(plan).map(|archive| (code!(__archive), archive));
        let cells = self.kept_cells(plan).map(|cells| (code!(__cells), cells));
        archive.into_iter().chain(cells).chain(self.marker_state(plan))
    }

    pub(super) fn archive(plan: &TablePlan) -> Option<TokenStream> {
        let Retention::Checkpoints { is_costly, may_narrow } = plan.sweep.as_ref()?.retention
        else {
            return Some(code!(__dp::Archive::whole()));
        };
        let holding = if is_costly { code!(COSTLY) } else { code!(USUAL) };
        let narrowing = may_narrow.then(|| code!(.narrowing()));
        Some(code!(__dp::Archive::blank(__dp::Holding::#holding) #narrowing))
    }

    /// Solves `key` on the `__table` in scope, which is a reference unless a plain call sweeps it.
    /// For a handle, or a kept sweep, it answers the `__query` in scope with an `Option`.
    pub(super) fn solve(&self, plan: &TablePlan, key: &TokenStream) -> TokenStream {
        let (top_down, is_plain) =
            (|| self.closure(plan, Purpose::TopDown), plan.owner == Owner::Call);
        let state = match plan.guidance() {
            _ if !is_plain => code!(__query),
            // Top-down is no fallback to prefer where only the sweep takes the inner loop away.
            Some(_) => code!(&__dp::History::blank()),
            None => code!(&__HISTORY),
        };
        let by_cells = plan.coupling.as_ref().map(|coupling| {
            let (tables, top_down) = (self.coupled_tables(plan, coupling), top_down());
            let solve =
                if is_plain { code!(bottom_up_coupled) } else { code!(bottom_up_kept_coupled) };
            let sweep = self.sweep(&coupling.cells);
            code!(__dp::#solve(#tables, #state, #key, #top_down, #sweep))
        });
        let by_states = plan.sweep.as_ref().map(|_| {
            let (top_down, sweep) = (top_down(), self.sweep(plan));
            if is_plain {
                code!(__dp::bottom_up(__table, #state, #key, #top_down, #sweep))
            } else {
                code!(__dp::bottom_up_kept((__table, __archive), #state, #key, #top_down, #sweep))
            }
        });
        match (by_cells, by_states) {
            (Some(cells), Some(states)) => code!(if __LANES > 0 { #cells } else { #states }),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => self.top_down(plan, key),
        }
    }

    fn top_down(&self, plan: &TablePlan, key: &TokenStream) -> TokenStream {
        let is_queried = matches!(plan.owner, Owner::Handle | Owner::Binding);
        if self.is_joint() {
            let solve = self.joint_solve(plan, key);
            return if is_queried { code!(__query.solving(|| #solve)) } else { solve };
        }
        let (mut body, is_traced) = (self.closure(plan, Purpose::TopDown), plan.is_traced);
        if self.plan.cycles == Cycles::Alone {
            let iterates = self.recurrence.iterates();
            let has_seats = plan.storage != Storage::Hash { may_learn: false };
            let [again, blind] = [iterates, iterates && has_seats].map(|is_run| {
                if is_run {
                    self.closure(plan, Purpose::TopDown)
                } else {
                    code!(|_, _, _| ::std::unreachable!())
                }
            });
            body = code!((#body, #again, #blind));
        }
        match (self.plan.cycles, is_queried) {
            (Cycles::Alone, true) => {
                let rule = self.rule(0, plan);
                code!(__dp::solve_kept_cycles(__table, __query, #key, (#rule, #is_traced), #body))
            }
            (Cycles::Alone, false) => {
                let rule = self.rule(0, plan);
                code!(__dp::solve_cycles(__table, #key, #rule, #body))
            }
            (Cycles::Guarded, true) => {
                code!(__dp::solve_kept_guarded(__table, __query, #key, #body))
            }
            (Cycles::Guarded, false) => code!(__dp::solve_guarded(__table, #key, #body)),
            (_, true) => code!(__dp::solve_kept(__table, __query, #key, #body)),
            _ if plan.owner == Owner::Thread => code!(__dp::solve_rarely(__table, #key, #body)),
            _ => code!(__dp::solve(__table, #key, #body)),
        }
    }

    /// The last two arguments of a solve that sweeps: the body for detours, and the schedule.
    fn sweep(&self, plan: &TablePlan) -> Option<TokenStream> {
        let sweep = plan.sweep.as_ref()?;
        let (detour, schedule) = (self.closure(plan, Purpose::Detour), self.schedule(plan, sweep));
        let may_decline = matches!(sweep.schedule, Schedule::Cross { .. } | Schedule::NestedLoops);
        Some(if may_decline && sweep.retention == Retention::Everything && plan.lanes.is_none() {
            code!(#detour, |__sweep| { __sweep.#schedule; __sweep.in_place(); })
        } else {
            code!(#detour, |__sweep| __sweep.#schedule)
        })
    }

    /// The method of the runtime's `Sweep`, with its arguments.
    fn schedule(&self, plan: &TablePlan, sweep: &Sweep) -> TokenStream {
        let (body, is_direct) = (self.closure(plan, Purpose::Swept), sweep.is_direct);
        match (&sweep.schedule, sweep.is_threaded) {
            (Schedule::InPlace, _) => code!(in_place()),
            (&Schedule::Guided(guidance), is_threaded) => {
                self.guided_schedule(plan, (guidance, is_threaded), &body)
            }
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
            (&Schedule::ScalarLayers { back, reads_own_layer }, _) => {
                let back = Literal::usize_unsuffixed(back);
                code!(scalar_layers::<#back, #reads_own_layer>(#body))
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
                code!(__axes.#axis)
            });
            let range = code!(__ranges.#axis);
            slices.push(
                hint.slice
                    .as_ref()
                    .map_or(range.clone(), |slice| self.indices(slice, &name, &range)),
            );
        }
        let (capture, preloads) = (self.capture(), self.front_preloads(&stencil.preloads));
        let is_far = !stencil.preloads.is_empty();
        let axes = stencil
            .hints
            .iter()
            .any(|hint| !hint.repeats_range)
            .then(|| code!(let __axes = __front.axes();));
        let fill = if stencil.is_in_planes { code!(fill_planes) } else { code!(fill) };
        code!(#[inline(always)] #capture |__front| {
            let __offsets = [#(#offsets),*];
            let __margins = __dp::Margins { x_back: #x_back, y_back: #y_back, y_ahead: #y_ahead };
            #axes
            let __hints = __dp::inlined(#[inline(always)] || {
                #preloads
                let __ranges = (#(#ranges),*);
                __dp::Hints::<_, #is_far> { ranges: __ranges, slices: (#(#slices),*) }
            });
            __front.#fill(__offsets, __margins, __hints, #body);
        })
    }
}
