//! The runtime's own source text, from which `memo-dp bundle` takes what a program uses.
//!
//! A bundle puts these files in one module, with `cfg(bundled)` set. So they must build on Rust 1.75
//! with `std` alone, give their items distinct names, and name each other's items only through
//! `use`. The bundler's tests fail on any breach, and on a file that is missing here.

macro_rules! texts {
    ($($path:literal)*) => {
        &[$(($path, include_str!($path))),*]
    };
}

/// Each file's path and text.
pub const SOURCE: &[(&str, &str)] = texts! {
    "error.rs"
    "frames.rs"
    "group.rs"
    "handle.rs"
    "keep.rs"
    "key/argument.rs"
    "key/checks.rs"
    "key/discrete.rs"
    "key/finite.rs"
    "key/identity.rs"
    "key/mixer.rs"
    "key/mod.rs"
    "lib.rs"
    "limits.rs"
    "recursion_checks.rs"
    "shape/finite_axis.rs"
    "shape/grid.rs"
    "shape/line.rs"
    "shape/mod.rs"
    "shape/ragged.rs"
    "show.rs"
    "site.rs"
    "stack/main_thread.rs"
    "stack/mod.rs"
    "stack/thread_stack.rs"
    "stats.rs"
    "store/cells.rs"
    "store/entries.rs"
    "store/mod.rs"
    "sweep/fronts/buffers.rs"
    "sweep/fronts/cells.rs"
    "sweep/fronts/fill.rs"
    "sweep/fronts/mod.rs"
    "sweep/machine/inlined_chain.rs"
    "sweep/machine/instructions.rs"
    "sweep/machine/interior.rs"
    "sweep/machine/mod.rs"
    "sweep/machine/unrolled.rs"
    "sweep/mod.rs"
    "sweep/reader.rs"
    "sweep/recovery.rs"
    "sweep/retention.rs"
    "sweep/run.rs"
    "sweep/schedules/cross.rs"
    "sweep/schedules/in_place.rs"
    "sweep/schedules/layers.rs"
    "sweep/schedules/mod.rs"
    "sweep/schedules/nested_loops.rs"
    "sweep/schedules/stencil.rs"
    "sweep/schedules/window.rs"
    "sweep/tiles.rs"
    "table/array.rs"
    "table/hash.rs"
    "table/mod.rs"
    "table/recur.rs"
    "trace/all_steps.rs"
    "trace/dot.rs"
    "trace/mod.rs"
    "trace/solution.rs"
    "tracer.rs"
    "tuples.rs"
};
