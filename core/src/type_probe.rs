//! Lets an expansion ask what traits a type has. Only there is the type known, and a method call on
//! `&&TypeOf<T>` takes the first impl that applies: one for `&TypeOf<T>`, and else one for `TypeOf<T>`.

use std::marker::PhantomData;

pub struct TypeOf<T: ?Sized>(PhantomData<fn(&T)>);

impl<T: ?Sized> TypeOf<T> {
    pub const IT: Self = TypeOf(PhantomData);

    pub fn is_that_of(&self, _: &T) {}
}

/// Ends a branch that is there only for rustc to read, so that nothing stays moved after it.
pub fn never() -> ! {
    unreachable!()
}

/// The [`TypeOf`] an expression, which is not evaluated.
#[doc(hidden)]
#[macro_export]
macro_rules! __type_of {
    ($value:expr) => {{
        let __type = $crate::__private::TypeOf::IT;
        if false {
            __type.is_that_of(&$value);
            $crate::__private::never()
        }
        __type
    }};
}
