//! Which schedules the generated recurrences were seen to run on.

use memo_dp_compiler::{Use, split_attribute};
use memo_dp_tests::SCHEDULES;

use crate::recurrence::{Edges, Group, Handle, Recurrence};
use crate::source;

/// The one schedule that takes a handle to show.
const IN_TURN: &str = "each key in turn, top-down";

/// The schedules that the plan gives a recurrence, as `memo-dp expand` names them.
pub(crate) struct Plan {
    pub(crate) call: Option<String>,
    pub(crate) handle: Option<String>,
}

impl Plan {
    pub(crate) fn of(recurrence: &Recurrence) -> Self {
        let source = source::annotated(recurrence).parse().unwrap();
        let item = split_attribute(source, |_| true).unwrap();
        let reports = Use::Attribute(item).explain().unwrap().reports;
        let mut plan = Plan { call: None, handle: None };
        for line in reports.into_iter().flat_map(|report| report.lines) {
            let parts = line.strip_prefix("schedule").and_then(|rest| rest.split_once(": "));
            let Some((whose, rest)) = parts else { continue };
            let schedule = rest.split(';').next().map(str::to_owned);
            let for_many = whose.strip_suffix(" if those are more than 8");
            match for_many.filter(|_| recurrence.finite_values() > 8).unwrap_or(whose) {
                "" => plan.call = schedule,
                " of the handle" => plan.handle = schedule,
                _ => {}
            }
        }
        plan
    }

    fn schedules(&self) -> impl Iterator<Item = (&str, &str)> {
        let askers = [("call", &self.call), ("handle", &self.handle)];
        askers.into_iter().filter_map(|(asker, schedule)| Some((asker, schedule.as_deref()?)))
    }

    pub(crate) fn uses_threads(&self) -> bool {
        self.schedules().any(|(_, schedule)| schedule.ends_with("on all cores"))
    }
}

/// The courses, in the harness's words, that show `schedule` to have run.
fn signs(schedule: &str) -> &'static [&'static str] {
    match schedule {
        "top-down" => &["top-down"],
        IN_TURN => &["swept", "mixed"],
        _ if schedule.ends_with("on all cores") => &["shared"],
        _ => &["swept"],
    }
}

/// Whether `schedule` runs no body inside another.
pub(crate) fn is_sweep(schedule: Option<&str>) -> bool {
    schedule.is_some_and(|name| !name.ends_with("top-down"))
}

/// Whether `recurrence` is sure to be seen on `schedule`.
fn is_witness(recurrence: &Recurrence, schedule: &str) -> bool {
    // Top-down is what a plan gives calls that it cannot predict.
    let is_plain = recurrence.edges == Edges::Textbook && !recurrence.has_mines;
    recurrence.counts_runs
        && if is_sweep(Some(schedule)) { recurrence.is_predictable() } else { is_plain }
        && !recurrence.is_captured()
        && Plan::of(recurrence).schedules().any(|(_, planned)| planned == schedule)
}

/// Gives each schedule a witness. New ones have seeds from `first` on, and are quick to build.
pub(crate) fn add_witnesses(recurrences: &mut Vec<Recurrence>, first: u64) {
    for schedule in SCHEDULES {
        if recurrences.iter().any(|each| is_witness(each, schedule)) {
            continue;
        }
        let handle = if schedule == IN_TURN { Handle::Values } else { Handle::None };
        let witness = (first..first + 5000)
            .map(|seed| Recurrence::random(seed, true))
            .filter(|each| each.handle == handle && each.group == Group::Alone)
            .find(|each| is_witness(each, schedule));
        recurrences.push(witness.unwrap_or_else(|| panic!("no function gets {schedule}")));
    }
}

/// The schedules that no recurrence both planned and was seen on. `seen` has the harness's line for each.
pub(crate) fn missed(recurrences: &[Recurrence], seen: &[String]) -> Vec<&'static str> {
    let mut missed = SCHEDULES.to_vec();
    for (recurrence, line) in recurrences.iter().zip(seen) {
        for (asker, schedule) in Plan::of(recurrence).schedules() {
            let is_seen =
                signs(schedule).iter().any(|sign| line.contains(&format!("{asker}:{sign}")));
            missed.retain(|name| !(is_seen && *name == schedule));
        }
    }
    missed
}

/// A bundle has no threads, and where no order is known it solves only the keys that it is asked.
pub(crate) fn is_in_bundles(schedule: &str) -> bool {
    !schedule.ends_with("on all cores") && schedule != IN_TURN
}
