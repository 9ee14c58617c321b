//! Keeps `(a..b).map(..).min()` inside a sweep's loop. The standard `map` is often compiled apart, and so without vectors.

pub struct Mapped<I, F>(I, F);

pub fn mapped<I: Iterator, T, F: FnMut(I::Item) -> T>(items: I, each: F) -> Mapped<I, F> {
	Mapped(items, each)
}

impl<I: Iterator, T, F: FnMut(I::Item) -> T> Iterator for Mapped<I, F> {
	type Item = T;

	#[inline(always)]
	fn next(&mut self) -> Option<T> {
		Some(self.1(self.0.next()?))
	}
}

/// These hide the methods of `Iterator`, and give the same of equal items.
macro_rules! extremes {
	($($name:ident $keeps_greater:literal)*) => {
		impl<I: Iterator, T: Ord, F: FnMut(I::Item) -> T> Mapped<I, F> {$(
			#[inline(always)]
			pub fn $name(mut self) -> Option<T> {
				let mut best = self.next()?;
				for item in self {
					best = if best.cmp(&item).is_gt() == $keeps_greater { best } else { item };
				}
				Some(best)
			}
		)*}
	};
}

extremes!(min false max true);
