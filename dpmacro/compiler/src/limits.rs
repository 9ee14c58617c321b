//! The runtime's limits, whose reasons are in its own `limits.rs`. A test holds the two together.

/// The longest tuple that is a key, and the most keys of a handle.
pub const LONGEST_TUPLE: usize = 12;

/// The most offsets of a stencil.
pub const MOST_OFFSETS: usize = 12;

/// How far a stencil's offset may reach along a key.
pub const LONGEST_OFFSET: usize = 4;
