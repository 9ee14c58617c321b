// What generated functions with steps run on, and how their solutions are compared with an enumeration.
#![allow(warnings)]
use memo_dp::__private::{force_chunks, share_eagerly};
use memo_dp::{capture, memo_dp, monotone, range_query, step};

const LAYERS: usize = 2;

struct Data {
    n: usize,
    noise: Vec<i64>,
}

/// An arm's number, and its `k` if the `step!` can name that.
type Label = (usize, Option<usize>);
type Solution = (i64, Vec<Label>);
type State = (usize, usize);

/// A way to go on from a state: its label, its children, and its value from theirs.
type Way<'a> = (Label, Vec<State>, Box<dyn Fn(&[i64]) -> i64 + 'a>);

struct Oracle {
    /// A state's ways, or else its value as a leaf.
    ways: for<'a> fn(&'a Data, usize, usize) -> Result<Vec<Way<'a>>, i64>,
    /// 1 for a minimum, and -1 for a maximum.
    sign: i64,
}

impl Oracle {
    fn every(&self, d: &Data, (i, j): State) -> Vec<Solution> {
        let ways = match (self.ways)(d, i, j) { Ok(ways) => ways, Err(leaf) => return vec![(leaf, vec![])] };
        let mut all = Vec::new();
        for (label, children, value) in ways {
            let mut partial = vec![(vec![], vec![label])];
            for child in children {
                let below = self.every(d, child);
                let joined = |(values, labels): &(Vec<i64>, Vec<Label>)| -> Vec<_> {
                    below.iter().map(|own| ([&values[..], &[own.0]].concat(), [&labels[..], &own.1].concat())).collect()
                };
                partial = partial.iter().flat_map(joined).collect();
            }
            all.extend(partial.into_iter().map(|(values, labels)| (value(&values), labels)));
        }
        all
    }

    fn best(&self, d: &Data, state: State) -> i64 {
        self.every(d, state).iter().map(|solution| self.sign * solution.0).min().unwrap() * self.sign
    }

    /// A `step!` around a marker is one candidate, with its first best term.
    fn walk(&self, d: &Data, (i, j): State, pick: &mut dyn FnMut(&[(Label, i64)]) -> usize) -> Vec<Label> {
        let Ok(ways) = (self.ways)(d, i, j) else { return vec![] };
        let mut offered: Vec<(Label, i64, Vec<State>)> = Vec::new();
        for (label, children, value) in ways {
            let value = value(&children.iter().map(|&child| self.best(d, child)).collect::<Vec<_>>());
            match offered.last_mut().filter(|last| last.0 == label) {
                Some(last) if self.sign * value < self.sign * last.1 => *last = (label, value, children),
                Some(_) => {}
                None => offered.push((label, value, children)),
            }
        }
        let (label, _, children) = offered.swap_remove(pick(&offered.iter().map(|way| (way.0, way.1)).collect::<Vec<_>>()));
        [label].into_iter().chain(children.into_iter().flat_map(|child| self.walk(d, child, pick))).collect()
    }
}

/// It depends on all that it has been shown.
fn picker(mut state: usize) -> impl FnMut(&[(Label, i64)]) -> usize {
    move |ways| {
        for (label, value) in ways {
            state = (state * 31 + label.0 + 3 * label.1.unwrap_or(9) + value.unsigned_abs() as usize) % 1009;
        }
        state % ways.len()
    }
}

/// Every solution as ranked, the labels of `steps`, and those of three pickers.
type Answers = (Vec<Solution>, Vec<Label>, Vec<Vec<Label>>);

fn check(seed: u64, oracle: Oracle, root: fn(&Data) -> State, solve: fn(&Data, State) -> Answers) {
    share_eagerly();
    for (turn, n) in [0, 1, 2, 3, 4, 4, 5, 5].into_iter().enumerate() {
        let spread = [3, 1000][turn % 2];
        let noise = (1..12).map(|at| ((seed * 8 + turn as u64 + 1) * at * at * 2_654_435_761 >> 7) as i64 % spread).collect();
        let d = &Data { n, noise };
        let mut every = oracle.every(d, root(d));
        every.sort();
        for chunks in [None, Some(1)] {
            force_chunks(chunks);
            let (mut ranked, best, walks) = solve(d, root(d));
            let at = format!("seed {seed}, n = {n}, chunks of {chunks:?}");
            assert!(ranked.windows(2).all(|pair| oracle.sign * pair[0].0 <= oracle.sign * pair[1].0), "{at}");
            assert_eq!(ranked[0].1, best, "{at}");
            ranked.sort();
            assert_eq!(ranked, every, "{at}");
            assert_eq!(walks, [0, 1, 2].map(|start| oracle.walk(d, root(d), &mut picker(start))), "{at}");
        }
    }
}
