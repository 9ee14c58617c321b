//! Limits that the compiler plans within. It cannot import them, so it has a copy, which a test
//! compares with these.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

/// The longest tuple that is a key, and the most keys of a handle.
pub const LONGEST_TUPLE: usize = 12;

/// The most offsets of a stencil. Each call is compared with each, in a loop that is unrolled.
pub const MOST_OFFSETS: usize = 12;

/// How far a stencil's offset may reach along a key, and the optimiser still be told of it.
pub const LONGEST_OFFSET: usize = 4;
