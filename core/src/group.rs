//! Wiring for functions that call each other.

use std::cell::OnceCell;

use crate::frames::Caller;
use crate::site::Site;
use crate::stack::{grow, is_low};

/// A member's body, which the other members capture before it is defined.
pub struct Link<'a, F: ?Sized>(OnceCell<&'a F>);

impl<'a, F: ?Sized> Link<'a, F> {
    #[inline]
    pub fn unbound() -> Self {
        Link(OnceCell::new())
    }

    #[inline]
    pub fn bind(&self, body: &'a F) {
        let _ = self.0.set(body);
    }

    #[inline]
    pub fn bound(&self) -> &'a F {
        self.0.get().expect("an expansion binds every link before it runs a body")
    }
}

/// Calls a plain member, which has no table to watch the stack for it.
#[inline]
pub fn with_room<K, R>(site: &Site<K>, caller: Caller<'_>, call: impl FnOnce() -> R) -> R {
    if is_low() { grow(site, caller, call) } else { call() }
}
