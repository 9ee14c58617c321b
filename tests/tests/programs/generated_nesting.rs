// How the runs of a generated body nest, which tells a sweep from top-down where the answer cannot.

thread_local!(static DEPTH: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

static OUTERMOST: AtomicUsize = AtomicUsize::new(0);
static DEEPEST: AtomicUsize = AtomicUsize::new(0);
static ON_WORKERS: AtomicUsize = AtomicUsize::new(0);

/// The calling thread can finish a small table before any worker wakes. While this is set, it is slow until one has.
static AWAITS_WORKERS: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);

/// One run of a body, until it returns or unwinds.
struct Run;

impl Run {
    fn begin() -> Self {
        thread_local!(static IS_WORKER: bool = !cfg!(bundle) && std::thread::current().name() != Some("main"));
        let outer = DEPTH.replace(DEPTH.get() + 1);
        OUTERMOST.fetch_add(usize::from(outer == 0), Relaxed);
        DEEPEST.fetch_max(outer + 1, Relaxed);
        ON_WORKERS.fetch_add(IS_WORKER.with(|is_worker| usize::from(*is_worker)), Relaxed);
        if AWAITS_WORKERS.load(Relaxed) && ON_WORKERS.load(Relaxed) == 0 {
            std::thread::sleep(std::time::Duration::from_micros(20));
        }
        Run
    }
}

impl Drop for Run {
    fn drop(&mut self) { DEPTH.set(DEPTH.get() - 1); }
}

#[derive(Debug)]
struct Nesting {
    /// The runs that began inside no other. Top-down has one, and a sweep one for each cell.
    outermost: usize,
    deepest: usize,
    on_workers: usize,
}

impl Nesting {
    fn of<R>(work: impl FnOnce() -> R) -> (R, Self) {
        let counts = [&OUTERMOST, &DEEPEST, &ON_WORKERS];
        counts.iter().for_each(|count| count.store(0, Relaxed));
        let result = work();
        let [outermost, deepest, on_workers] = counts.map(|count| count.load(Relaxed));
        (result, Nesting { outermost, deepest, on_workers })
    }

    /// `None` if there were too few runs to tell. In a sweep they nest `swept_depth` deep at most.
    fn course(&self, swept_depth: usize) -> Option<&'static str> {
        match (self.outermost, self.deepest > swept_depth) {
            (1, true) => Some("top-down"),
            (_, true) => Some("mixed"),
            (..8, false) => None,
            _ if self.on_workers > 0 => Some("shared"),
            _ => Some("swept"),
        }
    }
}
