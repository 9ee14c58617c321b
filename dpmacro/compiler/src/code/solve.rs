//! The outermost call: top-down, or the sweep that a plan names.

use proc_macro2::{Literal, TokenStream};

use super::bundle::Printer;
use super::keys::{argument, outer_binder, packed, stored};
use super::writer::{Purpose, Writer, turbofish};
use crate::analysis::recurrence::Role;
use crate::input::Home;
use crate::input::function::Function;
use crate::input::types::{as_reference, has_impl_trait, shows_clone};
use crate::plan::decisions::{Cycles, Owner, Retention, Storage, TablePlan};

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
        let (key, lanes) =
            (self.with_member(self.recurrence.entry(), key, &code!(0)), self.lane_count(plan));
        let is_swept = plan.sweep.is_some() || plan.coupling.is_some();
        if is_swept && plan.owner == Owner::Thread {
            let (names, parts): (Vec<_>, Vec<_>) = self.beside_table(plan).unzip();
            let solve = self.solve(plan, &code!(__key));
            let kept = self.kept(entry, &code!(#shape (#table, (#(#parts,)*))));
            return code! {
                #lanes
                let __site = #site;
                let (__table, (#(#names,)*)) = &*#kept;
                #tables
                __dp::find_or(__table, #key, |__query| #solve)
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
            _ if is_swept => code!(#markers #shape let mut __table = #table;),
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
        let Retention::Checkpoints { back, is_costly, may_narrow } = plan.sweep.as_ref()?.retention
        else {
            return Some(code!(__dp::Archive::whole()));
        };
        let back = Literal::usize_unsuffixed(back);
        Some(
            code!(__dp::Archive::with(__dp::Checkpoints { layers_back: #back, is_costly: #is_costly, may_narrow: #may_narrow })),
        )
    }

    /// Solves `key` on the `__table` in scope, which is a reference unless a plain call sweeps it.
    /// For a handle, or a kept sweep, it answers the `__query` in scope, which has the key, with an `Option`.
    pub(super) fn solve(&self, plan: &TablePlan, key: &TokenStream) -> TokenStream {
        let (top_down, is_plain) =
            (|| self.closure(plan, Purpose::TopDown), plan.owner == Owner::Call);
        let question = if is_plain { code!(&#key) } else { code!(__query) };
        let by_cells = plan.coupling.as_ref().map(|coupling| {
            let (tables, top_down) = (self.coupled_tables(plan, coupling), top_down());
            let solve =
                if is_plain { code!(bottom_up_coupled) } else { code!(bottom_up_kept_coupled) };
            let sweep = self.sweep(&coupling.cells);
            code!(__dp::#solve(#tables, #question, #top_down, #sweep))
        });
        let by_states = plan.sweep.as_ref().map(|_| {
            let (top_down, sweep) = (top_down(), self.sweep(plan));
            if is_plain {
                code!(__dp::bottom_up(&mut __table, #question, #top_down, #sweep))
            } else {
                code!(__dp::bottom_up_kept((__table, __archive), #question, #top_down, #sweep))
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
            return if is_queried { code!(__query.solving(|#key| #solve)) } else { solve };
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
                code!(__dp::solve_kept_cycles(__table, __query, (#rule, #is_traced), #body))
            }
            (Cycles::Alone, false) => {
                let rule = self.rule(0, plan);
                code!(__dp::solve_cycles(__table, #key, #rule, #body))
            }
            (Cycles::Guarded, true) => {
                code!(__dp::solve_kept_guarded(__table, __query, #body))
            }
            (Cycles::Guarded, false) => code!(__dp::solve_guarded(__table, #key, #body)),
            (_, true) => code!(__dp::solve_kept(__table, __query, #body)),
            _ if plan.owner == Owner::Thread => code!(__dp::solve_rarely(__table, #key, #body)),
            _ => code!(__dp::solve(__table, #key, #body)),
        }
    }
}
