//! Two keys, and calls at constant offsets: sweeps the plane front by front, and holds a few more.
//!
//! With `x` and `y` the ranks of the two keys, row `t` holds the cells where `x = t`, and anti-diagonal `t` those where
//! `x + y = t`. In both, a cell's position is its `y`. An expansion's closure is given one [`Front`] after another.

pub(crate) mod front;
pub(crate) mod neighbours;
mod rectangle;
mod rows;
mod short_rows;
pub(crate) mod split;
pub(in crate::sweep) mod wavefront;

use self::front::{Front, by_vectors, in_order};
use super::plan::{RowPlan, WavefrontPlan};
use crate::shape::planar::Planar;
use crate::sweep::stint::{Outcome, Sweep};

impl<P: Planar, V: Clone> Sweep<'_, P, V> {
    pub fn rows<const BACK: usize, const OWN: bool>(
        &mut self,
        plan: RowPlan<BACK, OWN>,
        fill: impl Fn(Front<'_, P, V, BACK>),
    ) -> Outcome {
        if const { !P::RAGGED } && self.has_short_rows() {
            let (worker, mut outcome) = (self.worker, Outcome::Failed);
            worker.until_poisoned(|| outcome = self.by_rectangles((BACK, plan.reads_ahead), &fill));
            if outcome == Outcome::Done {
                return outcome;
            }
            self.part_into_rows::<BACK>();
        }
        if OWN {
            self.row_by_row(&in_order(&fill))
        } else {
            self.row_by_row(&by_vectors::<P, V, BACK, false>(&fill))
        }
    }

    /// Calls stay in their row, and none goes ahead along either key. It takes rows if anti-diagonals would not pay.
    #[inline]
    pub fn wavefront<const DEPTH: usize>(
        &mut self,
        plan: WavefrontPlan<V, DEPTH>,
        fill: impl Fn(Front<'_, P, V, DEPTH>),
    ) -> Outcome {
        if self.cursor.wavefront.is_some() {
            return self.strip_by_strip(plan.columns_back, &by_vectors::<P, V, DEPTH, true>(&fill));
        } else if self.may_take_wavefront() && self.lay_out_strips(&plan, None) {
            return Outcome::Done;
        } else if const { P::RAGGED } {
            return self.row_by_row(&in_order(&fill));
        }
        self.by_rectangles((plan.rows_back, false), &fill)
    }
}
