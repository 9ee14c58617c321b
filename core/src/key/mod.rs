//! What may be a key, and how keys are told apart.

pub(crate) mod argument;
pub(crate) mod checks;
pub(crate) mod discrete;
#[warn(missing_docs)]
pub(crate) mod finite;
pub(crate) mod identity;
pub(crate) mod mixer;
pub(crate) mod point;
