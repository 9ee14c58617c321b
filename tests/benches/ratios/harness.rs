use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// The two sides take turns, at least this often and for at least this long; the best time counts.
const ROUNDS: usize = 7;
const PATIENCE: Duration = Duration::from_millis(1500);

pub(crate) struct Bench {
    filter: String,
}

impl Bench {
    pub(crate) fn new(filter: String) -> Self {
        println!("| Work | Ours, ms | Baseline, ms | Ratio | Target |\n|---|--:|--:|--:|--:|");
        Bench { filter }
    }

    pub(crate) fn wants(&self, name: &str) -> bool {
        name.contains(&self.filter)
    }

    /// Prints a row. The two sides must agree on the answer.
    pub(crate) fn row<R: PartialEq + Debug>(
        &mut self,
        name: &str,
        target: impl Into<Option<f64>>,
        ours: impl Fn() -> R,
        baseline: impl Fn() -> R,
    ) {
        if self.wants(name) {
            assert_eq!(ours(), baseline(), "{name}");
            self.times(name, target, || timed(&ours), || timed(&baseline));
        }
    }

    /// Prints a row for two sides that time themselves.
    pub(crate) fn times(
        &mut self,
        name: &str,
        target: impl Into<Option<f64>>,
        ours: impl Fn() -> Duration,
        baseline: impl Fn() -> Duration,
    ) {
        if !self.wants(name) {
            return;
        }
        let (start, mut rounds, mut best) = (Instant::now(), 0, [Duration::MAX; 2]);
        while rounds < ROUNDS || start.elapsed() < PATIENCE {
            best = [best[0].min(ours()), best[1].min(baseline())];
            rounds += 1;
        }
        let [ours, baseline] = best.map(|time| time.as_secs_f64() * 1e3);
        let ratio = ours / baseline;
        let verdict =
            |target: f64| format!("{target}{}", if ratio > target { " MISSED" } else { "" });
        let target = target.into().map_or_else(String::new, verdict);
        println!("| {name} | {ours:.1} | {baseline:.1} | {ratio:.2} | {target} |");
    }
}

pub(crate) fn timed<R>(work: impl FnOnce() -> R) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}
