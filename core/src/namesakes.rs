//! Calls that look like recursion, and that only types can tell from it.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::any::type_name;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Whether the method in whose body `closure` is written belongs to a trait's impl, while the
/// `namesake`, which is `Self::` and its name, is inherent. A lone attribute cannot see the impl around
/// it, and rustc tells only through the names of types. What is not recognised counts as no.
///
/// `known` is 0 at first, and then 1 for no or 2 for yes.
#[inline]
pub fn is_shadowed<C, F>(known: &AtomicU8, method: &str, _closure: &C, _namesake: &F) -> bool {
    #[cold]
    fn find_out(known: &AtomicU8, method: &str, own: &str, other: &str) -> bool {
        if known.load(Relaxed) == 0 {
            let is_so = is_of_a_trait(own, method) == Some(true)
                && is_of_a_trait(other, method) == Some(false);
            known.store(1 + u8::from(is_so), Relaxed);
        }
        known.load(Relaxed) == 2
    }
    known.load(Relaxed) != 1 && find_out(known, method, type_name::<C>(), type_name::<F>())
}

/// Whether `path` has `<T as Trait>::method` or `<impl Trait for T>::method` as its last item of that name.
fn is_of_a_trait(path: &str, method: &str) -> Option<bool> {
    // Without the insides of inner brackets, or the arrows of function types.
    let (mut outline, mut depth) = (String::new(), 0);
    for sign in path.replace("->", "").chars() {
        depth += i32::from(sign == '<');
        outline.extend((depth < 2).then_some(if depth == 1 && sign == ':' { '.' } else { sign }));
        depth -= i32::from(sign == '>');
    }
    let items: Vec<_> = outline.split("::").collect();
    let own = items.iter().rposition(|item| item.split('<').next() == Some(method))?;
    let owner = items[own.checked_sub(1)?];
    Some(owner.starts_with('<') && (owner.contains(" as ") || owner.contains(" for ")))
}

/// The receiver of a method call in a nested function, which may have got `self` as another type than `S`,
/// through `Deref`.
pub struct Receiver<'a, S: ?Sized, T: ?Sized>(&'a T, PhantomData<S>);

#[inline(always)]
pub fn receiver_in<S: ?Sized, T: ?Sized>(receiver: &T) -> Receiver<'_, S, T> {
    Receiver(receiver, PhantomData)
}

/// A receiver and a stand-in. An expansion gives it the method, which calls that.
pub struct Recursion<R, F>(pub R, pub F);

/// `(&&receiver_in::<S, _>(x)).__target(stand_in)` is a [`Recursion`] if `x` is an `S`, and else `x`.
pub trait Targets<F> {
    type Target;

    fn __target(&self, stand_in: F) -> Self::Target;
}

impl<'a, S: ?Sized, F> Targets<F> for &Receiver<'a, S, S> {
    type Target = Recursion<&'a S, F>;

    #[inline(always)]
    fn __target(&self, stand_in: F) -> Self::Target {
        Recursion(self.0, stand_in)
    }
}

impl<'a, S: ?Sized, T: ?Sized, F> Targets<F> for Receiver<'a, S, T> {
    type Target = &'a T;

    #[inline(always)]
    fn __target(&self, _: F) -> &'a T {
        self.0
    }
}

/// Gives a [`Recursion`] the method `$method`, for the rest of the block.
#[doc(hidden)]
#[macro_export]
macro_rules! __recursion_method {
    ($name:ident, $method:ident($($arg:ident: $ty:ident),*)) => {
        trait $name<$($ty,)* __V> {
            fn $method(self, $($arg: $ty),*) -> __V;
        }
        impl<__R, __F: Fn(__R, $($ty),*) -> __V, $($ty,)* __V> $name<$($ty,)* __V> for $crate::__private::Recursion<__R, __F> {
            #[inline(always)]
            fn $method(self, $($arg: $ty),*) -> __V {
                (self.1)(self.0, $($arg),*)
            }
        }
    };
}

#[cfg(test)]
mod tests {
    use crate::namesakes::is_of_a_trait;

    #[test]
    fn paths_show_whose_a_method_is() {
        let of_traits = [
            "<a::Road as a::Priced>::cost::{{closure}}",
            "<a::Road<fn() -> u8> as a::cost::Priced<u8>>::cost<b::cost>::{{closure}}",
            "a::cost::<impl b::Priced for a::Road<_>>::cost::{{closure}}",
        ];
        let inherent = [
            "a::Road::cost",
            "a::Road<<u8 as a::B>::C>::cost<u8>",
            "a::b::<impl a::Road<dyn for<'a> Fn()>>::cost",
            "<dyn a::Priced>::cost",
            "<a::B as a::C>::cost::Road::cost::{{closure}}",
        ];
        assert_eq!(of_traits.map(|path| is_of_a_trait(path, "cost")), [Some(true); 3]);
        assert_eq!(inherent.map(|path| is_of_a_trait(path, "cost")), [Some(false); 5]);
        assert_eq!(is_of_a_trait("something else", "cost"), None);
    }
}
