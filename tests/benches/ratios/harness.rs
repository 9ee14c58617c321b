//! Times the sides of a row in turns, and prints it.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use cpu_time::{ProcessTime, ThreadTime};
use memo_dp::__private::with_sweeps_instructions;

/// The sides take turns, at least this often and for at least this long; the best time counts.
const ROUNDS: usize = 7;
const PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy)]
pub(crate) enum Clock {
    /// This thread's processor time, which leaves out the time that a shared machine takes away.
    Thread,
    /// The whole process's, where a side works on a thread of its own.
    Process,
    /// For several threads at once.
    Wall,
}

impl Clock {
    #[inline(never)]
    pub(crate) fn time<R>(self, work: impl FnOnce() -> R) -> Duration {
        let (thread, process, wall) = (ThreadTime::now(), ProcessTime::now(), Instant::now());
        black_box(work());
        match self {
            Clock::Thread => thread.elapsed(),
            Clock::Process => process.elapsed(),
            Clock::Wall => wall.elapsed(),
        }
    }
}

pub(crate) struct Bench {
    filter: String,
}

/// A row that is yet to be measured.
pub(crate) struct Row<'a> {
    name: &'a str,
    is_wanted: bool,
    clock: Clock,
    /// The most that ours may take, over the baseline with default flags.
    target: Option<f64>,
}

impl Bench {
    pub(crate) fn new(filter: String) -> Self {
        println!(
            "| Work | Ours, ms | Baseline, ms | Ratio | Ratio at equal instructions | Target |"
        );
        println!("|---|--:|--:|--:|--:|--:|");
        Bench { filter }
    }

    pub(crate) fn wants(&self, name: &str) -> bool {
        name.contains(&self.filter)
    }

    pub(crate) fn row<'a>(&self, name: &'a str, target: impl Into<Option<f64>>) -> Row<'a> {
        Row { name, is_wanted: self.wants(name), clock: Clock::Thread, target: target.into() }
    }
}

impl Row<'_> {
    pub(crate) fn on(self, clock: Clock) -> Self {
        Row { clock, ..self }
    }

    /// For two sides that use the same instructions. They must agree on the answer.
    pub(crate) fn compare<R: PartialEq + Debug>(
        self,
        ours: impl Fn() -> R,
        baseline: impl Fn() -> R,
    ) {
        self.measure(ours, baseline);
    }

    /// [`Row::compare`], which returns the ratio if the row is wanted.
    pub(crate) fn measure<R: PartialEq + Debug>(
        self,
        ours: impl Fn() -> R,
        baseline: impl Fn() -> R,
    ) -> Option<f64> {
        self.is_wanted.then(|| assert_eq!(ours(), baseline(), "{}", self.name))?;
        self.times(&[&|| self.clock.time(&ours), &|| self.clock.time(&baseline)])
    }

    /// For a sweep, which picks its instructions at run time. The baseline is compiled for those as
    /// well, so it and all that it calls must be `#[inline(always)]`.
    pub(crate) fn compare_sweep<R: PartialEq + Debug>(
        self,
        ours: impl Fn() -> R,
        baseline: impl Fn() -> R + Copy,
    ) {
        if self.is_wanted {
            let (portable, dispatched) = (|| baseline(), || with_sweeps_instructions(baseline));
            assert_eq!([ours(), ours()], [portable(), dispatched()], "{}", self.name);
            let clock = self.clock;
            self.times(&[&|| clock.time(&ours), &|| clock.time(portable), &|| {
                clock.time(dispatched)
            }]);
        }
    }

    /// For sides that time themselves: ours, the baseline, and perhaps that with our instructions.
    pub(crate) fn times(&self, sides: &[&dyn Fn() -> Duration]) -> Option<f64> {
        if !self.is_wanted {
            return None;
        }
        let (start, mut rounds, mut best) = (Instant::now(), 0, vec![f64::MAX; sides.len()]);
        while rounds < ROUNDS || start.elapsed() < PATIENCE {
            for (best, side) in best.iter_mut().zip(sides) {
                *best = best.min(side().as_secs_f64() * 1e3);
            }
            rounds += 1;
        }
        let (name, ours, baseline, ratio) = (self.name, best[0], best[1], best[0] / best[1]);
        let level = best.get(2).map_or_else(String::new, |time| format!("{:.2}", ours / time));
        let verdict =
            |target: f64| format!("{target}{}", if ratio > target { " MISSED" } else { "" });
        let target = self.target.map_or_else(String::new, verdict);
        println!("| {name} | {ours:.1} | {baseline:.1} | {ratio:.2} | {level} | {target} |");
        Some(ratio)
    }
}

/// A row of [`Row::compare_sweep`], from two expressions.
macro_rules! sweep_row {
    ($bench:expr, $name:expr, $target:expr, $ours:expr, $baseline:expr) => {
        $bench.row($name, $target).compare_sweep(
            || $ours,
            #[inline(always)]
            || $baseline,
        )
    };
}

pub(crate) use sweep_row;
