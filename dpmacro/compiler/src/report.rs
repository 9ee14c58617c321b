//! What was decided for a function, and why, in plain words.

use std::fmt;

use crate::analysis::key::{Compared, Key};
use crate::analysis::recurrence::{Member, Recurrence, Role};
use crate::input::types::is_primitive;
use crate::plan::decisions::{
    Cycles, Direction, Fronts, Guidance, Interval, LaneCount, Narrowing, Owner, Plan, Retention,
    Schedule, Storage, TablePlan,
};
use crate::tokens::{listed, snippet};
use crate::walk::findings::{Marker, MarkerKind, Opening};

/// The decisions for one annotated function.
pub struct Report {
    /// The function's name.
    pub function: String,
    /// One decision a line.
    pub lines: Vec<String>,
}

impl Report {
    pub(crate) fn of(recurrence: &Recurrence<'_>, plan: &Plan) -> Self {
        let entry = recurrence.entry();
        let mut lines = Vec::new();
        if recurrence.members.len() > 1 {
            let others = recurrence.members[1..].iter().map(|member| member.function.name());
            lines.push(format!("shares its solve with: {}", listed(others)));
        }
        for (at, param, role) in entry.params() {
            let name = param.label();
            match role {
                _ if entry.function.keeper == Some(at) && entry.function.options.kept.is_some() => {
                    lines.push(format!(
                        "holds the table: `{name}`; a call that passes another is an outermost one"
                    ));
                }
                Role::Context(_) => lines
                    .push(format!("context: `{name}`, because every recursive call passes it on")),
                Role::Carried => {
                    lines.push(format!("ignored: `{name}`, passed along but not part of the key"));
                }
                Role::Key(_) => {}
            }
        }
        lines.extend(entry.keys.iter().map(|key| {
            format!("key: `{}`{}, because {}", key.param.label(), comparison(key), key.why)
        }));
        lines.push(storage(entry, &plan.members[0]));
        if plan.members[0].skips_bases {
            let which = if plan.members[0].has_ranges() { " outside the ranges" } else { "" };
            lines.push(format!("not stored: base cases{which} that take no loop and no call"));
        }
        lines.extend(cycles(entry, plan));
        let queries = entry.found.markers.iter().filter(|each| each.kind == MarkerKind::RangeQuery);
        lines.extend(queries.map(|marker| range_query(recurrence, &plan.members[0], marker)));
        if recurrence.is_coupled() {
            let others = recurrence.tabled().skip(1).map(|member| member.function.name());
            lines.push(format!("shares its table with: {}", listed(others)));
        }
        lines.extend(schedules(entry, &plan.members[0], "schedule"));
        lines.extend(left_out(entry, &plan.members[0].narrowing));
        if let Some(table) = &plan.handle {
            lines.extend(schedules(entry, table, "schedule of the handle"));
        }
        Report { function: entry.function.name(), lines }
    }
}

/// As a comment.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "// {}", self.function)?;
        self.lines.iter().try_for_each(|line| writeln!(f, "//   {line}"))
    }
}

fn cycles(entry: &Member<'_>, plan: &Plan) -> Option<String> {
    let options = &entry.function.options;
    let Some(rule) = &options.cycles else {
        let text = "cycles: the body runs again, as what it ignores may be a guard; no result on one is stored";
        return (plan.cycles == Cycles::Guarded).then(|| text.into());
    };
    let value = snippet(&rule.value);
    if !rule.iterates() {
        return Some(format!("cycles: each state on one has the result `{value}`"));
    }
    let end = if options.until.is_some() { "each is close enough" } else { "none changes" };
    let limit = options
        .max_rounds
        .as_ref()
        .map(|limit| format!(", for at most `{}` rounds", snippet(limit)));
    Some(format!(
        "cycles: states start at `{value}`, and run again until {end}{}; the best change first, if results are `PartialOrd`",
        limit.unwrap_or_default()
    ))
}

fn range_query(recurrence: &Recurrence<'_>, plan: &TablePlan, marker: &Marker) -> String {
    let entry = recurrence.entry();
    let seen = recurrence.shared_keys(entry, marker);
    let (range, is_by_value) =
        (snippet(&marker.source), recurrence.value_filter(entry, marker).is_some());
    if is_by_value && !plan.has_swept_body() {
        return format!(
            "range query: over `{range}`, as its plain chain; a filter by value needs an order of the keys"
        );
    }
    let tree = if is_by_value { ", in a tree by value while a sweep makes it grow" } else { "" };
    let names = listed(seen.iter().map(|&key| entry.keys[key].param.label()));
    let states = if seen.is_empty() {
        "all states".into()
    } else {
        format!("the states with the same {names}")
    };
    format!("range query: over `{range}`{tree}; shared by {states}")
}

fn left_out(entry: &Member<'_>, narrowing: &Narrowing) -> Vec<String> {
    let name = |key: usize| entry.keys[key].param.label();
    let starts = narrowing.starts.iter().map(|start| {
        let Opening { value, added, .. } = &entry.found.openings[start.opening];
        let base = match (value.as_ref().map(snippet), added) {
            (None, _) => added.to_string(),
            (Some(value), 0) => value,
            (Some(value), _) => {
                format!("{value} {} {}", if *added < 0 { '-' } else { '+' }, added.abs())
            }
        };
        format!("{} {} {base}", name(start.key), if start.calls_go_up { '>' } else { '<' })
    });
    let interval = narrowing.interval.map(|Interval { left, right, shortest }| match shortest {
        0 => format!("{} > {}", name(left), name(right)),
        _ => format!("{} + {shortest} > {}", name(left), name(right)),
    });
    starts.chain(interval).map(|keys| format!("left out, unless it is read: `{keys}`")).collect()
}

fn comparison(key: &Key) -> &'static str {
    match key.compared {
        Compared::ByPointer(_) => " (by pointer)",
        _ if key.compared.is_copied() => " (by content)",
        Compared::ByAddress(_) => " (by address)",
        Compared::ByBits(_) => " (by bits)",
        _ => "",
    }
}

fn storage(entry: &Member<'_>, table: &TablePlan) -> String {
    let life = match table.owner {
        Owner::Call => "new for each outermost call".into(),
        Owner::Handle => "one per handle".into(),
        Owner::Binding => "as long-lived as the function's name".into(),
        Owner::Thread => (entry.function.options.kept.as_ref())
            .map_or("one per thread".into(), |place| {
                format!("one per thread for each `{place}`, until that forgets")
            }),
    };
    let Storage::Array { is_strict, .. } = table.storage else {
        let is_sure = entry.keys.iter().all(|key| is_primitive(&key.param.ty));
        let learning = match table.storage {
            Storage::Hash { may_learn: false } => "",
            _ if is_sure => ", and an array once the keys prove dense",
            _ => ", and an array once the keys prove dense, if they are made of integers",
        };
        return format!("storage: a hash table, because there are no ranges{learning}; {life}");
    };
    let axis = |key: &Key| match &key.range {
        Some(range) => {
            let limits = if range.closed { "..=" } else { ".." };
            format!(
                "{} in {}{limits}{}",
                key.param.label(),
                snippet(&range.start),
                snippet(&range.end)
            )
        }
        None => format!("every {}", key.param.label()),
    };
    let strays = if is_strict { "is an error" } else { "spills to a hash table" };
    format!(
        "storage: an array over {}; {life}; a key outside it {strays}",
        listed(entry.keys.iter().map(axis))
    )
}

fn schedules(entry: &Member<'_>, table: &TablePlan, heading: &str) -> Vec<String> {
    let Some(coupling) = &table.coupling else { return schedule(entry, table, heading) };
    let keys = listed(coupling.cells.lane_keys().iter().map(|of| entry.keys[of.key].param.label()));
    let mut lines = schedule(entry, &coupling.cells, heading);
    let held = match coupling.count {
        LaneCount::Members(_) => "functions".into(),
        LaneCount::Values => format!("values of {keys}"),
    };
    lines[0] = format!("{}; each cell holds all the {held}", lines[0]);
    lines.extend(schedule(entry, table, &format!("{heading} if those are more than 8")));
    lines
}

fn schedule(entry: &Member<'_>, table: &TablePlan, heading: &str) -> Vec<String> {
    let Some(sweep) = &table.sweep else { return Vec::new() };
    let name = |key: usize| entry.keys[key].param.label();
    let loops: Vec<_> = (table.loops.iter())
        .map(|each| {
            let way = match each.direction {
                Direction::Up | Direction::FromZero => "up",
                Direction::Down => "down",
                Direction::Unknown => "whichever way its calls go",
            };
            format!("`{}` {way}", name(each.key))
        })
        .collect();
    let (kind, held) = match &sweep.schedule {
        Schedule::Window { back } => ("one loop", Some(format!("the last {back} of the results"))),
        Schedule::Layers { back, .. } | Schedule::ScalarLayers { back, .. } => {
            ("layers", Some(format!("{} layers of `{}`", back + 1, name(table.loops[0].key))))
        }
        Schedule::Stencil(stencil) => {
            let (kind, fronts) = match stencil.fronts {
                Fronts::Rows => ("rows", "rows"),
                Fronts::RowsInOrder => ("rows, cell by cell", "rows"),
                Fronts::Diagonals => ("anti-diagonals", "anti-diagonals"),
            };
            (kind, Some(format!("{} {fronts}", stencil.depth + 1)))
        }
        Schedule::Guided(Guidance::Halving { back }) => (
            "layers by halving",
            Some(format!("{} layers of `{}`", back + 1, name(table.loops[0].key))),
        ),
        Schedule::Guided(Guidance::Trials { .. }) => ("rows by trials", None),
        Schedule::Guided(Guidance::Knuth) => ("within Knuth's bounds", None),
        Schedule::Cross { .. } => ("rows and columns", None),
        Schedule::NestedLoops => ("nested loops", None),
        Schedule::InPlace if sweep.retention == Retention::Answer => ("top-down", None),
        Schedule::InPlace => ("each key in turn, top-down", None),
    };
    let kept = match (sweep.retention, &held) {
        (Retention::Answer, Some(held)) => held,
        (Retention::Checkpoints { .. }, _) => "checkpoints, or a small table whole",
        _ => "the whole table",
    };
    let threads = if sweep.is_threaded { ", on all cores" } else { "" };
    let decision = format!("{heading}: {kind}{threads}; {}; keeps {kept}", loops.join(", then "));
    std::iter::once(decision)
        .chain(sweep.obstacles.iter().map(|obstacle| format!("  in the way: {obstacle}")))
        .collect()
}
