use super::discrete::Discrete;

/// A type with few enough values to index an array without a range.
///
/// It is implemented for `bool`, `u8`, `i8`, and `Option` and tuples of `Finite` types. Derive it
/// for an enum without fields. Its members are hidden, and not for implementing by hand.
///
/// ```
/// use memo_dp::{Finite, memo_dp};
///
/// #[derive(Clone, Copy, PartialEq, Finite)]
/// enum Paint { Red, Green, Blue }
///
/// /// The ways to paint a fence so that neighbouring posts differ.
/// #[memo_dp(posts in 0..=posts)]
/// fn fences(posts: usize, last: Option<Paint>) -> u64 {
///     if posts == 0 { return 1; }
///     let paints = [Paint::Red, Paint::Green, Paint::Blue].map(Some);
///     paints.into_iter().filter(|&next| next != last).map(|next| fences(posts - 1, next)).sum()
/// }
///
/// assert_eq!(fences(41, None), 3 << 40);
/// ```
pub trait Finite: Sized {
    #[doc(hidden)]
    const __COUNT: usize;
    #[doc(hidden)]
    fn __index(&self) -> usize;
    #[doc(hidden)]
    fn __from_index(index: usize) -> Self;
}

impl Finite for bool {
    const __COUNT: usize = 2;

    #[inline]
    fn __index(&self) -> usize {
        usize::from(*self)
    }

    #[inline]
    fn __from_index(index: usize) -> Self {
        index != 0
    }
}

macro_rules! byte_finite {
    ($($byte:ty)*) => {$(
        impl Finite for $byte {
            const __COUNT: usize = 256;

            #[inline]
            fn __index(&self) -> usize {
                Discrete::gap(*self, Self::MIN)
            }

            #[inline]
            fn __from_index(index: usize) -> Self {
                Discrete::plus(Self::MIN, index)
            }
        }
    )*};
}

byte_finite!(u8 i8);

impl<T: Finite> Finite for Option<T> {
    const __COUNT: usize = T::__COUNT.saturating_add(1);

    #[inline]
    fn __index(&self) -> usize {
        self.as_ref().map_or(0, |value| value.__index() + 1)
    }

    #[inline]
    fn __from_index(index: usize) -> Self {
        index.checked_sub(1).map(T::__from_index)
    }
}

impl Finite for () {
    const __COUNT: usize = 1;

    #[inline]
    fn __index(&self) -> usize {
        0
    }

    #[inline]
    fn __from_index(_: usize) {}
}

/// Takes the lowest digit off `number`, in base `base`.
#[inline]
fn take_digit(number: &mut usize, base: usize) -> usize {
    let digit = *number % base;
    *number /= base;
    digit
}

macro_rules! tuple_finite {
    ($($field:ident $at:tt)*) => {
        impl<$($field: Finite),*> Finite for ($($field,)*) {
            const __COUNT: usize = 1usize $(.saturating_mul($field::__COUNT))*;

            #[inline]
            fn __index(&self) -> usize {
                let digits = [$((self.$at.__index(), $field::__COUNT)),*];
                digits.iter().rfold(0, |index, (digit, base)| index * base + digit)
            }

            #[inline]
            fn __from_index(mut index: usize) -> Self {
                ($($field::__from_index(take_digit(&mut index, $field::__COUNT)),)*)
            }
        }
    };
}

each_tuple!(tuple_finite);
