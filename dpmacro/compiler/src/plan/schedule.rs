//! The best schedule for an order of loops.

use super::decisions::{
    Direction, Fronts, Guidance, Loop, Narrowing, Owner, Retention, Schedule, Stencil, Sweep,
};
use super::order::Order;
use super::reach::{Move, Reach};
use super::{preloads, stencil};
use crate::analysis::recurrence::Recurrence;
use crate::input::types::{UNSIGNED, is_named};
use crate::limits::MOST_OFFSETS;
use crate::walk::findings::MarkerKind;

/// Beyond these, the held cells cost more to turn than to keep.
const LONGEST_WINDOW: usize = 1024;
pub(super) const MOST_LAYERS: usize = 64;

pub(super) struct Request<'a> {
    pub(super) recurrence: &'a Recurrence<'a>,
    pub(super) calls: &'a [Move<'a>],
    pub(super) order: &'a Order<'a>,
    pub(super) narrowing: &'a Narrowing,
    pub(super) guidance: Option<Guidance>,
    pub(super) owner: Owner,
    pub(super) may_checkpoint: bool,
    pub(super) wants_threads: bool,
    pub(super) is_direct: bool,
}

impl Request<'_> {
    /// A wavefront finds for itself which cells tracing needs.
    fn checkpoints(&self, back: usize, is_wavefront: bool) -> Retention {
        let is_one_of_many =
            |call: &Move<'_>| call.scans.contains(&true) || call.reaches.contains(&None);
        let goes_back = |of: &Loop, call: &Move<'_>| {
            call.reaches[of.key]
                .is_some_and(|reach| if of.descends() { reach.least >= 0 } else { reach.most <= 0 })
        };
        let second = self.order.loops.get(1).filter(|_| !is_wavefront);
        Retention::Checkpoints {
            back,
            is_costly: self.recurrence.entry().function.options.steps.is_some()
                && self.calls.iter().any(is_one_of_many),
            may_narrow: second.is_some_and(|of| self.calls.iter().all(|call| goes_back(of, call))),
        }
    }

    /// Whether the range of a loop depends on another.
    fn is_ragged(&self, of: Loop) -> bool {
        !self.recurrence.entry().keys[of.key].over.is_empty()
            || self.narrowing.outer_end(&self.order.loops, of.key).is_some()
    }

    fn has_range_query(&self) -> bool {
        self.recurrence.markers_of(MarkerKind::RangeQuery).next().is_some()
    }

    fn has_costly_base(&self) -> bool {
        self.recurrence.tabled().any(|member| member.found.has_costly_base)
    }
}

struct Picker<'a> {
    request: &'a Request<'a>,
    is_threaded: bool,
    obstacles: Vec<String>,
}

pub(super) fn pick(request: &Request<'_>) -> Sweep {
    let mut picker = Picker { request, is_threaded: request.wants_threads, obstacles: Vec::new() };
    let schedule = if let Some(guidance) = request.guidance {
        if !matches!(guidance, Guidance::Halving { .. }) {
            picker.give_up_threads();
        }
        Schedule::Guided(guidance)
    } else if let Some(call) = request.order.unserved {
        picker
            .obstacles
            .push(format!("no order of the keys is known to serve `{call}` with the other calls"));
        picker.give_up_threads();
        Schedule::InPlace
    } else {
        picker.stencil().unwrap_or_else(|| picker.by_outermost_key())
    };
    let Picker { is_threaded, obstacles, .. } = picker;
    let Request { owner, is_direct, .. } = *request;
    let retention = match schedule {
        _ if owner == Owner::Call => Retention::Answer,
        _ if !request.may_checkpoint => Retention::Everything,
        Schedule::Window { back }
        | Schedule::Layers { back, .. }
        | Schedule::ScalarLayers { back, .. }
        | Schedule::Guided(Guidance::Halving { back }) => request.checkpoints(back, false),
        Schedule::Stencil(Stencil { depth, fronts, .. }) => {
            request.checkpoints(usize::try_from(depth).unwrap_or(1), fronts == Fronts::Diagonals)
        }
        _ => Retention::Everything,
    };
    let keeps_bases = request.has_costly_base() && schedule != Schedule::InPlace;
    Sweep { schedule, retention, is_threaded, is_direct, keeps_bases, obstacles }
}

impl Picker<'_> {
    fn give_up_threads(&mut self) {
        self.give_up_threads_as("no cells are known to be independent");
    }

    fn give_up_threads_as(&mut self, reason: &str) {
        if std::mem::take(&mut self.is_threaded) {
            self.obstacles.push(format!("{reason}, so it runs on one thread"));
        }
    }

    fn stencil(&mut self) -> Option<Schedule> {
        let Request { recurrence, calls, order, owner, may_checkpoint, .. } = *self.request;
        let mut found = stencil::of(recurrence, calls, &order.loops)?;
        if found.offsets.len() > MOST_OFFSETS {
            self.obstacles.push(format!("the calls have more than {MOST_OFFSETS} offsets"));
            return None;
        }
        if found.fronts == Fronts::Rows {
            let is_shifted = found.offsets.iter().any(|offset| offset.y != 0);
            return (is_shifted && !self.is_threaded).then_some(Schedule::Stencil(found));
        }
        if self.request.is_ragged(order.loops[1]) {
            self.give_up_threads_as("the table is not a rectangle");
        }
        let goes_ahead = |call: &&Move<'_>| {
            stencil::offset(call, &order.loops).is_some_and(|offset| offset.y < 0)
        };
        let obstacle = if let Some(call) = calls.iter().find(goes_ahead) {
            format!("`{}` goes back along one key and ahead along the other", call.text)
        } else if self.request.has_range_query() {
            "`range_query!` shares its work best along rows".into()
        } else if owner != Owner::Call && !may_checkpoint {
            "the table is kept whole, and anti-diagonals would write it out of order".into()
        } else if !self.is_threaded && recurrence.tabled().any(stencil::reads_a_grid) {
            "the body indexes data by both keys, which anti-diagonals would read out of order"
                .into()
        } else {
            return Some(Schedule::Stencil(found));
        };
        self.obstacles.push(obstacle);
        self.give_up_threads();
        (found.fronts, found.depth) = (Fronts::RowsInOrder, found.margins.x_back.max(1));
        Some(Schedule::Stencil(found))
    }

    fn by_outermost_key(&mut self) -> Schedule {
        let Request { recurrence, calls, order, .. } = *self.request;
        let entry = recurrence.entry();
        let outer = order.loops[0].key;
        let (name, is_line) = (entry.keys[outer].param.label(), order.loops.len() == 1);
        let distance =
            |call: &Move<'_>| call.reaches[outer].and_then(Reach::distance).unwrap_or(usize::MAX);
        let back = calls.iter().map(distance).fold(1, usize::max);
        let most = if is_line { LONGEST_WINDOW } else { MOST_LAYERS };
        let too_far = calls.iter().find(|call| distance(call) > most);
        let staying = calls.iter().find(|call| call.reaches[outer].is_none_or(Reach::may_stay));

        if let Some(Move { text, reaches, .. }) = too_far {
            let how = if reaches[outer].is_some() {
                "with no small literal bound"
            } else {
                "that cannot be read"
            };
            self.obstacles.push(format!("`{text}` moves `{name}` by a distance {how}"));
        }
        if let Some(Move { text, .. }) = staying.filter(|_| !is_line) {
            self.obstacles
                .push(format!("`{text}` may keep `{name}`, so cells are filled one by one"));
            let is_plane = order.loops.len() == 2 && too_far.is_none();
            let uneven =
                calls.iter().find(|call| is_plane && stencil::offset(call, &order.loops).is_none());
            self.obstacles.extend(uneven.map(|Move { text, .. }| {
                format!("`{text}` has no small constant offsets, which anti-diagonals need")
            }));
        }
        if staying.is_some() || is_line {
            self.give_up_threads();
        }
        match too_far {
            None if is_line => Schedule::Window { back },
            None if self.request.has_range_query() && !self.is_threaded => {
                Schedule::ScalarLayers { back, reads_own_layer: staying.is_some() }
            }
            None => Schedule::Layers {
                back,
                reads_own_layer: staying.is_some(),
                may_stray: !(self.request.has_costly_base()
                    || self.request.has_range_query()
                    || order.loops[1..].iter().all(|&of| self.only_falls_to_zero(of))),
                has_one_shift: self.has_one_shift(),
                preloads: preloads::of_layer(recurrence, order.loops[0]),
            },
            Some(_) if self.is_threaded => Schedule::NestedLoops,
            Some(_) if self.scans_columns() => {
                let stays = |call: &Move<'_>| {
                    order.loops[..2]
                        .iter()
                        .all(|of| call.reaches[of.key].is_none_or(Reach::may_stay))
                };
                Schedule::Cross { reads_own_cell: order.loops.len() > 2 && calls.iter().any(stays) }
            }
            Some(_) => Schedule::NestedLoops,
        }
    }

    /// Whether one call lowers the second of two keys by an amount that it reads, and the others leave that key alone. The
    /// runtime finds the amount by one more run of the body, so that must call no function.
    fn has_one_shift(&self) -> bool {
        let Request { recurrence, calls, order, is_direct, .. } = *self.request;
        let [_, inner] = order.loops[..] else { return false };
        let moved: Vec<_> =
            calls.iter().filter(|call| call.reaches[inner.key] != Some(Reach::STILL)).collect();
        let is_shift = |call: &Move<'_>| {
            !call.scans[inner.key]
                && call.reaches[inner.key]
                    .is_some_and(|reach| reach.most <= 0 && reach.distance().is_none())
        };
        matches!(moved[..], [call] if is_shift(call))
            && is_direct
            && inner.direction == Direction::FromZero
            && !(self.request.is_ragged(inner)
                || recurrence.members.len() > 1
                || recurrence.entry().found.may_be_deep)
    }

    /// Whether no call raises this key, whose range holds every value of its type up to a fixed end.
    fn only_falls_to_zero(&self, of: Loop) -> bool {
        let (key, calls) = (&self.request.recurrence.entry().keys[of.key], self.request.calls);
        of.direction == Direction::FromZero
            && !self.request.is_ragged(of)
            && is_named(&key.param.ty, &UNSIGNED)
            && calls.iter().all(|call| call.reaches[of.key].is_some_and(|reach| reach.most <= 0))
    }

    /// Whether a loop of calls runs along the outer key of a plane, which has at most one key inside it.
    fn scans_columns(&self) -> bool {
        let Request { recurrence, calls, order, .. } = *self.request;
        let ([x, y] | [x, y, _]) = order.loops[..] else { return false };
        let key = |of: Loop| &recurrence.entry().keys[of.key];
        let is_planar = key(x).range.is_some() && key(y).range.is_some();
        let scans = |call: &Move<'_>| {
            let is_far = call.reaches[x.key].is_some_and(|reach| reach.distance().is_none());
            is_far && call.scans[x.key] && call.reaches[y.key].and_then(Reach::constant).is_some()
        };
        is_planar
            && order.loops[2..].iter().all(|&z| !self.request.is_ragged(z))
            && calls.iter().any(scans)
    }
}
