// What the handles of generated recurrences are asked, with their tables whole and in tiny blocks.

/// A candidate is `own + factor * child`.
#[derive(Clone, Debug, PartialEq)]
struct Label { own: u64, factor: u64 }

#[derive(Debug, PartialEq)]
struct Trace { labels: Vec<Label>, leaf: Vec<i64>, first_few: Vec<Vec<Label>> }

macro_rules! trace {
    ($solution:expr, $numbers:ident) => {{
        let mut state = $solution;
        let (labels, first_few) = (state.steps().collect(), state.all_steps().take(4).collect());
        while let Some(child) = state.children().next() { state = child; }
        Trace { labels, first_few, leaf: $numbers(state.key()) }
    }};
}

/// A handle, with its keys as numbers.
struct Table<'a> {
    get: &'a dyn Fn(&[i64]) -> u64,
    watched: &'a dyn Fn(&mut dyn FnMut(Stats) -> ControlFlow<()>) -> Result<u64, Error>,
    stats: &'a dyn Fn() -> Stats,
    entries: &'a dyn Fn() -> Vec<(Vec<i64>, u64)>,
    dot: &'a dyn Fn() -> String,
    for_each: Option<&'a dyn Fn(&mut dyn FnMut(Vec<i64>, u64))>,
    trace: Option<&'a dyn Fn(&[i64]) -> Trace>,
}

/// What must not depend on how much of the table is kept.
#[derive(Debug, Default, PartialEq)]
struct Answers { traces: Vec<Trace>, entries: Vec<(Vec<i64>, u64)>, dot: String }

fn check_handles(trial: &Trial, corners: &[Vec<i64>], turn: usize, dice: &mut Dice) {
    let Some(handle) = trial.case.handle else { return };
    let others = &Vec::from_iter(corners.iter().cloned().chain((0..20).map(|_| dice.key_in(&trial.domain()))));
    others.iter().for_each(|other| drop(trial.oracle(other)));
    let mines = Some(CACHE.with_borrow(|cache| HashSet::from_iter(cache.keys().cloned())));
    let mut whole = None;
    for length in [None, Some([1, 2, 3, 5, 8][turn % 5])] {
        force_chunks(length);
        let mut with_new = |what: &str, check: &mut dyn FnMut(&Table, &mut Dice)| {
            *REACHED.write().unwrap() = mines.clone();
            RUNS.store(0, Relaxed);
            let place = format!("{}, blocks of {length:?}, {what}", trial.place);
            quietly(&place, || handle(trial.a, trial.b, trial.key, &mut |table| check(table, dice)));
        };
        with_new("lookups", &mut |table, _| {
            trial.watch("handle", trial.case.handle_sweeps, || (table.get)(trial.key));
            check_gets(trial, table, others);
            // A tile runs a few cells of its neighbour's again.
            trial.check_runs(if length.is_none() { 1 } else { 3 }, "gets");
            let entries = (table.entries)();
            assert!(others.iter().all(|other| entries.iter().any(|entry| entry.0 == *other)), "entries()");
            entries.iter().for_each(|(key, value)| assert_eq!(*value, trial.oracle(key), "entries() at {key:?}"));
        });
        with_new("tracing", &mut |table, _| {
            let found = answers(trial, table, others);
            assert_eq!(found, *whole.get_or_insert_with(|| answers(trial, table, others)));
        });
        if turn % 2 == 1 {
            continue;
        }
        with_new("for_each", &mut |table, dice| check_for_each(trial, table, dice));
        with_new("stops", &mut |table, dice| {
            check_stops(trial, table, dice);
            assert_eq!(traces(trial, table, others), whole.as_ref().unwrap().traces);
            check_gets(trial, table, others);
        });
        with_new("panics", &mut |table, dice| {
            (table.get)(trial.key);
            for other in others {
                FUSE.store(RUNS.load(Relaxed) + dice.roll() as usize % 9, Relaxed);
                let _ = catch_unwind(AssertUnwindSafe(|| table.trace.filter(|_| other[0] % 2 == 0).map(|trace| trace(other))));
                match catch_unwind(AssertUnwindSafe(|| (table.get)(other))) {
                    Ok(value) => assert_eq!(value, trial.oracle(other), "at {other:?}"),
                    Err(why) => assert_eq!(why.downcast_ref(), Some(&"a fuse")),
                }
            }
            FUSE.store(usize::MAX, Relaxed);
            assert_eq!(traces(trial, table, others), whole.as_ref().unwrap().traces);
            check_gets(trial, table, others);
        });
    }
    force_chunks(None);
    RUNS.store(0, Relaxed);
}

fn check_gets(trial: &Trial, table: &Table, others: &[Vec<i64>]) {
    for other in others.iter().rev().chain(others) {
        assert_eq!((table.get)(other), trial.oracle(other), "get at {other:?}");
    }
}

fn traces(trial: &Trial, table: &Table, others: &[Vec<i64>]) -> Vec<Trace> {
    let starts = [trial.key].into_iter().chain(others.iter().rev().take(2).map(|key| &key[..]));
    let replayed = |start| {
        let trace = table.trace?(start);
        let value = trace.labels.iter().rfold(trial.oracle(&trace.leaf), |child, step| (step.own + step.factor * child) & trial.case.mask);
        assert_eq!((value, &trace.first_few[0]), (trial.oracle(start), &trace.labels), "from {start:?} to {:?}", trace.leaf);
        Some(trace)
    };
    starts.filter_map(replayed).collect()
}

fn answers(trial: &Trial, table: &Table, others: &[Vec<i64>]) -> Answers {
    let traces = traces(trial, table, others);
    // Otherwise the states that are known depend on which reads were planned.
    if !trial.case.is_predictable || trial.a.len() > 8 {
        return Answers { traces, ..Answers::default() };
    }
    let (dot, mut entries) = ((table.dot)(), (table.entries)());
    entries.sort();
    Answers { traces, entries, dot }
}

fn check_for_each(trial: &Trial, table: &Table, dice: &mut Dice) {
    let (Some(for_each), Some(is_in_ranges)) = (table.for_each, trial.case.is_in_ranges) else { return };
    *REACHED.write().unwrap() = None;
    let longer = |keys: Vec<Vec<i64>>, range: RangeInclusive<i64>| {
        Vec::from_iter(keys.iter().flat_map(|key| range.clone().map(|last| [&key[..], &[last]].concat())))
    };
    let keys = trial.domain().into_iter().fold(vec![vec![]], longer).into_iter().filter(|key| is_in_ranges(key));
    let expected = Vec::from_iter(keys.map(|key| (key.clone(), trial.oracle(&key))));
    for asks_meanwhile in [dice.roll() % 3 == 0, true] {
        let mut found = Vec::new();
        for_each(&mut |key, value| {
            found.push((key, value));
            if asks_meanwhile && dice.roll() % 50 == 0 {
                let (key, value) = &expected[dice.roll() as usize % expected.len()];
                assert_eq!((table.get)(key), *value, "get at {key:?}");
            }
        });
        found.sort();
        assert_eq!(found, expected);
        if !asks_meanwhile {
            trial.check_runs(1, "for_each");
        }
    }
    let Stats { states, spilled, cells, .. } = (table.stats)();
    assert!((expected.len()..=cells.unwrap()).contains(&(states - spilled)), "{states} states of {cells:?}");
}

fn check_stops(trial: &Trial, table: &Table, dice: &mut Dice) {
    for patience in [dice.roll() % 3, dice.roll() % 20, dice.roll() % 200, u64::MAX] {
        let (mut reports, mut states) = (0, 0);
        let outcome = (table.watched)(&mut |stats| {
            assert!(!trial.case.is_predictable || stats.states >= states, "the states fell from {states} to {stats}");
            (reports, states) = (reports + 1, stats.states);
            if reports > patience { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let expected = if reports > patience { Err(FailureKind::Stopped) } else { Ok(trial.oracle(trial.key)) };
        assert_eq!((outcome.map_err(|error| error.kind()), reports <= patience.saturating_add(1)), (expected, true));
    }
}
