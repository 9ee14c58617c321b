//! The keys whose ranges can be learned: integers, `char`, `bool`, and tuples of those.

use std::hash::Hash;

/// Two points are equal exactly if all their coordinates are.
pub trait Point: Copy + Eq + Hash {
    const AXES: usize;

    /// Calls `each` with the coordinates in order, for as long as it returns true. Returns whether it always did.
    fn all_coordinates(self, each: &mut impl FnMut(i64) -> bool) -> bool;
    fn from_coordinates(next: &mut impl FnMut() -> i64) -> Self;

    /// A copy. One wide load of fields that were just written would wait for them.
    #[inline(always)]
    fn field_by_field(&self) -> Self {
        *self
    }
}

macro_rules! one_axis {
    ($($key:ty, $inverse:expr;)*) => {$(
        #[allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::cast_sign_loss, clippy::cast_lossless)]
        impl Point for $key {
            const AXES: usize = 1;

            #[inline(always)]
            fn all_coordinates(self, each: &mut impl FnMut(i64) -> bool) -> bool {
                each(self as i64)
            }

            fn from_coordinates(next: &mut impl FnMut() -> i64) -> Self {
                $inverse(next())
            }
        }
    )*};
    ($($int:ty)*) => { one_axis!($($int, |at| at as Self;)*); };
}

one_axis!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
one_axis!(bool, |at| at != 0; char, |at| char::from_u32(at as u32).unwrap_or(char::MAX););

/// The outer axis is zero for all numbers near zero, of either sign.
macro_rules! two_axes {
    ($($int:ty)*) => {$(
        #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, clippy::cast_lossless)]
        impl Point for $int {
            const AXES: usize = 2;

            #[inline(always)]
            fn all_coordinates(self, each: &mut impl FnMut(i64) -> bool) -> bool {
                each((self.wrapping_sub(self as i64 as Self) >> 64) as i64) && each(self as i64)
            }

            fn from_coordinates(next: &mut impl FnMut() -> i64) -> Self {
                ((next() as Self) << 64).wrapping_add(next() as Self)
            }
        }
    )*};
}

two_axes!(u128 i128);

macro_rules! tuple_point {
    ($($field:ident $at:tt)*) => {
        impl<$($field: Point),*> Point for ($($field,)*) {
            const AXES: usize = 0 $(+ $field::AXES)*;

            #[inline(always)]
            fn all_coordinates(self, each: &mut impl FnMut(i64) -> bool) -> bool {
                $(self.$at.all_coordinates(each))&&*
            }

            fn from_coordinates(next: &mut impl FnMut() -> i64) -> Self {
                ($($field::from_coordinates(next),)*)
            }

            #[inline(always)]
            fn field_by_field(&self) -> Self {
                ($(self.$at.field_by_field(),)*)
            }
        }
    };
}

each_tuple!(tuple_point);

#[cfg(test)]
mod tests {
    use super::Point;

    fn round_trip<K: Point + std::fmt::Debug>(key: K) {
        let mut coordinates = Vec::new();
        key.all_coordinates(&mut |at| {
            coordinates.insert(0, at);
            true
        });
        assert_eq!(coordinates.len(), K::AXES);
        assert_eq!(K::from_coordinates(&mut || coordinates.pop().unwrap()), key);
    }

    #[test]
    fn coordinates_give_the_key_back() {
        round_trip(((u64::MAX, i8::MIN), (true, char::MAX, usize::MAX)));
        for wide in [0, -1, i128::MIN, i128::MAX, 1 << 63, 1 << 64, -(1 << 64)] {
            round_trip((wide, wide.cast_unsigned()));
        }
    }
}
