//! The expressions that make a bundle's table, and what lies beside it.

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;
use syn::Type;

use super::keys::part_name;
use super::{Printer, has_frontier, is_in_place, laid_out, paged};
use crate::analysis::recurrence::Member;
use crate::code::keys::{argument, packed};
use crate::input::types::{bare_type, has_impl_trait, is_discrete, is_integer, is_named};
use crate::plan::decisions::{
    Cycles, Fronts, Guidance, Loop, Narrowing, Owner, Retention, RowReach, Schedule, Storage,
    Sweep, TablePlan,
};
use crate::tokens::bare;

/// A table of up to so many MiB is kept whole; more, if its cells are dear to repeat.
const WHOLE_MEBIBYTES: [usize; 2] = [4, 64];

impl Printer<'_> {
    /// Statements, and then three values: the table, its sweep or `()`, and what each marker keeps.
    pub(super) fn tables(
        self,
        member: &Member<'_>,
        plan: &TablePlan,
    ) -> (TokenStream, [TokenStream; 2], Vec<TokenStream>) {
        let markers = self.marker_state(member, plan).into_iter().map(|(_, value)| value).collect();
        let (cells, none) = (laid_out(plan), &Narrowing::default());
        if paged(plan).is_none() && !is_in_place(plan) {
            return (TokenStream::new(), [self.table(member, plan, None), code!(())], markers);
        }
        let (shortest, written) =
            (self.shortest_interval(cells), self.shape(member, (cells, None), &cells.loops));
        let is_narrowed = cells.narrowing != *none
            || ends_at_root(cells)
            || cells.row_reach.is_some() && !has_frontier(plan);
        let narrowed = is_narrowed.then(|| self.swept_shape(member, cells));
        let sweep = match (paged(plan), narrowed) {
            (Some(sweep), narrowed) => {
                self.sweep(cells, sweep, &narrowed.unwrap_or(code!(__shape.clone())))
            }
            (None, Some(narrowed)) => {
                let narrowed = self.with_lanes(member, plan, narrowed);
                code!((#narrowed,))
            }
            (None, None) => {
                return (TokenStream::new(), [self.table(member, plan, None), code!(())], markers);
            }
        };
        (
            code!(#shortest let __shape = #written;),
            [self.table(member, plan, Some(code!(__shape.clone()))), sweep],
            markers,
        )
    }

    /// The top-down table, with the `shape` of its cells if that is made already.
    pub(in crate::code) fn table(
        self,
        member: &Member<'_>,
        plan: &TablePlan,
        shape: Option<TokenStream>,
    ) -> TokenStream {
        let (name, result, cells) =
            (member.function.name(), self.result_type(member), laid_out(plan));
        let shape = if cells.has_ranges() {
            let shape = shape.unwrap_or_else(|| self.shape(member, (cells, None), &cells.loops));
            self.with_lanes(member, plan, shape)
        } else {
            let key = self.state_type(member, plan);
            code!(__dp::no_ranges::<#key>())
        };
        let show = self.show(member, plan);
        let table = code!(__dp::table::<_, #result>(#name, #shape, #show));
        let table = match Self::max_stack(member) {
            Some(bytes) => code!(__dp::Table { max_stack: #bytes, ..#table }),
            None => table,
        };
        match self.point(member, plan) {
            Some(point) => code!(__dp::learned(#table, #point)),
            None => table,
        }
    }

    /// `None` for the usual one.
    pub(super) fn max_stack(member: &Member<'_>) -> Option<TokenStream> {
        let options = &member.function.options;
        let given = options.max_stack.as_ref().map(ToTokens::to_token_stream);
        given.or(options.cycles.as_ref().map(|_| code!(__dp::MAX_STACK.saturating_mul(3))))
    }

    /// The closure that gives a key's coordinates, if its table learns ranges. That of a group, a handle or a cycle does not.
    fn point(self, member: &Member<'_>, plan: &TablePlan) -> Option<TokenStream> {
        fn coordinates(ty: &Type, value: &TokenStream) -> Option<Vec<TokenStream>> {
            let Type::Tuple(tuple) = bare_type(ty) else {
                let fits =
                    is_discrete(ty) && !is_named(ty, &["i128", "u128"]) || is_named(ty, &["bool"]);
                return fits.then(|| vec![code!(#value as i64)]);
            };
            let fields = tuple.elems.iter().enumerate().map(|(at, ty)| {
                let at = Literal::usize_unsuffixed(at);
                coordinates(ty, &code!(#value.#at))
            });
            Some(fields.collect::<Option<Vec<_>>>()?.concat())
        }
        let is_alone = self.recurrence.members.len() == 1
            && !self.is_linked(0)
            && self.plan.cycles == Cycles::Fail;
        let learns = plan.storage == Storage::Hash { may_learn: true };
        (learns && is_alone && !plan.is_shown && !has_impl_trait(&member.function.result))
            .then_some(())?;
        let parts = member
            .keys
            .iter()
            .map(|key| coordinates(&key.param.ty, &part_name(key).into_token_stream()));
        let parts =
            Some(parts.collect::<Option<Vec<_>>>()?.concat()).filter(|parts| !parts.is_empty())?;
        let pattern = Self::parts(member, plan, part_name);
        Some(code!(|&#pattern| [#(#parts),*]))
    }

    fn with_lanes(self, member: &Member<'_>, plan: &TablePlan, shape: TokenStream) -> TokenStream {
        match self.lane_count(member, plan) {
            Some(lanes) => code!(__dp::grid(#shape, __dp::line::<usize, false>(0, #lanes, false))),
            None => shape,
        }
    }

    /// How many states have one cell, if several do.
    pub(super) fn lane_count(self, member: &Member<'_>, plan: &TablePlan) -> Option<TokenStream> {
        if self.recurrence.shares_table(member) {
            return Some(
                Literal::usize_unsuffixed(self.recurrence.in_table.len()).into_token_stream(),
            );
        }
        self.lanes_type(member, plan).map(|ty| {
            let ty = self.finite(&ty);
            code!(#ty::__COUNT)
        })
    }

    /// For the body of a state whose key is in `__key`.
    pub(in crate::code) fn range_check(
        self,
        member: &Member<'_>,
        plan: &TablePlan,
        table: &TokenStream,
    ) -> Option<TokenStream> {
        let cells = laid_out(plan);
        let names = cells.loops.iter().map(|of| {
            let key = &member.keys[of.key];
            let (name, is_closed) =
                (key.param.label(), key.range.as_ref().is_some_and(|range| range.closed));
            code!((#name, #is_closed))
        });
        let names = names.chain(self.lane_count(member, plan).map(|_| code!(("lane", false))));
        matches!(cells.storage, Storage::Array { is_strict: true, .. })
            .then(|| code!(__dp::check_ranges(#table, &__key, &[#(#names),*]);))
    }

    /// Of the first of `plan`'s loops: as written, or as it is swept.
    fn shape(
        self,
        member: &Member<'_>,
        (plan, swept): (&TablePlan, Option<&Narrowing>),
        loops: &[Loop],
    ) -> TokenStream {
        let none = Narrowing::default();
        let narrowing = swept.unwrap_or(&none);
        let (&last, outer) = loops.split_last().expect("a range makes its parameter a key");
        // A range is evaluated once, unless it depends on other keys.
        let line = if swept.is_some() && member.keys[last.key].over.is_empty() {
            let outers = (loops.len()..plan.loops.len()).map(|_| code!(.outer));
            let inner = (!outer.is_empty()).then(|| code!(.inner));
            code!(__shape #(#outers)* #inner)
        } else {
            self.line(member, last)
        };
        let (key, mut line) =
            (&member.keys[last.key], self.narrowed(line, (plan, narrowing), last.key));
        // With `monotone!`, the user vouches for nothing past the root.
        let reach = plan
            .row_reach
            .filter(|&reach| reach != RowReach::BothWays && swept.is_some() && !has_frontier(plan));
        if let Some(reach) = reach.filter(|_| loops.len() == plan.loops.len()) {
            let (root, keeps_greater) =
                (argument(key), last.descends() == (reach == RowReach::Back));
            line = code!(#line.cut_at(#root, #keeps_greater));
        }
        if swept.is_some() && ends_at_root(plan) && key.range.is_some() {
            let (root, keeps_greater) = (argument(key), last.descends());
            line = code!(#line.cut_at(#root, #keeps_greater));
        }
        if outer.is_empty() {
            return line;
        }
        let around = self.shape(member, (plan, swept), outer);
        let other_end = narrowing.outer_end(loops, last.key).map(|other| &member.keys[other]);
        let Some(range) =
            key.range.as_ref().filter(|_| !key.over.is_empty() || other_end.is_some())
        else {
            return code!(__dp::grid(#around, #line));
        };
        let variable = |key: &_| part_name(key).into_token_stream();
        let named = outer.iter().map(|of| &member.keys[of.key]).filter_map(|earlier| {
            let (name, value) = (
                earlier.param.among(&range.over)?,
                self.restored(member, earlier, &variable(earlier)),
            );
            Some(code!(let #name = #value;))
        });
        let (pattern, other_end) = (packed(member, outer, variable), other_end.map(variable));
        let other_end = other_end.map(|end| code!(let __other_end = #end;));
        code!(__dp::ragged(#around, |#pattern| { #other_end #(#named)* #line }))
    }

    fn line(self, member: &Member<'_>, of: Loop) -> TokenStream {
        let (key, descends) = (&member.keys[of.key], of.descends());
        let ty = self.local_type(member, &key.param.ty);
        let Some(range) = &key.range else {
            let ty = self.finite(&ty.into_token_stream());
            return code!(__dp::line::<usize, #descends>(0, #ty::__COUNT, false));
        };
        let ty = if is_integer(&ty) { code!(#ty) } else { code!(__dp::MayBeChar<#ty>) };
        let ([start, end], closed) = ([&range.start, &range.end].map(bare), range.closed);
        code!(__dp::line::<#ty, #descends>(#start, #end, #closed))
    }

    /// How many layers back the calls go; `None` if every cell is held.
    fn layers_back(self, plan: &TablePlan, sweep: &Sweep) -> Option<usize> {
        let back = match sweep.schedule {
            Schedule::Window { back }
            | Schedule::Layers { back, .. }
            | Schedule::ScalarLayers { back, .. }
            | Schedule::Guided(Guidance::Halving { back }) => back,
            Schedule::Stencil(ref stencil) => usize::try_from(stencil.depth).ok()?,
            _ => return None,
        };
        // A page may then begin in the middle of a layer.
        Some(back + usize::from(self.is_ragged(plan) && !has_diagonals(sweep)))
    }

    pub(super) fn is_ragged(self, plan: &TablePlan) -> bool {
        plan.narrowing.interval.is_some()
            || self.recurrence.entry().keys.iter().any(|key| !key.over.is_empty())
    }

    pub(super) fn swept_shape(self, member: &Member<'_>, plan: &TablePlan) -> TokenStream {
        self.shape(member, (plan, Some(&plan.narrowing)), &plan.loops)
    }

    pub(super) fn cell_type(self, plan: &TablePlan) -> TokenStream {
        let entry = self.recurrence.entry();
        let result = self.result_type(entry);
        self.lane_count(entry, plan).map_or(code!(#result), |lanes| code!([#result; #lanes]))
    }

    pub(super) fn sweep(self, plan: &TablePlan, sweep: &Sweep, shape: &TokenStream) -> TokenStream {
        let (entry, cell) = (self.recurrence.entry(), self.cell_type(plan));
        let back = self
            .layers_back(plan, sweep)
            .map_or(code!(usize::MAX), |back| Literal::usize_unsuffixed(back).into_token_stream());
        let (own_shape, has_cones) =
            (if has_frontier(plan) { &code!(__shape) } else { shape }, has_diagonals(sweep));
        let mut made = if has_cones {
            code!(#own_shape.diagonal_sweep::<#cell>(#back))
        } else {
            code!(__dp::sweep::<_, #cell>(#own_shape, #back))
        };
        match sweep.retention {
            Retention::Checkpoints { is_costly, .. } => {
                let mebibytes = Literal::usize_unsuffixed(WHOLE_MEBIBYTES[usize::from(is_costly)]);
                made = code!(#made.with_checkpoints::<#has_cones>(#mebibytes << 20));
            }
            Retention::Everything if self.layers_back(plan, sweep).is_some() => {
                made = code!(__dp::Sweep { block: 1, ..#made });
            }
            _ => {}
        }
        if let Some(reach) = plan.row_reach.filter(|_| has_frontier(plan)) {
            let (count, back, ahead) =
                (self.guide_count(), reach != RowReach::Ahead, reach != RowReach::Back);
            made = code!(__dp::guided::<_, _, #count>(#shape, [#back, #ahead], |__shape| #made));
        }
        if self.is_surveyed_by_lanes(plan) {
            let lanes = self.lane_count(entry, plan);
            made = code!(__dp::Coupled(#made, #lanes));
        }
        made
    }

    pub(super) fn is_surveyed_by_lanes(self, plan: &TablePlan) -> bool {
        self.is_surveyed(plan) && laid_out(plan).lanes.is_some() && paged(plan).is_some()
    }

    pub(super) fn is_surveyed(self, plan: &TablePlan) -> bool {
        self.bundle.has_surveys && matches!(plan.owner, Owner::Handle | Owner::Binding)
    }
}

pub(super) fn has_diagonals(sweep: &Sweep) -> bool {
    matches!(&sweep.schedule, Schedule::Stencil(stencil) if stencil.fronts == Fronts::Diagonals)
}

/// Whether a sweep leaves out the rows and the columns past its one question, as no call goes there.
pub(super) fn ends_at_root(plan: &TablePlan) -> bool {
    plan.owner == Owner::Call && plan.sweep.as_ref().is_some_and(has_diagonals)
}
