//! The call of the schedule that a plan names.

use std::fmt::Display;

use proc_macro2::{Literal, TokenStream};

use super::writer::{Purpose, Writer};
use crate::plan::decisions::{
    Fronts, Guidance, Margins, Offset, Retention, Schedule, Stencil, Sweep, TablePlan,
};

impl Writer<'_> {
    /// The last two arguments of a solve that sweeps: the body for keys on demand, and the schedule.
    pub(super) fn sweep(&self, plan: &TablePlan) -> Option<TokenStream> {
        let sweep = plan.sweep.as_ref()?;
        let (on_demand, schedule) =
            (self.closure(plan, Purpose::OnDemand), self.schedule(plan, sweep));
        let may_decline = matches!(sweep.schedule, Schedule::Cross { .. } | Schedule::NestedLoops);
        let otherwise =
            (may_decline && sweep.retention == Retention::Everything && plan.lanes.is_none())
                .then(|| code!(.if_declined(|| __sweep.in_place())));
        Some(code!(#on_demand, |__sweep, __copies| __sweep.#schedule #otherwise))
    }

    /// The method of the runtime's `Sweep`, with its arguments.
    fn schedule(&self, plan: &TablePlan, sweep: &Sweep) -> TokenStream {
        let (body, is_threaded) = (self.closure(plan, Purpose::Swept), sweep.is_threaded);
        let layers = |back, reads_own_layer, may_stray, has_one_shift| {
            let (back, [own, closures, strays, shift]) = (
                count(back),
                [reads_own_layer, !sweep.is_direct, may_stray, has_one_shift].map(flag),
            );
            code!(__dp::LayerPlan { layers_back: #back, reads_own_layer: #own, calls_in_closures: #closures, may_leave_ranges: #strays, has_one_shift: #shift })
        };
        match sweep.schedule {
            Schedule::InPlace => code!(in_place()),
            Schedule::Guided(guidance) => self.guided(plan, (guidance, is_threaded), &body),
            Schedule::Cross { reads_own_cell } => {
                let own = flag(reads_own_cell);
                code!(cross(__dp::CrossPlan { reads_own_point: #own }, #body))
            }
            Schedule::NestedLoops if is_threaded => {
                code!(nested_loops_in_parallel(__copies, #body))
            }
            Schedule::NestedLoops if self.recurrence.has_value_filter() => {
                code!(padded_nested_loops(#body))
            }
            Schedule::NestedLoops => code!(nested_loops(#body)),
            Schedule::Window { back } => {
                let back = count(back);
                code!(window(__dp::WindowPlan { cells_back: #back }, #body))
            }
            Schedule::Layers { back, reads_own_layer, may_stray, has_one_shift, .. } => {
                let method = if is_threaded { code!(layers_in_parallel) } else { code!(layers) };
                let layers = layers(back, reads_own_layer, may_stray, has_one_shift);
                code!(#method(#layers, __copies, #body))
            }
            Schedule::ScalarLayers { back, reads_own_layer } => {
                let layers = layers(back, reads_own_layer, false, false);
                code!(scalar_layers(#layers, __copies, #body))
            }
            Schedule::Stencil(ref stencil) => self.stencil(plan, (stencil, is_threaded), &body),
        }
    }

    fn guided(
        &self,
        plan: &TablePlan,
        (guidance, is_threaded): (Guidance, bool),
        body: &TokenStream,
    ) -> TokenStream {
        let markers = count(self.guide_count());
        let winners = if self.keeps_winners(plan) {
            code!(::std::option::Option::Some(__winners))
        } else {
            code!(::std::option::Option::None)
        };
        let holding_all = |descends| {
            let descends = flag(descends);
            code!(__dp::MonotonePlan { descends: #descends, markers: #markers, winners: #winners })
        };
        match guidance {
            Guidance::Halving { back } => {
                let method =
                    if is_threaded { code!(by_halving_in_parallel) } else { code!(by_halving) };
                let back = count(back);
                code!(#method(__dp::HalvingPlan { layers_back: #back, markers: #markers }, __copies, #body))
            }
            Guidance::Trials { descends } => {
                let later = self.recurrence.later_monotone().map(|_| code!(with_second_marker().));
                let plan = holding_all(descends);
                code!(#later by_trials(#plan, #body))
            }
            Guidance::Knuth => {
                let plan = holding_all(plan.loops.last().is_some_and(|of| of.descends()));
                code!(within_knuths_bounds(#plan, #body))
            }
        }
    }

    fn stencil(
        &self,
        plan: &TablePlan,
        (stencil, is_threaded): (&Stencil, bool),
        body: &TokenStream,
    ) -> TokenStream {
        let Margins { x_back, y_back, y_ahead } = stencil.margins;
        let (own, ahead) = (flag(stencil.fronts == Fronts::RowsInOrder), y_ahead > 0);
        let (depth, [x_back, y_back]) =
            (count(stencil.depth), [x_back, y_back].map(Literal::i64_unsuffixed));
        let (rows, fill) = (
            code!(__dp::RowPlan { rows_back: #depth, reads_own_row: #own, reads_ahead: #ahead }),
            self.front(plan, stencil, body),
        );
        let split = if stencil.is_split {
            code!(__dp::split_fields())
        } else {
            code!(::std::option::Option::None)
        };
        let fronts = code!(__dp::WavefrontPlan { fronts_back: #depth, rows_back: #x_back, columns_back: #y_back, split: #split });
        match stencil.fronts {
            Fronts::Rows | Fronts::RowsInOrder => code!(rows(#rows, #fill)),
            Fronts::Diagonals if is_threaded => {
                code!(wavefront_in_parallel(#fronts, __copies, #fill))
            }
            Fronts::Diagonals => code!(wavefront(#fronts, #fill)),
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
        let is_far = flag(!stencil.preloads.is_empty());
        let axes = stencil
            .hints
            .iter()
            .any(|hint| !hint.repeats_range)
            .then(|| code!(let __axes = __front.axes();));
        let fill = if stencil.is_split { code!(fill_split) } else { code!(fill) };
        code!(#[inline(always)] #capture |__front| {
            let __offsets = [#(#offsets),*];
            let __margins = __dp::Margins { x_back: #x_back, y_back: #y_back, y_ahead: #y_ahead };
            #axes
            let __hints = __dp::inlined(#[inline(always)] || {
                #preloads
                let __ranges = (#(#ranges),*);
                __dp::Hints { ranges: __ranges, slices: (#(#slices),*), through_pointers: #is_far }
            });
            __front.#fill(__offsets, __margins, __hints, #body);
        })
    }
}

fn count(count: impl Display) -> TokenStream {
    let count: Literal = count.to_string().parse().expect("a number");
    code!(__dp::Count::<#count>)
}

fn flag(is_set: bool) -> TokenStream {
    if is_set { code!(__dp::YES) } else { code!(__dp::NO) }
}
