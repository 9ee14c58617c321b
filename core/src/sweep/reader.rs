//! How a swept body's recursive calls are answered.

use super::recovery::{TopDown, unplanned};
use crate::frames::Caller;

/// The finished cells that a schedule holds while it computes one more.
pub trait Reader {
    type Key;
    type Value: Clone;

    /// The result for `key`, which may be any key at all; `None` if it is not held.
    fn held(&self, key: &Self::Key) -> Option<&Self::Value>;
}

/// What a swept body makes its recursive calls through.
pub struct Calls<'a, R: Reader, const HASTY: bool> {
    pub(super) reader: R,
    pub(super) top_down: TopDown<'a, R::Key, R::Value>,
}

/// The two forms of a pass, which [`recovery`](super::recovery) explains.
pub(super) type Hasty<'a, R> = Calls<'a, R, true>;
pub(super) type Careful<'a, R> = Calls<'a, R, false>;

impl<R: Reader, const HASTY: bool> Calls<'_, R, HASTY> {
    #[inline(always)]
    pub fn call(&self, _: Caller<'_>, key: R::Key) -> R::Value {
        match self.reader.held(&key) {
            Some(value) => value.clone(),
            None => unplanned::<HASTY, _, _>(self.top_down, key),
        }
    }
}

impl<R: Reader + Copy, const HASTY: bool> Copy for Calls<'_, R, HASTY> {}

// A derive would ask the same of keys and results.
#[allow(clippy::expl_impl_clone_on_copy)]
impl<R: Reader + Copy, const HASTY: bool> Clone for Calls<'_, R, HASTY> {
    fn clone(&self) -> Self {
        *self
    }
}
