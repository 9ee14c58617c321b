//! The runtime's own source text, from which `memo-dp bundle` takes what a program uses.
//!
//! A bundle puts all these files in one module, with `cfg(bundled)` set. So they must build on
//! Rust 1.75 with `std` alone, give their items distinct names, and name each other's items only
//! through `use`. `parallel` and the switching of stacks are left out.

macro_rules! texts {
    ($($path:literal)*) => {
        &[$(include_str!($path)),*]
    };
}

pub const SOURCE: &[&str] = texts! {
    "callee.rs"
    "caller.rs"
    "error.rs"
    "group.rs"
    "handle.rs"
    "keep.rs"
    "key/checks.rs"
    "key/discrete.rs"
    "key/finite.rs"
    "key/identity.rs"
    "key/mod.rs"
    "key/passed.rs"
    "lib.rs"
    "shape/every.rs"
    "shape/grid.rs"
    "shape/line.rs"
    "shape/mod.rs"
    "shape/ragged.rs"
    "show.rs"
    "site.rs"
    "stack/mod.rs"
    "stack/segments.rs"
    "stats.rs"
    "store/cells.rs"
    "store/entries.rs"
    "store/mixer.rs"
    "store/mod.rs"
    "sweep/cross.rs"
    "sweep/inner.rs"
    "sweep/layers.rs"
    "sweep/looped.rs"
    "sweep/mod.rs"
    "sweep/simd.rs"
    "sweep/stencil.rs"
    "sweep/unplanned.rs"
    "sweep/whole.rs"
    "sweep/window.rs"
    "table/array.rs"
    "table/hash.rs"
    "table/mod.rs"
    "table/recur.rs"
    "trace/all_steps.rs"
    "trace/dot.rs"
    "trace/mod.rs"
    "trace/solution.rs"
    "trace/tracer.rs"
    "tuples.rs"
};
