use std::fmt;
use std::ops::RangeInclusive;

/// An input that a puzzle does not take. Its text names the value and what was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(pub(crate) String);

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Invalid {}

impl Invalid {
    pub(crate) fn out_of(
        range: &RangeInclusive<usize>,
        what: &str,
        found: impl fmt::Display,
    ) -> Self {
        let (least, most) = (range.start(), range.end());
        Invalid(format!("{what} is {found}; expected a whole number from {least} to {most}"))
    }
}

pub(crate) fn within(
    range: &RangeInclusive<usize>,
    what: &str,
    value: usize,
) -> Result<usize, Invalid> {
    if range.contains(&value) { Ok(value) } else { Err(Invalid::out_of(range, what, value)) }
}
