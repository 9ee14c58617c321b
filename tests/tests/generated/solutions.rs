//! Functions with steps, each beside a list of its ways to go on, from which the harness enumerates every solution.

use memo_dp_tests::Random;

pub(crate) const PRELUDE: &str = include_str!("../programs/generated_solutions.rs");

/// Where the states of `i` and `j` lie, and how they go on.
struct Shape {
    ranges: &'static str,
    root: &'static str,
    is_base: &'static str,
    /// Each a range of `k`, and the keys of a child or two.
    moves: &'static [(&'static str, &'static [&'static str])],
}

const GRID: &str = "i in 0..=LAYERS, j in 0..=d.n";

// Without ranges, a key that is passed on as it is would be context.
const SHAPES: [Shape; 4] = [
    Shape {
        ranges: GRID,
        root: "LAYERS, d.n",
        is_base: "i == 0",
        moves: &[
            ("0..=j", &["i - 1, k"]),
            ("j.saturating_sub(2)..j", &["i - 1, k"]),
            ("0..=j", &["i - 1, k", "i - 1, j - k"]),
            ("0..j", &["i - 1, k", "i - 1, k"]),
        ],
    },
    Shape {
        ranges: GRID,
        root: "LAYERS, d.n",
        is_base: "j == 0",
        moves: &[("0..j", &["i + 0, k"]), ("j.saturating_sub(2)..j", &["i + 0, k"])],
    },
    Shape {
        ranges: "i in 0..=d.n, j in 0..=d.n",
        root: "0, d.n",
        is_base: "j <= i + 1",
        moves: &[("i + 1..j", &["i, k", "k, j"])],
    },
    Shape {
        ranges: GRID,
        root: "LAYERS, d.n",
        is_base: "i == 0 || j == 0",
        moves: &[("0..2", &["i - 1, j - 1"]), ("0..1", &["i - 1, j"]), ("0..1", &["i, j - 1"])],
    },
];

/// Some of a body's candidates.
struct Arm {
    /// An `Option` of the best. `F(` begins a recursive call.
    best: String,
    /// Statements that add them to the harness's `ways`.
    ways: String,
    needs_sweep: bool,
}

fn arm(random: &mut Random, shape: &Shape, (number, count): (usize, usize), ending: &str) -> Arm {
    let (range, children) = random.pick(shape.moves);
    let can_share = children.iter().all(|keys| keys.ends_with(", k"));
    let is_convex = count == 1 && children.len() == 1 && can_share;
    let kinds = ["", "range_query!", "by value", "monotone!"];
    let kind = random.pick(&kinds[..if can_share { 3 + usize::from(is_convex) } else { 1 }]);
    let (marker, filter, cost) = match kind {
        "" => (kind, random.pick(&["true", "k % 3 != 1"]), "d.noise[(k + j) % 7]"),
        "range_query!" => (kind, random.pick(&["true", "k % 3 != 1"]), "d.noise[k]"),
        "by value" => ("range_query!", "d.noise[k] <= d.noise[j]", "d.noise[k + 1]"),
        _ if ending == "min" => (kind, "true", "((j - k) as i64).pow(2)"),
        _ => (kind, "true", "-((j - k) as i64).pow(2)"),
    };
    let join = random.pick(&["A + B", "A.max(B)", "2 * A + B"]);
    let term = |value_of: &dyn Fn(usize) -> String| {
        let second = if children.len() > 1 { value_of(1) } else { "0".into() };
        let join = if kind == "monotone!" { "A" } else { join };
        format!("{} + {cost}", join.replace('B', &second).replace('A', &value_of(0)))
    };
    let (called, given) =
        (term(&|at| format!("F({})", children[at])), term(&|at| format!("values[{at}]")));
    let stage = if filter == "true" { String::new() } else { format!(".filter(|&k| {filter})") };
    let chain = |term: &str| format!("{marker}(({range}){stage}.map(|k| {term}).{ending}())");
    let is_around = !marker.is_empty() && random.below(2) == 0;
    let (best, label, added) = if is_around {
        let whole = format!("{}.unwrap_or(50) + d.noise[j]", chain(&called));
        (format!("Some(step!(({number}, None), {whole}))"), "None", " + d.noise[j]")
    } else {
        (chain(&format!("step!(({number}, Some(k)), {called})")), "Some(k)", "")
    };
    let children: Vec<_> = children.iter().map(|keys| format!("({keys})")).collect();
    let mut ways = format!(
        "let before = ways.len(); for k in ({range}).filter(|&k: &usize| {filter}) {{
            ways.push((({number}, {label}), vec![{}], Box::new(move |values| {given}{added})));
        }}",
        children.join(", ")
    );
    if is_around {
        let empty = format!("(({number}, None), vec![], Box::new(move |_| 50{added}))");
        ways.extend(["if ways.len() == before { ways.push(", &empty, "); }"]);
    }
    Arm { best, ways, needs_sweep: matches!(kind, "by value" | "monotone!") }
}

pub(crate) fn functions(seed: u64) -> String {
    let random = &mut Random(seed);
    let shape = &SHAPES[random.pick(&[0, 0, 1, 1, 2, 3])];
    let ((ending, sign), count) = (random.pick(&[("min", 1), ("max", -1)]), 1 + random.below(2));
    let arms: Vec<_> = (0..count).map(|at| arm(random, shape, (at, count), ending)).collect();
    let Shape { ranges, root, is_base, .. } = shape;
    let schedules = [", bottom_up", ", parallel", "", "hash"];
    let schedule =
        random.pick(&schedules[..if arms.iter().any(|arm| arm.needs_sweep) { 2 } else { 4 }]);
    let options = if schedule == "hash" { String::new() } else { format!("{ranges}{schedule}, ") };
    let bests: Vec<_> = arms.iter().map(|arm| &*arm.best).collect();
    let body = format!(
        "if {is_base} {{ return d.noise[j]; }} [{}].into_iter().flatten().{ending}().unwrap_or(77)",
        bests.join(", ")
    );
    let handle = format!("#[memo_dp({options}handle = table, steps = Label)]");
    let function = |name: &str, callee: &str| {
        let body = body.replace("F(", &format!("{callee}(d, "));
        format!("pub fn {name}(d: &Data, i: usize, j: usize) -> i64 {{ {body} }}")
    };
    // A function that has only its own keys' values to pass on would have context in their place.
    let form = random.pick(if schedule == "hash" { &[0, 1][..] } else { &[0, 0, 1, 2] });
    let (items, start) = match form {
        0 => (format!("{handle} {}", function("f", "f")), "let table = table(d, i, j);".into()),
        1 => {
            let body = body.replace("F(", "f(");
            (
                String::new(),
                format!("capture! {{ {handle} fn f(i: usize, j: usize) -> i64 {{ {body} }} }}"),
            )
        }
        _ => (
            format!("{handle} {} #[memo_dp({options})] {}", function("f", "g"), function("g", "f")),
            "let table = table(d, i, j);".into(),
        ),
    };
    let at = if form == 1 || schedule != "hash" { ".at(i, j)" } else { "" };
    let ways: String = arms.iter().map(|arm| &*arm.ways).collect();
    format!(
        "{}mod case{seed} {{ use super::*; {items}
            pub fn solve(d: &Data, (i, j): State) -> Answers {{
                {start} let ranked = table{at}.ranked_by(|a, b| ({sign} * a).cmp(&({sign} * b))).collect();
                let walks = (0..3).map(|start| table{at}.steps_by(picker(start)).collect()).collect();
                (ranked, table{at}.steps().collect(), walks)
            }}
            pub fn ways<'a>(d: &'a Data, i: usize, j: usize) -> Result<Vec<Way<'a>>, i64> {{
                if {is_base} {{ return Err(d.noise[j]); }}
                let mut ways: Vec<Way<'a>> = Vec::new(); {ways}
                if ways.is_empty() {{ Err(77) }} else {{ Ok(ways) }}
            }}
        }}
        fn check{seed}() {{ check({seed}, Oracle {{ ways: case{seed}::ways, sign: {sign} }}, |d| ({root}), case{seed}::solve); }}\n",
        if form == 2 { "#[memo_dp] " } else { "" },
    )
}
