//! What the runtime knows about an annotated function.

use crate::error::{Panic, fail};

const DEFAULT_MAX_STACK: usize = 2 << 30;

/// An annotated function whose keys, packed together, have the type `K`.
pub struct Site<K> {
    pub(crate) name: &'static str,
    pub(crate) show: fn(&K) -> String,
    pub(crate) panic: Panic,
    pub(crate) stack_limit: usize,
}

impl<K> Site<K> {
    #[inline]
    pub fn new(name: &'static str, show: fn(&K) -> String, panic: Panic) -> Self {
        Site { name, show, panic, stack_limit: DEFAULT_MAX_STACK }
    }

    #[inline]
    pub fn max_stack(self, stack_limit: usize) -> Self {
        Site { stack_limit, ..self }
    }

    /// Fails with "`what` in name: `detail`".
    pub(crate) fn raise(&self, what: &str, detail: &str) -> ! {
        fail(self.panic, format!("{what} in {}: {detail}", self.name))
    }
}

impl<K> Clone for Site<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Site<K> {}

/// `site!("f", (i, j): (u8, u8), "i" = i, "j" = j)` is the [`Site`] of `f`: the pattern takes a key
/// apart, and the rest names its parts for messages. As a macro, it panics in the user's file.
#[doc(hidden)]
#[macro_export]
macro_rules! __site {
    ($function:literal, $pattern:tt: $key:ty $(, $name:literal = $part:expr)*) => {
        $crate::__private::Site::<$key>::new(
            $function,
            |$pattern| $crate::__private::name_keys(&[$(($name, $crate::__private::shown!($part))),*]),
            |__text| ::std::panic::panic_any(__text),
        )
    };
}
