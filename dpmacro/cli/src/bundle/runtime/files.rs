//! The files of the runtime, and when a bundle holds each.
//!
//! A file is held if the program names one of its items, or a file that is held imports one. A file that only adds
//! methods or impls has a rule here instead.

pub(super) struct File {
    pub(super) name: &'static str,
    pub(super) text: &'static str,
    /// The files that it does not import, and whose methods it calls. The list has them in parentheses.
    pub(super) uses: &'static [&'static str],
    /// It is held once all these files are, if the program has one of the `words` or there are none.
    /// A word after a dot is a method's name.
    pub(super) with: &'static [&'static str],
    pub(super) words: &'static [&'static str],
}

/// A file of the runtime's own, or one that it shares with `core/`.
macro_rules! text {
    ($name:ident) => {
        include_str!(concat!("../../../runtime/", stringify!($name), ".rs"))
    };
    ($name:ident $shared:literal) => {
        include_str!(concat!("../../../../../core/src/", $shared, ".rs"))
    };
}

macro_rules! files {
    ($($name:ident $(= $shared:literal)? $(($($uses:ident),+))? $(with $($with:ident)+ $(: $($word:literal)+)?)?,)*) => {
        /// In the order of a bundle, where a macro must stand before its uses.
        pub(super) const FILES: &[File] = &[$(File {
            name: stringify!($name),
            text: text!($name $($shared)?),
            uses: &[$($(stringify!($uses)),+)?],
            with: &[$($(stringify!($with)),+)?],
            words: &[$($($($word),+)?)?],
        }),*];
    };
}

files! {
    tuples = "tuples",
    limits = "limits",
    unrolled = "sweep/machine/unrolled",
    show,
    failure,
    error,
    stack,
    large_main,

    // Keys
    hash,
    identity,
    discrete,
    chars,
    finite,
    finite_tuples,

    // Tables
    shape,
    no_ranges,
    line,
    grid,
    ragged,
    narrowing(within) with line: ".starting_at" ".ending_at" ".right_of" ".left_of",
    within with line: ".cut_at",
    table,
    strict,
    learned,
    skipping,
    keep,
    recent = "recent",
    shelves = "shelves",
    kept = "kept",
    keep_in,
    clear,
    group,
    body_checks,
    recursion_checks = "recursion_checks",
    namesakes = "namesakes",

    // Cycles
    vacancy,
    pages,
    lists = "cycles/lists",
    graph = "cycles/graph",
    rule = "cycles/rule",
    settling = "cycles/settling",
    best_first = "cycles/best_first",
    fixpoint = "cycles/fixpoint",
    cycles,
    revisit,
    guards = "guards",
    guarded,

    // Sweeps
    guard,
    in_place with table: ".in_place",
    order,
    grid_order with order grid,
    calls,
    leaving,
    diagonals with grid: ".diagonal_sweep",
    sweep,
    checkpoints with sweep: ".with_checkpoints",
    held,
    in_order with sweep: ".in_order",
    vectors,
    preload = "sweep/machine/preload",
    layers with sweep: ".by_layers",
    own_layer with layers: ".fill_own",
    bases,
    layer_bases with layers: ".with_bases",
    cross,
    chains,
    stencil with diagonals,
    hull,
    lanes(leaving),

    // Handles
    tracer,
    handle,
    by_keys with handle: ".get",
    lent,
    attempt with handle: ".try_value" ".try_get",
    steps with handle: ".steps",
    solution with handle: ".solution" ".at",
    grounding = "grounding",
    grounded,
    backtracking = "trace/backtracking",
    all_steps with handle: ".all_steps",
    script = "script",
    subject = "trace/subject",
    scripted(steps),
    steps_by = "trace/steps_by",
    picking(scripted) with handle: ".steps_by",
    judge = "trace/judge",
    k_best = "trace/k_best",
    ranked_by = "trace/ranked_by",
    ranking(scripted) with handle: ".ranked_by",
    stats = "stats",
    survey with handle: ".stats" ".entries" ".for_each",
    swept_survey with survey sweep,
    watch with handle: ".try_value_with",
    dot(steps) with handle: ".dot",

    // Markers
    terms,
    filters with terms: ".filter" ".filter_map",
    best,
    total_order = "markers/total_order",
    checks,
    reduction,
    range_query,
    value_tree = "markers/by_value/value_tree",
    growing = "markers/by_value/growing",
    by_value,
    sums with reduction: ".summed",
    products with reduction: ".multiplied",
    untyped with reduction: ".like_terms",
    monotone(best),
    unwrapping,
    frontier,
    guided_survey with frontier swept_survey,
    halving with monotone: ".by_halving",
    trials with monotone: ".by_trials",
    knuth with monotone: ".within_knuths_bounds",
    traced(best) with terms tracer: ".traced",
    ranked with range_query tracer: ".shared_winner",
}
