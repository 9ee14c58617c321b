//! A recurrence as Rust: annotated, with a cache by hand, and wired to the harness.

use crate::coverage::{Plan, is_sweep};
use crate::recurrence::{Edges, Fit, Group, Handle, Key, Mode, Move, Recurrence};

/// The annotated function or group, its oracle, and `check{seed}()`.
pub(crate) fn functions(recurrence: &Recurrence) -> String {
    let Recurrence { seed, counts_runs, .. } = recurrence;
    let (params, body, keys) =
        (recurrence.params(), recurrence.body(), recurrence.keys_from("key"));
    let numbers = recurrence.numbers();
    let ours = if recurrence.group == Group::Alone { "" } else { "group::" };
    let domain = recurrence.each_key(|at| match recurrence.keys[at] {
        Key::Ranged { start, .. } => format!("{start}..={} as i64", recurrence.end(at)),
        Key::Finite(ty) => format!("0..=<{ty}>::COUNT - 1"),
    });
    let handle =
        if recurrence.handle == Handle::None { "None".into() } else { recurrence.lender(ours) };
    let is_in_ranges = match recurrence.edges {
        Edges::Textbook | Edges::Outside => "Some(|_| true)",
        Edges::Interval => "Some(|key| key[0] <= key[1])",
        Edges::Overhung | Edges::Misfit => "None",
    };
    let (annotated, call) = if recurrence.is_captured() {
        (String::new(), format!("{{ let a = a.to_vec(); {} f({keys}) }}", captured(recurrence)))
    } else {
        (annotated(recurrence), format!("{ours}f(a, b, {keys})"))
    };
    let plan = Plan::of(recurrence);
    let uses_threads = plan.uses_threads();
    let [call_sweeps, handle_sweeps] =
        [plan.call, plan.handle].map(|name| is_sweep(name.as_deref()));
    // A lane that another reads runs inside it, and a `Finite` key has up to three.
    let swept_depth = if recurrence.step_in_cell.is_some() { 3 } else { 1 };
    format!(
        "mod ours{seed} {{ use crate::*; {annotated}
            pub const CASE: Case = Case {{
                seed: {seed},
                domain: |a, b| vec![{domain}],
                ours: |a, b, key| {call},
                oracle: |a, b, key| oracle{seed}::f(a, b, {keys}),
                handle: {handle},
                is_in_ranges: {is_in_ranges},
                mask: {mask},
                counts_runs: {counts_runs},
                is_predictable: {is_predictable},
                call_sweeps: {call_sweeps},
                handle_sweeps: {handle_sweeps},
                swept_depth: {swept_depth},
                uses_threads: {uses_threads},
            }};
        }}
        mod oracle{seed} {{ use crate::*;
            pub fn f({params}) -> u64 {{ cached(vec![{numbers}], || {{ {body} }}) }}
            {partner}
        }}
        fn check{seed}() {{ compare(&ours{seed}::CASE) }}\n",
        domain = domain.join(", "),
        is_predictable = recurrence.is_predictable(),
        partner = recurrence.partner(),
        mask = recurrence.mask(),
    )
}

/// The same functions in `capture!`, where `a` and `b` are locals.
fn captured(recurrence: &Recurrence) -> String {
    let item = annotated(recurrence);
    let functions = item
        .strip_prefix("#[memo_dp] mod group { use crate::*;")
        .and_then(|rest| rest.strip_suffix('}'));
    let without = ["pub ", "a: &[u64], b: &[u64], ", "a, b, "].iter();
    let functions =
        without.fold(functions.unwrap_or(&item).to_owned(), |text, part| text.replace(part, ""));
    format!("memo_dp::capture! {{ {functions} }}")
}

/// The item that carries `#[memo_dp]`.
pub(crate) fn annotated(recurrence: &Recurrence) -> String {
    let mut options = match recurrence.mode {
        Mode::Hash => Vec::new(),
        _ => (0..recurrence.keys.len()).filter_map(|at| recurrence.range(at)).collect(),
    };
    // They have no cycles, so these must change nothing.
    let rules = ["fixpoint = 1 << 40", "on_cycle = k0.number() as u64"];
    let rule = rules.get(usize::try_from(recurrence.seed / 14 % 4).unwrap());
    let is_top_down = matches!(recurrence.mode, Mode::Hash | Mode::Array);
    options.extend(rule.filter(|_| is_top_down).map(|&rule| rule.into()));
    let shared = options.join(", ");
    options.extend(match recurrence.mode {
        Mode::BottomUp => Some("bottom_up".into()),
        Mode::Parallel => Some("parallel".into()),
        Mode::Hash | Mode::Array => None,
    });
    options.extend(match recurrence.handle {
        Handle::None => None,
        Handle::Values => Some("handle = table".into()),
        Handle::Steps => Some("handle = table, steps = Label".into()),
    });
    let (options, params, body) = (options.join(", "), recurrence.params(), recurrence.body());
    let count = if recurrence.counts_runs { "ran(); let _run = Run::begin();" } else { "" };
    let mine = if recurrence.has_mines {
        format!("tread(&[{}]);", recurrence.numbers())
    } else {
        String::new()
    };
    let function =
        format!("#[memo_dp({options})] pub fn f({params}) -> u64 {{ {count} {mine} {body} }}");
    let attribute = match recurrence.group {
        Group::Alone => return function,
        Group::PlainPartner => String::new(),
        Group::AnnotatedPartner => format!("#[memo_dp({shared})]"),
    };
    format!(
        "#[memo_dp] mod group {{ use crate::*; {function} {attribute} {} }}",
        recurrence.partner()
    )
}

impl Recurrence {
    pub(crate) fn is_captured(&self) -> bool {
        self.handle == Handle::None && self.seed % 3 == 2
    }

    fn each_key(&self, each: impl Fn(usize) -> String) -> Vec<String> {
        (0..self.keys.len()).map(each).collect()
    }

    fn numbers(&self) -> String {
        self.each_key(|at| format!("k{at}.number()")).join(", ")
    }

    fn in_signature(&self, each: impl Fn(usize) -> String) -> String {
        self.signature.iter().map(|&at| each(at)).collect::<Vec<_>>().join(", ")
    }

    fn type_of(&self, at: usize) -> &str {
        if let Key::Finite(ty) = self.keys[at] { ty } else { self.integer }
    }

    fn params(&self) -> String {
        format!(
            "a: &[u64], b: &[u64], {}",
            self.in_signature(|at| format!("k{at}: {}", self.type_of(at)))
        )
    }

    /// The arguments for the keys whose numbers are in the slice `numbers`.
    fn keys_from(&self, numbers: &str) -> String {
        self.in_signature(|at| format!("<{}>::numbered({numbers}[{at}])", self.type_of(at)))
    }

    /// Few results make many ties.
    fn mask(&self) -> u64 {
        if self.has_ties { 7 } else { (1 << 30) - 1 }
    }

    fn partner(&self) -> String {
        let (keys, mask) = (self.in_signature(|at| format!("k{at}")), self.mask());
        let body = match (self.group, self.handle) {
            (Group::AnnotatedPartner, Handle::Steps) => {
                format!("step!(Label {{ own: 5, factor: 3 }}, (5 + 3 * f(a, b, {keys})) & {mask})")
            }
            (Group::AnnotatedPartner, _) => format!("(5 + 3 * f(a, b, {keys})) & {mask}"),
            _ => format!("f(a, b, {keys})"),
        };
        format!("fn g({}) -> u64 {{ {body} }}", self.params())
    }

    /// What gives the harness a handle; `module` leads to the handle's function.
    fn lender(&self, module: &str) -> String {
        let (keys, numbers) = (self.keys_from("key"), self.numbers());
        let names = self.in_signature(|at| format!("k{at}"));
        let types = self.in_signature(|at| self.type_of(at).into());
        let for_each = match self.mode {
            Mode::Hash => "None",
            _ => "Some(&|visit| table.for_each(|key, value| visit(numbers(key), *value)))",
        };
        let trace = match self.handle {
            Handle::Steps => format!("Some(&|key| trace!(table.at({keys}), numbers))"),
            _ => "None".into(),
        };
        format!(
            "Some(|a, b, key, lend| {{
                let (table, numbers) = ({module}table(a, b, {keys}), |({names}): ({types})| vec![{numbers}]);
                lend(&Table {{
                    get: &|key| table.get({keys}),
                    watched: &|watch| table.try_value_with(watch),
                    stats: &|| table.stats(),
                    entries: &|| table.entries().into_iter().map(|(key, value)| (numbers(key), value)).collect(),
                    dot: &|| table.dot(),
                    for_each: {for_each},
                    trace: {trace},
                }})
            }})"
        )
    }

    /// The slice whose length is the key's last value.
    fn slice(&self, at: usize) -> Option<&str> {
        ["a", if self.edges == Edges::Interval { "a" } else { "b" }].get(at).copied()
    }

    fn end(&self, at: usize) -> String {
        match (self.slice(at), self.integer) {
            (Some(slice), "usize") => format!("{slice}.len()"),
            (Some(slice), integer) => format!("({slice}.len() as {integer})"),
            (None, _) => "4".into(),
        }
    }

    fn range(&self, at: usize) -> Option<String> {
        let (Key::Ranged { start, fit, .. }, end) = (self.keys[at], self.end(at)) else {
            return None;
        };
        Some(match fit {
            Fit::Exact => format!("k{at} in {start}..={end}"),
            Fit::Tight => format!("k{at} in {}..{end}", start + 1),
            Fit::Wide => format!("k{at} in {}..{end} + 3", if start < 0 { start - 2 } else { 0 }),
            Fit::UpperTriangle => format!("k{at} in |k0| k0..={end}"),
            Fit::LowerTriangle => format!("k{at} in |k0| {start}..=k0"),
        })
    }

    /// How near its first value and its last the key may come before a call could pass them.
    fn margins(&self, at: usize, calls_go_up: bool) -> [i64; 2] {
        let steps = self.calls.iter().map(|call| match call[at] {
            Move::By(steps) if self.edges != Edges::Outside => steps,
            Move::Hidden | Move::Misleading if self.edges != Edges::Outside => 1,
            Move::Leap | Move::Each => 1,
            _ => 0,
        });
        let [towards, away] =
            [1, -1].map(|sign| steps.clone().fold(0, |most, each| most.max(sign * each)));
        if calls_go_up { [away, towards] } else { [towards, away] }
    }

    fn body(&self) -> String {
        let (mut bases, mut data) = (Vec::new(), Vec::new());
        for (at, key) in self.keys.iter().enumerate() {
            let Key::Ranged { start, calls_go_up, .. } = *key else { continue };
            let ([low, high], end) = (self.margins(at, calls_go_up), self.end(at));
            let stays_inside =
                matches!(self.edges, Edges::Textbook | Edges::Interval | Edges::Overhung);
            bases.extend(match low {
                0 if stays_inside => None,
                1 if stays_inside => Some(format!("k{at} == {start}")),
                _ => Some(format!("k{at} < {}", start + low)),
            });
            bases.extend(match high {
                0 if stays_inside => None,
                1 if stays_inside => Some(format!("k{at} == {end}")),
                _ => Some(format!("k{at} + {high} > {end}")),
            });
            if let Some(slice) =
                self.slice(at).filter(|_| self.integer == "usize" && low + high > 0)
            {
                data.push(format!(" + {slice}[k{at}{}]", if high > 0 { "" } else { " - 1" }));
            }
        }
        data.extend(self.reads_a_grid.then(|| " + GRID[k0][k1]".into()));
        if self.edges == Edges::Interval {
            let reach = |at| self.margins(at, at == 0).into_iter().max().unwrap_or(0);
            let moves_both = self.calls.iter().any(|call| !call[..2].contains(&Move::Stay));
            let shortest = if moves_both { reach(0) + reach(1) } else { reach(0).max(reach(1)) };
            bases.push(format!("k0 + {shortest} > k1"));
        }
        let own =
            self.each_key(|at| format!("(k{at}.number() + 40) as u64 * {}", [7, 11, 13, 17][at]));
        let candidates = (0..self.calls.len()).map(|at| self.candidate(at));
        let candidates: Vec<_> = candidates.chain(self.candidate_in_cell()).collect();
        let result = match self.handle {
            Handle::Steps => candidates.into_iter().reduce(|a, b| format!("{a}.min({b})")).unwrap(),
            _ => format!("({}) & {}", candidates.join(" + "), self.mask()),
        };
        format!(
            "let own = {}; if {} {{ return own; }} let own = own{}; {result}",
            own.join(" + "),
            bases.join(" || "),
            data.concat()
        )
    }

    fn term(&self, factor: usize, callee: &str, args: &str) -> String {
        let term = format!("((own + {factor} * {callee}(a, b, {args})) & {})", self.mask());
        match self.handle {
            Handle::Steps => format!("step!(Label {{ own, factor: {factor} }}, {term})"),
            _ => term,
        }
    }

    /// A call that changes only the last key, a `Finite` one, to its neighbour if it has one.
    fn candidate_in_cell(&self) -> Option<String> {
        let (step, last) = (self.step_in_cell?, self.keys.len() - 1);
        let (ty, next) = (self.type_of(last), format!("k{last}.number() + {step}"));
        let args = self.in_signature(|at| {
            if at == last { format!("<{ty}>::numbered({next})") } else { format!("k{at}") }
        });
        let (term, none) = (self.term(11, "f", &args), 1u64 << 31);
        Some(format!("(if (0..<{ty}>::COUNT).contains(&({next})) {{ {term} }} else {{ {none} }})"))
    }

    /// What call number `at` adds to the result.
    fn candidate(&self, at: usize) -> String {
        let (call, factor) = (&self.calls[at], 2 * at + 3);
        let callee = if at == 0 && self.group != Group::Alone { "g" } else { "f" };
        let args = self.in_signature(|key| self.argument(key, call[key]));
        let term = self.term(factor, callee, &args);
        let Some(key) = call.iter().position(|&each| each == Move::Each) else { return term };
        let Key::Ranged { start, calls_go_up, .. } = self.keys[key] else { unreachable!() };
        let values = match (self.edges, calls_go_up) {
            (Edges::Interval, true) => "k0 + 1..=k1".into(),
            (Edges::Interval, false) => "k0..k1".into(),
            (_, true) => format!("k{key} + 1..{} + 1", self.end(key)),
            (_, false) => format!("{start}..k{key}"),
        };
        let ending = match self.handle {
            Handle::Steps => "min().unwrap()",
            _ => ["fold(0, |all, one| (all * 3 + one) >> 2)", "max().unwrap()", "sum::<u64>()"]
                [at % 3],
        };
        format!("({values}).map(|each| {term}).{ending}")
    }

    fn argument(&self, at: usize, step: Move) -> String {
        let (name, ty, end) = (format!("k{at}"), self.type_of(at), self.end(at));
        // Without a range, what no call changes would be context.
        let has_range = self.mode != Mode::Hash && self.range(at).is_some();
        if !has_range && self.calls.iter().all(|call| call[at] == Move::Stay) {
            return format!("hidden({name})");
        }
        let Key::Ranged { start, calls_go_up, .. } = self.keys[at] else {
            return if step == Move::Stay {
                name
            } else {
                format!("<{ty}>::numbered(own as i64 % <{ty}>::COUNT)")
            };
        };
        let [towards, away] = if calls_go_up { ["+", "-"] } else { ["-", "+"] };
        let room = match (self.edges, calls_go_up) {
            (Edges::Interval, _) => "k1 - k0".into(),
            (_, true) => format!("{end} - {name}"),
            (_, false) => format!("{name} - ({start})"),
        };
        match step {
            Move::Stay => name,
            Move::By(steps) => {
                format!("{name} {} {}", if steps > 0 { towards } else { away }, steps.abs())
            }
            Move::Leap => format!("{name} {towards} between::<{ty}>(own, 1, {room})"),
            Move::Each => "each".into(),
            Move::Hidden => format!("hidden({name} {towards} 1)"),
            Move::Misleading => {
                format!(
                    "{name}.wrapping_{}(<{ty}>::numbered(-1))",
                    if calls_go_up { "sub" } else { "add" }
                )
            }
            Move::Anywhere => format!("between::<{ty}>(own, {start}, {end})"),
        }
    }
}
