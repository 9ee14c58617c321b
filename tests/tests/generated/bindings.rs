//! Random ways to bind, hide and pass on parameters, where the macro must tell context from keys.

use memo_dp_tests::Random;

/// Every function is `f(data, a, b, n)`. It ends because `n` falls, and `a` and `b` stay in `0..5`.
pub(crate) const PRELUDE: &str = r#"
#![allow(warnings)]
use std::cell::Cell;
thread_local!(static RUNS: Cell<u32> = Cell::new(0));
macro_rules! declare { ($name:ident = $value:expr) => { let $name = $value; }; }
macro_rules! with { ($name:ident, $value:expr => $body:expr) => {{ let $name = $value; $body }}; }
macro_rules! twice { ($value:expr) => { 2 * $value }; }
type F = fn(&[i64], i64, i64, i64) -> i64;
fn compare(seed: u64, most_runs: u32, plain: F, ours: F) {
    for (case, data) in [[1, 2, 3, 4, 0, 2], [4, 4, 0, 1, 3, 1]].iter().enumerate() {
        for (a, b, n) in [(0, 1, 5), (3, 3, 4), (4, 2, 0), (2, 0, 1)] {
            assert_eq!(ours(data, a, b, n), plain(data, a, b, n), "seed {seed}, case {case}, f({a}, {b}, {n})");
        }
        RUNS.set(0);
        ours(data, 1, 2, 30);
        assert!(RUNS.get() <= most_runs, "seed {seed}: {} runs", RUNS.get());
    }
}
"#;

struct Generator {
    random: Random,
    calls: usize,
    /// Whether `data` may be replaced by a part of itself, which makes it a key.
    slices: bool,
}

impl Generator {
    fn small(&mut self) -> String {
        let forms = ["a", "b", "(a + 1) % 5", "(a + b) % 5", "4 - b", "data[0]", "n % 5", "2i64"];
        self.random.pick(&forms).into()
    }

    fn argument(&mut self, own: &str, other: &str) -> String {
        match self.random.below(10) {
            0 => other.into(),
            1 => self.small(),
            2 => format!("({own} - 1).max(0)"),
            _ => own.into(),
        }
    }

    fn call(&mut self) -> String {
        self.calls += 1;
        let forms = ["data", "data", "&data", "&*data", "&data[usize::from(data.len() > 4)..]"];
        let data = self.random.pick(&forms[..4 + usize::from(self.slices)]);
        let n = self.random.pick(&["n - 1", "n - 1", "n - 2", "n / 2"]);
        format!("f({data}, {}, {}, {n})", self.argument("a", "b"), self.argument("b", "a"))
    }

    fn value(&mut self, depth: usize) -> String {
        if self.calls >= 3 {
            return self.small();
        }
        if depth == 0 {
            return self.call();
        }
        let (name, small, inner) =
            (self.random.pick(&["a", "b", "c"]), self.small(), self.value(depth - 1));
        match self.random.below(14) {
            0 => format!("{{ let {name} = {small}; {inner} }}"),
            1 => format!("{{ let (a, b) = (b, a); {inner} }}"),
            2 => {
                format!("{{ let mut sum = 0; for {name} in [{small}] {{ sum += {inner}; }} sum }}")
            }
            3 => format!("(match {small} {{ 0 => 7, {name} => {inner} }})"),
            4 => format!("(0..1).map(|_| {small}).map(|{name}: i64| {inner}).max().unwrap()"),
            5 => format!("{{ declare!({name} = {small}); {inner} }}"),
            6 => format!("with!({name}, {small} => {inner})"),
            7 => format!("twice!({inner})"),
            8 => format!("vec![{inner}][0]"),
            9 => format!(
                "(if let Some({name}) = Some({small}).filter(|x| *x > 1) {{ {inner} }} else {{ {} }})",
                self.value(0)
            ),
            10 => format!("{{ let {name} = {small}; {name} }}.wrapping_add({inner})"),
            _ => format!("(3 * ({inner}) + ({})) % 1009", self.value(depth - 1)),
        }
    }

    /// With ranges every possible key needs one, and they are too tight as often as not.
    fn options(&mut self) -> &'static str {
        if self.slices {
            return self.random.pick(&[
                "",
                "by_content(data)",
                "keep, by_content(data)",
                "handle = table",
            ]);
        }
        self.random.pick(&[
            "",
            "handle = table",
            "a in 0..5, b in 0..5, n in -1..=n",
            "a in 1..3, b in |a| a..=4, n in 2..9",
            "a in 0..5, b in 0..5, n in -1..=n, bottom_up",
            "a in 0..=a, b in 1..5, n in 0..4, bottom_up",
            "n in 1..n, a in 0..5, b in |a| 0..=a, bottom_up",
        ])
    }
}

/// Both twins, and `check{seed}()`.
pub(crate) fn functions(seed: u64) -> String {
    // Three slices, 25 pairs and 32 values of `n`; a sweep may repeat some of them top-down.
    const MOST_RUNS: usize = 3 * 25 * 32;
    let mut random = Random(seed);
    let slices = random.below(4) == 0;
    let mut generator = Generator { random, calls: 0, slices };
    let (options, value) = (generator.options(), generator.value(3));
    let (a, change) =
        generator.random.pick(&[("a", ""), ("a", ""), ("a", ""), ("mut a", "a = (a + 2) % 5;")]);
    let function = format!(
        "pub fn f(data: &[i64], {a}: i64, b: i64, n: i64) -> i64 {{
            crate::RUNS.set(crate::RUNS.get() + 1);
            if n <= 0 {{ return a * 5 + b + data[1] + n; }}
            {change}
            ({value}) % 1009
        }}"
    );
    format!(
        "mod plain{seed} {{ {function} }}\nmod ours{seed} {{ #[memo_dp::memo_dp({options})] {function} }}
        fn check{seed}() {{ compare({seed}, {MOST_RUNS}, plain{seed}::f, ours{seed}::f) }}\n"
    )
}
