//! Every optimal solution, by backtracking over the states where candidates tie.

use crate::handle::{Handle, Memo};
use crate::hash::Map;
use crate::solution::Solution;
use crate::tracer::Breadth;

/// A state on the current solution.
struct Choice<M: Memo> {
	/// The label and the children of each winner that is not yet exhausted; the last is in use.
	options: Vec<(M::Step, Vec<M::State>)>,
	/// When it was reached: the head of the states still to expand, and the length of their arena.
	rest: Option<usize>,
	arena_len: usize,
}

pub struct AllSteps<'a, A, M: Memo> {
	handle: &'a Handle<A, M>,
	choices: Vec<Choice<M>>,
	/// Linked lists of states that share their tails, so a choice saves one by its head.
	arena: Vec<(M::State, Option<usize>)>,
	has_begun: bool,
}

impl<A, M: Memo> Handle<A, M> {
	pub fn all_steps(&self) -> AllSteps<'_, A, M> {
		self.solution().all_steps()
	}
}

impl<'a, A, M: Memo> Solution<'a, Handle<A, M>, M::State> {
	pub fn all_steps(&self) -> AllSteps<'a, A, M> {
		AllSteps { handle: self.0, choices: Vec::new(), arena: vec![(self.1.clone(), None)], has_begun: false }
	}
}

impl<A, M: Memo> AllSteps<'_, A, M> {
	/// The first last. A `step!` around a marker counts once for each term that ties, so the body runs once for each.
	fn options(&self, state: &M::State) -> Vec<(M::Step, Vec<M::State>)> {
		let (mut found, mut seen, mut way, mut ways) = (Vec::new(), Map::default(), 0, 1);
		while way < ways {
			let record = self.handle.winners(state, Breadth::Tie(way));
			for (at, (label, own)) in record.winners.into_iter().enumerate() {
				let children = record.calls[own].to_vec();
				found.extend(seen.insert((at, children.clone()), ()).is_none().then_some((at, label, children)));
			}
			(way, ways) = (way + 1, record.ways);
		}
		found.sort_by_key(|option| option.0);
		found.into_iter().rev().map(|(_, label, children)| (label, children)).collect()
	}

	/// Schedules the children of the latest choice, and returns the head of what is pending.
	fn schedule(&mut self) -> Option<usize> {
		let choice = self.choices.last()?;
		let mut head = choice.rest;
		self.arena.truncate(choice.arena_len);
		for child in choice.options.last()?.1.iter().rev() {
			self.arena.push((child.clone(), head));
			head = Some(self.arena.len() - 1);
		}
		head
	}
}

impl<A, M: Memo> Iterator for AllSteps<'_, A, M>
where
	M::Step: Clone,
{
	type Item = Vec<M::Step>;

	fn next(&mut self) -> Option<Self::Item> {
		let mut head = Some(0);
		if std::mem::replace(&mut self.has_begun, true) {
			while self.choices.last()?.options.len() == 1 {
				self.choices.pop();
			}
			self.choices.last_mut()?.options.pop();
			head = self.schedule();
		}
		while let Some(at) = head {
			let options = self.options(&self.arena[at].0);
			head = self.arena[at].1;
			if !options.is_empty() {
				self.choices.push(Choice { options, rest: head, arena_len: self.arena.len() });
				head = self.schedule();
			}
		}
		Some(self.choices.iter().filter_map(|choice| Some(choice.options.last()?.0.clone())).collect())
	}
}
