//! Functions with `range_query!` or `monotone!`, each beside the same function without the marker.

use memo_dp_tests::Random;

pub(crate) const PRELUDE: &str = include_str!("../programs/generated_markers.rs");

/// A body over the keys `i` and `j`. `F(` begins a recursive call, and `MARK(` a marker.
struct Marked {
    body: String,
    ranges: &'static str,
    /// The outermost call.
    root: &'static str,
    /// In terms of `n`; `None` if the cost breaks the quadrangle inequality.
    most_terms: Option<String>,
    large: usize,
    has_steps: bool,
}

const GRID: &str = "i in 0..=LAYERS, j in 0..=d.n";

/// One marked chain, as an expression of type `u64`. Returns whether its ranges are in no order.
fn range_query(random: &mut Random, number: usize) -> (String, bool) {
    let back =
        ["j.saturating_sub(d.width)..j", "0..j", "j / 2..j", "d.rising[j].0..d.rising[j].1.min(j)"];
    let any = [
        "j..=d.n",
        "0..=d.n - j",
        "j..(j + d.width).min(d.n)",
        "d.any[j].0..=d.any[j].1",
        "d.n - j..d.n",
        "j..j",
    ];
    // Without ranges, a key that is passed on as it is would be context.
    let (range, group, term) = match random.below(6) {
        0 | 1 => (random.pick(&back), "i", "F(i + 0, k) as u64"),
        2 => (random.pick(&any), "0", "d.noise[k]"),
        3 => ("0..i", "j", "F(k, j + 0) as u64"),
        _ => (random.pick(&[&back[..], &any].concat()), "i", "F(before, k) as u64 + d.noise[i]"),
    };
    let stage = random.pick(&[
        "",
        "",
        ".filter(|t| t.0 % 3 > 0)",
        ".filter_map(|t| (t.1 % 7 > 4).then_some(t))",
    ]);
    let (ending, after) = random.pick(&[
        (".map(|t| Tied(t.0 % 5, t.1)).min()", ".map_or(1, |t| t.0 + t.1 as u64)"),
        (".map(|t| Tied(t.0 % 5, t.1)).max()", ".map_or(1, |t| t.0 + t.1 as u64)"),
        (".map(|t| t.0).sum::<u64>()", ""),
        (".map(|t| t.0 as i32 % 99 - 50).sum::<i32>()", ".unsigned_abs() as u64"),
        (".map(|t| Wrapping(t.0 | 1)).product::<Wrapping<u64>>()", ".0"),
        (".map(|t| (t.0 | 1, t.1 as u64)).reduce(composed)", ".map_or(2, |t| t.1)"),
        (".map(|t| t.0).fold(0, |a, b| (a + b) % 101)", ""),
        (".map(|t| t.0).fold(FIRST, |a, b| (a + b) % 101)", ""),
        (".map(|t| t.0 % 1000).fold(FIRST, u64::max)", ""),
        (".map(|t| (t.0 | 1, t.1 as u64)).fold((3, FIRST), composed)", ".1"),
    ]);
    // It is no identity, and so shows if it counts twice, or for another state.
    let of_key = format!("{group} as u64 * 300 + 1");
    let ending = ending.replace("FIRST", random.pick(&["17", "640", "d.noise[0] + 1", &of_key]));
    let first = format!(".map(|k| {{ d.term({number}, {group}, k); ({term}, k) }})");
    let is_scattered = range.contains("any") || range.contains("rising") || range.contains("/ 2");
    (format!("((MARK(({range}){first}{stage}{ending}){after}) % 9973)"), is_scattered)
}

fn range_queries(random: &mut Random) -> Marked {
    let chains: Vec<_> = (0..=random.below(3) / 2).map(|at| range_query(random, at)).collect();
    let each = chains.iter().map(|chain| if chain.1 { "(6 + log(n))" } else { "8" });
    let skip = random.pick(&["", "", " || d.skips[j]"]);
    let sum = chains.iter().map(|chain| &*chain.0).collect::<Vec<_>>().join(" + ");
    Marked {
        body: format!(
            "if i == 0{skip} {{ return d.noise[j] as i64; }} let before = i - 1; ({sum}) as i64"
        )
        .replace("MARK", "range_query!"),
        ranges: GRID,
        root: "LAYERS, d.n",
        most_terms: Some(format!("LAYERS * n * ({})", each.collect::<Vec<_>>().join(" + "))),
        large: 300,
        has_steps: false,
    }
}

/// A chain with a filter by value, whose range may grow with the sweep or not.
fn by_value(random: &mut Random) -> Marked {
    let (back, on) =
        (["0..j", "0..j", "0..j / 2", "j.saturating_sub(d.width)..j"], ["j + 1..=d.n"]);
    let any = [
        "0..=j",
        "j..=d.n",
        "0..=d.n",
        "d.n / 2 - j / 2..=d.n / 2 + j / 2",
        "d.any[j].0..=d.any[j].1",
    ];
    let (range, call, root) = match random.below(4) {
        0 => (random.pick(&back), "F(i, k)", "LAYERS, d.n"),
        1 => (random.pick(&on), "F(i, k)", "LAYERS, 0"),
        2 => ("0..i", "F(k, j)", "LAYERS, d.n"),
        _ => (random.pick(&any), "F(i - 1, k)", "LAYERS, d.n / 2"),
    };
    let own = if range == "0..i" { "i" } else { "j" };
    let test = random.pick(&[
        "V < B",
        "V <= B",
        "V > B",
        "B <= V",
        "V == B",
        "B > V",
        "B / 2 <= V && V < B",
        "V <= B + 9 && B < V",
        "V < B && V <= B / 2 + 1",
        "V >= B && V == B",
        "V > B && V < B",
    ]);
    let has_steps = random.below(3) == 0;
    let extremes = [(".min()", ".unwrap_or(1)"), (".max()", ".unwrap_or(1)")];
    let others = [
        (".map(|t| Tied(t as u64 % 5, t as usize)).min()", ".map_or(1, |t| t.1 as i64)"),
        (".map(|t| Tied(t as u64 % 5, t as usize)).max()", ".map_or(1, |t| t.1 as i64)"),
        (".sum::<i64>()", " % 9973"),
        (".filter(|t| t % 3 > 0).fold(17, |a, b| (a + b) % 101)", ""),
        (".map(|t| Wrapping(t | 1)).product::<Wrapping<i64>>()", ".0 % 9973"),
        (".reduce(|a, b| a ^ b)", ".map_or(1, |t| t % 9973)"),
    ];
    let (ending, after) =
        random.pick(&[&extremes[..], if has_steps { &[] } else { &others }].concat());
    let term = format!("{call} + d.noise[k] as i64 % 3");
    let term = if has_steps { format!("step!(k, {term})") } else { term };
    let test = test.replace('B', &format!("d.noise[{own}]"));
    // A value may come from an earlier stage, and be made from a result.
    let stages = if has_steps || random.below(2) == 0 {
        format!(".filter(|&k| {}).map(|k| {term})", test.replace('V', "d.noise[k]"))
    } else {
        let test = test.replace('V', "*value");
        format!(
            ".map(|k| ((d.noise[k] + {call} as u64 % 2), {term})).filter(|(value, _)| {test}).map(|t| t.1)"
        )
    };
    Marked {
        body: format!(
            "if i == 0 {{ return d.noise[j] as i64; }} range_query!(({range}){stages}{ending}){after}"
        ),
        ranges: GRID,
        root,
        most_terms: Some("n".into()),
        large: 300,
        has_steps,
    }
}

fn monotone(random: &mut Random) -> Marked {
    let (is_sound, has_steps, is_max) =
        (random.below(5) > 0, random.below(2) == 0, random.below(3) == 0);
    let (sign, ending) = if is_max { ("-", "max") } else { ("+", "min") };
    let term = |number, group, value: String| {
        let value = if has_steps { format!("step!(k, {value})") } else { value };
        format!("map(|k| {{ d.term({number}, {group}, k); {value} }}).{ending}()")
    };
    let shape = random.below(7);
    let large = if shape == 0 { 60 } else { 300 };
    if shape == 0 {
        let weight =
            if is_sound { "d.x[j] - d.x[i]" } else { "(d.noise[i] * d.noise[j] % 17) as i64" };
        let term = term(0, "i * 1000 + j", format!("F(i, k) + F(k, j) {sign} ({weight})"));
        return Marked {
            body: format!("monotone!((i + 1..j).{term}).unwrap_or(0)"),
            ranges: random.pick(&["i in 0..=d.n, j in 0..=d.n", "i in 0..=d.n, j in |i| i..=d.n"]),
            root: "0, d.n",
            most_terms: is_sound.then(|| "2 * n * n".into()),
            large,
            has_steps,
        };
    }
    let back = ["0..j", "j.saturating_sub(d.width)..j", "d.rising[j].0..d.rising[j].1.min(j)"];
    let on = [
        "j + 1..=d.n",
        "j + 1..=(j + d.width).min(d.n)",
        "j + 1 + d.rising[j].0.saturating_sub(j + 1)..d.rising[j].1",
    ];
    let (ranges, layer, root) = match shape {
        1 | 2 => (&back[..], "i", "LAYERS, d.n"),
        3 | 4 => (&on[..], "i", "LAYERS, 0"),
        _ => (&[back, on].concat()[..], "i - 1", "LAYERS, d.n / 2"),
    };
    let count = if is_sound && shape > 4 { 1 + random.below(2) } else { 1 };
    let mut chain = |number| {
        let sound =
            ["(d.x[j] - d.x[k]).pow(2)", "(d.x[j] - d.x[k] - 9).abs()", "(-d.x[j] * d.x[k])", "1"];
        let cost = if is_sound {
            random.pick(&sound)
        } else {
            "((d.noise[j] + 1) * (k as u64 * 7 + j as u64) % 97) as i64"
        };
        let range = if is_sound { random.pick(ranges) } else { ranges[0] };
        let value = format!("F({layer}, k) {sign} ({cost}) + d.noise[k] as i64");
        format!("monotone!(({range}).{})", term(number, "i * 1000 + j", value))
    };
    let chains: Vec<_> = (0..count).map(&mut chain).collect();
    let skip = if is_sound { random.pick(&["", " || d.skips[j]"]) } else { "" };
    let best = format!("[{}].into_iter().flatten().{ending}()", chains.join(", "));
    Marked {
        body: format!("if i == 0{skip} {{ return d.noise[j] as i64; }} {best}.unwrap_or(3)"),
        ranges: GRID,
        root,
        most_terms: is_sound.then(|| format!("{count} * LAYERS * n * (12 + 2 * log(n))")),
        large,
        has_steps,
    }
}

/// A module whose `solve` asks the function for its results. `options` are the attribute's.
fn module(name: &str, marked: &Marked, (options, form): (&str, usize), body: &str) -> String {
    let Marked { root, has_steps, .. } = marked;
    let steps = if *has_steps { ", steps = usize" } else { "" };
    let function = |name: &str, more: &str, callee: &str| {
        let (d, context) = if form == 1 { ("", "") } else { ("d, ", "d: &Data, ") };
        let body = body.replace("F(", &format!("{callee}({d}"));
        format!(
            "#[memo_dp({options}{more})] pub fn {name}({context}i: usize, j: usize) -> i64 {{ {body} }}"
        )
    };
    let handle = format!("handle = table{steps}");
    let (items, start) = match form {
        1 => (
            String::new(),
            format!("capture! {{ {} }}", function("f", &handle, "f").replace("pub fn", "fn")),
        ),
        2 => (
            function("f", &handle, "g") + &function("g", "", "f"),
            format!("let table = table(d, {root});"),
        ),
        _ => (function("f", &handle, "f"), format!("let table = table(d, {root});")),
    };
    // Only a failed check can be caught, and only the handle catches it.
    let call = if form != 1 && marked.most_terms.is_some() {
        format!("results.push(f(d, {root}));")
    } else {
        String::new()
    };
    let trace = format!(
        "let terms = d.terms.load(Relaxed); labels.push(table.at({root}).steps().collect());
        labels.extend(table.at({root}).all_steps().take(3)); d.terms.store(terms, Relaxed);"
    );
    let first = if marked.ranges == GRID { "0..=LAYERS" } else { "0..=d.n" };
    format!(
        "{}mod {name} {{ use super::*; {items}
        pub fn solve(d: &Data) -> Result<Answers, Error> {{
            {start} let (mut results, mut labels) = (vec![table.try_get({root})?], Vec::new());
            for i in {first} {{ for j in 0..=d.n {{ results.push(table.try_get(i, j)?); }} }}
            {} let terms = d.terms.swap(0, Relaxed); {call} d.terms.fetch_max(terms, Relaxed);
            Ok((results, labels))
        }} }}\n",
        if form == 2 { "#[memo_dp] " } else { "" },
        if *has_steps { &trace } else { "" },
    )
}

pub(crate) fn functions(seed: u64) -> String {
    let random = &mut Random(seed);
    let marked = [range_queries, monotone, by_value][(seed % 3) as usize](random);
    let needs_sweep = !seed.is_multiple_of(3);
    let form = random.pick(&[0, 0, 1, 2]);
    let form = if marked.body.contains("F(") { form } else { 1 };
    let schedules = ["bottom_up, ", "parallel, ", "bottom_up, ", "", "hash"];
    let schedule = random.pick(&schedules[..if needs_sweep { 2 } else { 5 }]);
    let ranges = format!("{}, ", marked.ranges);
    let options = if schedule == "hash" { String::new() } else { format!("{ranges}{schedule}") };
    // Each function of a group has markers of its own, and so has each thread.
    let copies =
        (1 + form / 2) * if schedule.starts_with("parallel") && !needs_sweep { 3 } else { 1 };
    let most_terms = marked
        .most_terms
        .as_ref()
        .map_or("None".into(), |most| format!("Some(|n| {copies} * {most})"));
    let plain = marked.body.replace("monotone!", "").replace("range_query!", "");
    format!(
        "{}{}fn check{seed}() {{ check(Case {{ seed: {seed}, plain: plain{seed}::solve, marked: marked{seed}::solve, most_terms: {most_terms}, large: {} }}); }}\n",
        module(&format!("plain{seed}"), &marked, (&ranges, form), &plain),
        module(&format!("marked{seed}"), &marked, (&options, form), &marked.body),
        marked.large,
    )
}
