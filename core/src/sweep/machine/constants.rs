//! Values that are known to the compiler, for the fields of a plan. The loops that are compiled for it have them as constants.

#[derive(Clone, Copy)]
pub struct Count<const N: usize>;

#[derive(Clone, Copy)]
pub struct Flag<const IS_SET: bool>;

pub const YES: Flag<true> = Flag;
pub const NO: Flag<false> = Flag;
