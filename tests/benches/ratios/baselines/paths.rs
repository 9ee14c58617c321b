//! Loops for alignments and state machines.

#[inline(always)]
pub(crate) fn local_score(a: &[u8], b: &[u8]) -> i32 {
    let (mut above, mut row, mut best) = (vec![0; b.len() + 1], vec![0; b.len() + 1], 0);
    for &x in a {
        // The terms that need no cell to the left have a pass of their own, which vectorises. The
        // best cell never ends in a gap, so that pass finds it too.
        let before = above.iter().zip(&above[1..]).zip(b);
        for (cell, ((both, up), &y)) in row[1..].iter_mut().zip(before) {
            *cell = (both + if x == y { 2 } else { -3 }).max(up - 2).max(0);
            best = best.max(*cell);
        }
        // With the gaps so far added back, a cell waits for nothing but a running maximum.
        let (mut most, mut gaps) = (0, 0);
        for cell in &mut row[1..] {
            gaps += 2;
            most = most.max(*cell + gaps);
            *cell = most - gaps;
        }
        std::mem::swap(&mut above, &mut row);
    }
    best
}

/// Logarithms of probabilities.
pub(crate) struct Model {
    /// For each state, that of coming from each state.
    pub(crate) moves: Vec<Vec<f64>>,
    /// For each state, that of each symbol.
    pub(crate) shows: Vec<Vec<f64>>,
}

/// The states, last first.
#[inline(always)]
pub(crate) fn viterbi(model: &Model, seen: &[u8]) -> Vec<usize> {
    let mut before: Vec<_> = model.shows.iter().map(|shows| shows[usize::from(seen[0])]).collect();
    let (mut row, mut back) = (before.clone(), Vec::with_capacity(seen.len() * before.len()));
    for &symbol in &seen[1..] {
        for ((cell, moves), shows) in row.iter_mut().zip(&model.moves).zip(&model.shows) {
            let (mut best, mut source) = (f64::NEG_INFINITY, 0);
            for (from, (earlier, step)) in before.iter().zip(moves).enumerate() {
                if earlier + step > best {
                    (best, source) = (earlier + step, from);
                }
            }
            *cell = best + shows[usize::from(symbol)];
            back.push(source as u8);
        }
        std::mem::swap(&mut before, &mut row);
    }
    let mut path = Vec::from_iter((0..row.len()).max_by(|&a, &b| before[a].total_cmp(&before[b])));
    for sources in back.chunks(row.len()).rev() {
        path.push(sources[path[path.len() - 1]].into());
    }
    path
}

#[inline(always)]
pub(crate) fn profit(prices: &[usize]) -> i64 {
    let (mut free, mut holding) = (0i64, 0i64);
    for &price in prices.iter().rev() {
        (free, holding) = (free.max(holding - price as i64), holding.max(free + price as i64 - 5));
    }
    free
}
