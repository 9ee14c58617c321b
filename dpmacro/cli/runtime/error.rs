//! Why a solve could not finish.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FailureKind {
	Cycle,
	OutOfRange,
	TooLarge,
	TooDeep,
	Untraceable,
	Stopped,
	NotAssociative,
	NotMonotone,
	NoFixpoint,
	/// The library's is `non_exhaustive`, so programs have an arm for more.
	__Other,
}

impl Error {
	/// It goes by the words that the text begins with.
	pub fn kind(&self) -> FailureKind {
		match self.0.split(" in ").next() {
			Some("cycle") => FailureKind::Cycle,
			Some("key out of range") => FailureKind::OutOfRange,
			Some("recursion too deep") => FailureKind::TooDeep,
			Some("cannot trace the solution") => FailureKind::Untraceable,
			Some("stopped") => FailureKind::Stopped,
			Some("not associative") => FailureKind::NotAssociative,
			Some("not monotone") => FailureKind::NotMonotone,
			Some("no fixpoint") => FailureKind::NoFixpoint,
			_ => FailureKind::TooLarge,
		}
	}
}

impl fmt::Display for Error {
	fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
		f.write_str(&self.0)
	}
}

impl std::error::Error for Error {}
