//! The wiring of coupled tables: a sweep of cells, beside the function's own table.

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;
use syn::Type;

use super::keys::{local, packed};
use super::writer::{Purpose, Writer};
use crate::plan::decisions::{Coupling, LaneCount, Lanes, Owner, TablePlan, Turns};

impl Writer<'_> {
    /// Declares `__LANES`, the number of lanes, if the table has any.
    pub(super) fn lane_count(&self, plan: &TablePlan) -> Option<TokenStream> {
        let coupling = plan.coupling.as_ref()?;
        if let LaneCount::Members(count) = coupling.count {
            let count = Literal::usize_unsuffixed(count);
            return Some(code!(const __LANES: usize = #count;));
        }
        let types = self.lane_types(&coupling.cells);
        let values = code!(__dp::Counted::<(#(#types,)*)>::VALUES);
        let count = if plan.sweep.is_some() { code!(__dp::lanes_for(#values)) } else { values };
        Some(code! {
            use __dp::Uncounted as _;
            const __LANES: usize = #count;
        })
    }

    fn lane_types<'a>(&'a self, cells: &'a TablePlan) -> impl Iterator<Item = &'a Type> {
        let keys = &self.recurrence.entry().keys;
        cells.lane_keys().iter().map(|of| &keys[of.key].param.ty)
    }

    /// The table of cells, as an expression.
    pub(super) fn cells_table(&self, coupling: &Coupling) -> TokenStream {
        let (entry, cells) = (self.recurrence.entry(), &coupling.cells);
        let (site, shape, table) =
            (self.site(entry, cells), self.shape_statement(entry, cells), self.table(entry, cells));
        code!({ let __site = #site; #shape #table })
    }

    /// What a kept table has beside it for the cells.
    pub(super) fn kept_cells(&self, plan: &TablePlan) -> Option<TokenStream> {
        let coupling = plan.coupling.as_ref()?;
        let (table, archive) = (self.cells_table(coupling), Self::archive(&coupling.cells));
        Some(code!((#table, #archive)))
    }

    /// The first argument of the runtime's coupled solves.
    pub(super) fn coupled_tables(&self, plan: &TablePlan, coupling: &Coupling) -> TokenStream {
        let (entry, cells) = (self.recurrence.entry(), &coupling.cells);
        let variable = |key: &_| local(key).into_token_stream();
        let state = self.with_member(entry, packed(entry, &plan.loops, variable), &code!(__member));
        let split = self.state_key(entry, cells, variable, &code!(__member));
        let tables = if plan.owner == Owner::Call {
            let cells = self.cells_table(coupling);
            code!(&mut __table, &mut #cells)
        } else {
            code!(__table, __cells)
        };
        let lanes = self.lanes(cells);
        code!((#tables, __dp::coupling(#lanes, |#state| #split, |#split| #state)))
    }

    /// The shape of a cell's lanes.
    fn lanes(&self, cells: &TablePlan) -> TokenStream {
        let axes = self.lane_types(cells).map(|ty| code!(__dp::Counted::<#ty>::lane_axis()));
        axes.reduce(|outer, inner| code!((#outer, #inner))).unwrap_or_else(|| self.member_axis())
    }

    /// The statements of a cell's body, from those of a lane's.
    pub(super) fn each_lane(
        &self,
        cells: &TablePlan,
        lanes: &Lanes,
        purpose: Purpose,
    ) -> TokenStream {
        let (shape, capture, result) =
            (self.lanes(cells), self.capture(), self.result_type(self.recurrence.entry()));
        let copy = || {
            let statements = self.entry_statements(cells, purpose);
            code!(#[inline(always)] #capture |__recur, __key| -> #result { #statements })
        };
        let (first, mut order) = (copy(), code!(__turn));
        let body = match &lanes.turns {
            Turns::InOrder(members) => {
                if !members.is_empty() {
                    let members = members.iter().copied().map(Literal::usize_unsuffixed);
                    order = code!([#(#members),*][__turn]);
                }
                code!(__cell.around((), #first))
            }
            &Turns::OnDemand { levels } => {
                let outer = (1..if purpose.is_hot() { levels } else { 1 }).map(|_| copy());
                outer.fold(
                    code!(__cell.innermost(#first)),
                    |inner, outer| code!(__cell.around(#inner, #outer)),
                )
            }
        };
        // The body for keys on demand is itself copied for every call.
        let most =
            Literal::usize_unsuffixed(if purpose.is_hot() { lanes.most_unrolled } else { 0 });
        code! {
            let __cell = __dp::Lanes::of_cell(__recur, __key, #shape);
            __cell.all_lanes::<#most>(#[inline(always)] |__turn| #order, &#body)
        }
    }
}
