//! Has rustc check what the macro cannot see of a body and its result, and word the error.

use std::cell::Cell;
use std::marker::PhantomData;

use crate::key::checks::Unmet;
use crate::table::Table;

#[diagnostic::on_unimplemented(
    message = "results are stored, so `{Self}` must be `Clone`",
    label = "derive `Clone`, or wrap the result in `Rc`",
    note = "for an error that is not `Clone`, return `Result<T, Rc<E>>` and write `.map_err(|e| Rc::new(e.into()))?`",
    note = "or return `Result<T, String>` and write `.map_err(|e| e.to_string())?`"
)]
pub trait Storable<T, Checked> {
    /// Returns `table`, whose results are `Self`. After an error its type is unknown, which spares the user more.
    fn checked_table(table: T) -> Checked;
}

#[diagnostic::do_not_recommend]
impl<V: Clone, T> Storable<T, T> for V {
    #[inline(always)]
    fn checked_table(table: T) -> T {
        table
    }
}

/// It never applies. Without it, rustc would assume the other, and report that at every use.
#[diagnostic::do_not_recommend]
impl<V: Unmet, T> Storable<T, Option<T>> for V {
    fn checked_table(_: T) -> Option<T> {
        None
    }
}

/// Returns `result`, whose type is thereby that of the table's results.
pub fn stored_in<T: Table>(_: &T, result: T::Value) -> T::Value {
    result
}

/// Is made before a body's first statement, and dropped after its last. So it can borrow a
/// parameter, but nothing that the body binds.
pub struct Witness<'a>(PhantomData<Cell<&'a ()>>);

#[inline(always)]
pub fn witness<'a>() -> Witness<'a> {
    Witness(PhantomData)
}

impl<'a> Witness<'a> {
    #[inline(always)]
    #[allow(clippy::unused_self)]
    pub fn is_outlived_by<T>(&self, _: &'a T) {}
}

impl Drop for Witness<'_> {
    #[inline(always)]
    fn drop(&mut self) {}
}

/// Does not compile if a macro has bound `$name` anew, or declared a constant of that name.
#[doc(hidden)]
#[macro_export]
macro_rules! __still_bound {
    ($witness:ident, $name:ident) => {
        $witness.is_outlived_by(&$name);
        let _ = |$name: ()| $name;
    };
}

/// What a recursive call needs. Only the error of a thread that asks for it sets it apart from `T`.
#[derive(Clone, Copy)]
pub struct OnThisThread<T>(pub T);

#[diagnostic::on_unimplemented(
    message = "a recursive call must stay on the thread of its solve",
    label = "use a plain iterator or loop; for several cores, give the keys ranges and add `parallel`"
)]
pub trait Shareable {}

// SAFETY: nothing implements `Shareable`, and no other crate can name it.
#[allow(unsafe_code)]
unsafe impl<T: Shareable> Sync for OnThisThread<T> {}

// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl<T: Shareable> Send for OnThisThread<T> {}

impl<T> OnThisThread<T> {
    #[inline(always)]
    pub fn unwrapped(self) -> T {
        self.0
    }
}
