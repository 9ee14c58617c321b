//! A type with few enough values to index an array without a range.

pub trait Finite: Sized {
	const __COUNT: usize;
	fn __index(&self) -> usize;
	fn __from_index(index: usize) -> Self;
}

macro_rules! finite {
	($(<$($part:ident),*> $ty:ty, $count:expr, |$value:tt| $index:expr, |$at:tt| $from:expr;)*) => {$(
		impl<$($part: Finite),*> Finite for $ty {
			const __COUNT: usize = $count;
			fn __index(&self) -> usize { let $value = self; $index }
			fn __from_index($at: usize) -> Self { $from }
		}
	)*};
}

finite! {
	<> (), 1, |_| 0, |_| ();
	<> bool, 2, |value| *value as usize, |at| at != 0;
	<> u8, 256, |value| *value as usize, |at| at as u8;
	<> i8, 256, |value| usize::from(*value as u8 ^ 128), |at| (at ^ 128) as i8;
	<T> Option<T>, T::__COUNT.saturating_add(1), |value| value.as_ref().map_or(0, |some| some.__index() + 1), |at| at.checked_sub(1).map(T::__from_index);
}
