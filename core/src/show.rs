//! Shows a value with `Debug` if its type has it, without requiring that it does.

use std::fmt::{self, Debug, Write};

/// Keys can be whole trees; a message needs only their start.
const LONGEST: usize = 120;

/// A method call on `&&Probe(&value)` finds an impl for `&Probe` first, and else one for `Probe`.
pub struct Probe<'a, T>(pub &'a T);

pub trait Shown {
    fn shown(&self) -> String;
}

impl<T: Debug> Shown for &Probe<'_, T> {
    fn shown(&self) -> String {
        let mut text = Clipped(String::new());
        if write!(text, "{:?}", self.0).is_err() {
            text.0.push_str("...");
        }
        text.0
    }
}

impl<T> Shown for Probe<'_, T> {
    fn shown(&self) -> String {
        "_".into()
    }
}

/// Stops formatting, by failing, once it is full.
struct Clipped(String);

impl Write for Clipped {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for c in text.chars() {
            if self.0.len() >= LONGEST {
                return Err(fmt::Error);
            }
            self.0.push(c);
        }
        Ok(())
    }
}

/// The text of the value behind a reference.
#[doc(hidden)]
#[macro_export]
macro_rules! __shown {
    ($value:expr) => {{
        use $crate::__private::Shown as _;
        (&&$crate::__private::Probe($value)).shown()
    }};
}

/// Keys and their values, as in `i = 1, j = 2`.
pub fn name_keys(keys: &[(&str, String)]) -> String {
    let named: Vec<_> = keys.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    named.join(", ")
}
