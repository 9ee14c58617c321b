//! Copies of a state's keys, taken before the body can move or hide them.

use crate::key::identity::{ByValue, Identity};

/// Its type says how the keys are compared.
pub struct KeyCopy<I: Identity>(pub I::Key);

/// The identity is passed as a value only to give its type.
#[inline(always)]
pub fn copy_of<I: Identity>(_identity: &I, key: &I::Key) -> KeyCopy<I> {
    KeyCopy(I::copy(key))
}

#[inline(always)]
pub fn no_keys() -> KeyCopy<ByValue<()>> {
    KeyCopy(())
}

impl<I: Identity> KeyCopy<I> {
    /// For a message. If that borrowed the copy itself, a hot loop would have to keep it in memory.
    #[inline(always)]
    pub fn to_show(&self) -> I::Key {
        I::copy(&self.0)
    }

    #[inline(always)]
    pub fn and_key<J: Identity>(self, other: &KeyCopy<J>) -> KeyCopy<(I, J)> {
        KeyCopy((self.0, J::copy(&other.0)))
    }
}
