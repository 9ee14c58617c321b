//! The state graph as Graphviz text.

use std::collections::BTreeSet;

use crate::failure::fail;
use crate::handle::Handle;
use crate::hash::Map;
use crate::survey::Surveyed;
use crate::tracer::Breadth;

const MOST_STATES: usize = 10_000;

impl<A, M: Surveyed> Handle<A, M> {
	pub fn dot(&self) -> String {
		let (about, _) = (self.0.about(), self.value());
		if self.stats().states > MOST_STATES {
			fail(format!("graph too large in {}: {} states, and `dot()` draws at most {MOST_STATES}", about.name, self.stats().states));
		}
		// The label and the children of each state on the solution.
		let (mut marked, mut pending) = (Map::default(), vec![self.root()]);
		while let Some(state) = pending.pop() {
			let record = self.winners(&state, Breadth::Winner);
			let winner = record.winners.first().map(|(label, own)| (about.show.2(label), record.calls[own.clone()].to_vec())).unwrap_or_default();
			pending.extend(winner.1.iter().filter(|child| !marked.contains_key(*child)).cloned());
			marked.insert(state, winner);
		}
		let mut states = Vec::new();
		self.0.tables().each_state(false, &mut |state| states.push(state));
		let numbers: Map<_, _> = states.iter().zip(0_usize..).collect();
		let mut lines = vec![format!("digraph {} {{", quoted(about.name)), "node [shape=box, style=rounded];".into(), "edge [color=gray60];".into()];
		for (from, state) in states.iter().enumerate() {
			let text = quoted(&format!("{}\n{}", about.show.0(state), about.show.1(&self.ask(state.clone()))));
			lines.push(format!("s{from} [label={text}{}];", marked.get(state).map_or("", |_| ", style=\"rounded,filled\", fillcolor=\"#ffe08a\"")));
			let calls = self.replay(state, Breadth::Whole, &|_| false, None).1.calls;
			for &to in calls.iter().filter_map(|call| numbers.get(call)).collect::<BTreeSet<_>>() {
				let label = marked.get(state).filter(|winner| winner.1.contains(&states[to])).map(|winner| quoted(&winner.0));
				let style = label.map(|label| format!(" [label={label}, color=\"#c0392b\", fontcolor=\"#c0392b\", penwidth=2]"));
				lines.push(format!("s{from} -> s{to}{};", style.unwrap_or_default()));
			}
		}
		lines.join("\n    ") + "\n}\n"
	}
}

/// A Graphviz string that renders as `text`. Labels expand both `\N` and `&lt;`.
fn quoted(text: &str) -> String {
	let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
	format!("\"{}\"", escaped.replace('\n', "\\n").replace(char::is_control, " "))
}
