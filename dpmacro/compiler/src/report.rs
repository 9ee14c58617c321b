//! What was decided for a function, and why, in plain words.

use crate::analysis::keys::{Compared, Key};
use crate::analysis::{Member, Role, Solver};
use crate::plan::{Plan, Schedule, stencil_depth};
use crate::tokens::{listed, snippet};

/// The decisions for one annotated function.
pub struct Report {
    /// The function's name.
    pub function: String,
    /// One decision a line.
    pub lines: Vec<String>,
}

impl Report {
    pub(crate) fn of(solver: &Solver<'_>) -> Self {
        let entry = solver.entry();
        let options = &entry.function.options;
        let mut lines = Vec::new();
        if solver.members.len() > 1 {
            let others = solver.members[1..].iter().map(|member| member.function.name());
            lines.push(format!("shares its solve with: {}", listed(others)));
        }
        for (_, param, role) in entry.params() {
            let name = param.label();
            match role {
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
        lines.push(storage(entry));
        lines.extend(schedule(solver, options.keep.is_some(), "schedule"));
        if options.handle.is_some() {
            lines.extend(schedule(solver, true, "schedule of the handle"));
        }
        Report { function: entry.function.name(), lines }
    }
}

fn comparison(key: &Key) -> &'static str {
    match key.compared {
        _ if key.compared.is_copied() => " (by content)",
        Compared::ByAddress(_) => " (by address)",
        Compared::ByBits(_) => " (by bits)",
        _ => "",
    }
}

fn storage(entry: &Member<'_>) -> String {
    let options = &entry.function.options;
    let life =
        if options.keep.is_some() { "one per thread" } else { "new for each outermost call" };
    if options.ranges.is_empty() {
        return format!("storage: a hash table, because there are no ranges; {life}");
    }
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
    let strays = if options.strict.is_some() { "is an error" } else { "spills to a hash table" };
    format!(
        "storage: an array over {}; {life}; a key outside it {strays}",
        listed(entry.keys.iter().map(axis))
    )
}

fn schedule(solver: &Solver<'_>, lasting: bool, heading: &str) -> Vec<String> {
    let (entry, plan) = (solver.entry(), Plan::of(solver, lasting));
    let Some(schedule) = &plan.schedule else { return Vec::new() };
    let name = |at: usize| entry.keys[plan.loops[at].key].param.label();
    let direction = |at: usize| if plan.loops[at].descending { "down" } else { "up" };
    let loops: Vec<_> =
        (0..plan.loops.len()).map(|at| format!("`{}` {}", name(at), direction(at))).collect();
    let (kind, kept) = match schedule {
        Schedule::Window { back } => ("one loop", format!("the last {back} of the results")),
        Schedule::Layers { back, .. } => {
            ("layers", format!("{} layers of `{}`", back + 1, name(0)))
        }
        Schedule::Stencil { offsets, diagonal } => {
            let kind = if *diagonal { "anti-diagonals" } else { "rows" };
            let depth = stencil_depth(offsets, *diagonal);
            (kind, format!("{} {kind}", depth + 1))
        }
        Schedule::Cross => ("rows and columns", "the whole table".into()),
        Schedule::Whole => ("nested loops", "the whole table".into()),
        Schedule::InPlace => ("each key in turn, top-down", "the whole table".into()),
    };
    let kept = if lasting { "the whole table" } else { &kept };
    let threads = if plan.parallel { ", on all cores" } else { "" };
    let decision = format!("{heading}: {kind}{threads}; {}; keeps {kept}", loops.join(", then "));
    std::iter::once(decision)
        .chain(plan.obstacles.iter().map(|obstacle| format!("  in the way: {obstacle}")))
        .collect()
}
