//! The state graph as Graphviz text.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::FailureKind;
use crate::handle::Handle;
use crate::handle::memo::{HasRoot, Memo};
use crate::query::Motive;
use crate::table::Table;
use crate::tracer::{Breadth, Replay};

/// Well past what Graphviz lays out legibly.
const MOST_STATES: usize = 10_000;

const MARKED_STATE: &str = ", style=\"rounded,filled\", fillcolor=\"#ffe08a\"";
const MARKED_CALL: &str = "color=\"#c0392b\", fontcolor=\"#c0392b\", penwidth=2";

impl<Params, S: Memo, const STEPS: bool> Handle<Params, S, STEPS> {
    /// The computed states and their calls as Graphviz text, with the solution marked (without
    /// `steps`, the outermost call). It solves first, and panics past 10,000 states.
    pub fn dot(&self) -> String
    where
        S: HasRoot,
    {
        let (root, table, probing) = (self.root_cell(), self.memo.table(), self.memo.probing());
        let states = self.stats().states;
        if states > MOST_STATES {
            let detail = format!("{states} states, and `dot()` draws at most {MOST_STATES}");
            table.site().raise((FailureKind::TooLarge, "graph too large"), &detail);
        }
        let solution = self.marked_states(root);
        let mut lines = vec![
            format!("digraph {} {{", quoted(table.site().origin.name)),
            "node [shape=box, style=rounded];".into(),
            "edge [color=gray60];".into(),
        ];
        // Strays get their cells as the root's calls come to them, since their order in a table may differ between runs.
        let (mut pending, mut drawn) = (BTreeSet::from_iter(self.known_cells()), BTreeSet::new());
        let mut strays = table.done_strays().into_iter().map(|key| table.cell_of(&key));
        pending.insert(root);
        while let Some(cell) = pending.pop_first().or_else(|| strays.next()) {
            if !drawn.insert(cell) {
                continue;
            }
            let value = self.ask(table.key_of(cell), Motive::Lookup, None);
            let text =
                quoted(&format!("{}\n{}", table.show_cell(cell), (probing.show_value)(&value)));
            let marked = solution.get(&cell);
            lines.push(format!("s{cell} [label={text}{}];", marked.map_or("", |_| MARKED_STATE)));
            let record = Replay::unrun();
            table.with_room_for_body(|| {
                self.replay((cell, Breadth::Whole, false), (&table.key_of(cell), &value), &record)
            });
            for callee in BTreeSet::from_iter(record.into_inner().calls) {
                pending.insert(callee);
                lines.push(match marked.filter(|(_, children)| children.contains(&callee)) {
                    Some((label, _)) => {
                        format!("s{cell} -> s{callee} [label={}, {MARKED_CALL}];", quoted(label))
                    }
                    None => format!("s{cell} -> s{callee};"),
                });
            }
        }
        lines.join("\n    ") + "\n}\n"
    }

    /// The label and the children of each state on the solution.
    fn marked_states(&self, root: usize) -> BTreeMap<usize, (String, Vec<usize>)> {
        let (mut marked, mut pending) = (BTreeMap::new(), vec![root]);
        while let Some(cell) = pending.pop() {
            marked.entry(cell).or_insert_with(|| {
                let winner = self.winner(cell);
                winner.map_or_else(Default::default, |winner| {
                    pending.extend(&winner.children);
                    ((self.memo.probing().show_label)(&winner.label), winner.children)
                })
            });
        }
        marked
    }
}

/// A Graphviz string that renders as `text`. Labels expand both `\N` and `&lt;`.
fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", escaped.replace('\n', "\\n").replace(char::is_control, " "))
}
