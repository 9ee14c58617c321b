//! What the runtime knows about an annotated function.

use crate::error::{Cause, Error, Unwinding, fail};

const DEFAULT_MAX_STACK: usize = 2 << 30;

/// What is constant about a function. The expansion fills it in, so it describes the user's crate,
/// whose settings may differ from ours.
pub struct Origin {
    pub name: &'static str,
    /// Tells functions of one name apart.
    pub place: (&'static str, u32, u32),
    /// Panics with a text, located in the user's file.
    pub panic: fn(String) -> !,
    pub unwinds: bool,
    pub is_debug: bool,
}

/// An annotated function whose keys, packed together, have the type `K`.
pub struct Site<K> {
    pub(crate) origin: &'static Origin,
    pub(crate) show: fn(&K) -> String,
    pub(crate) stack_limit: usize,
    /// Whether the body calls nothing that could need much stack.
    pub(crate) is_shallow: bool,
}

impl<K> Site<K> {
    #[inline]
    pub fn new(origin: &'static Origin, show: fn(&K) -> String) -> Self {
        // A debug build's frames are ten times as large.
        Site {
            origin,
            show,
            stack_limit: DEFAULT_MAX_STACK.saturating_mul(1 + usize::from(origin.is_debug)),
            is_shallow: false,
        }
    }

    /// A recursion goes as deep as its cycles are long, which is no sign of a mistake.
    #[inline]
    pub fn with_cycles(self) -> Self {
        self.max_stack(self.stack_limit.saturating_mul(3))
    }

    /// A debug build has room in its frames for each copy of a body.
    #[inline]
    pub fn shallow(self) -> Self {
        Site { is_shallow: !self.origin.is_debug, ..self }
    }

    #[inline]
    pub fn max_stack(self, stack_limit: usize) -> Self {
        Site { stack_limit, ..self }
    }

    /// "`what` in name: `detail`"
    pub(crate) fn error(&self, (kind, what): Cause, detail: &str) -> Error {
        Error { kind, text: format!("{what} in {}: {detail}", self.origin.name), is_runaway: false }
    }

    pub(crate) fn raise(&self, cause: Cause, detail: &str) -> ! {
        self.fail_with(self.error(cause, detail))
    }

    /// Lets what was caught go on.
    pub(crate) fn resume(&self, unwinding: Unwinding) -> ! {
        self.fail_with(unwinding.into_failure())
    }

    pub(crate) fn fail_with(&self, error: Error) -> ! {
        fail(self.origin.panic, self.origin.unwinds, error)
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
            &$crate::__private::Origin {
                name: $function,
                place: (::std::module_path!(), ::std::line!(), ::std::column!()),
                panic: |__text| ::std::panic::panic_any(__text),
                unwinds: ::std::cfg!(panic = "unwind"),
                is_debug: ::std::cfg!(debug_assertions),
            },
            |$pattern| $crate::__private::name_keys(&[$(($name, $crate::__private::shown!($part))),*]),
        )
    };
}
