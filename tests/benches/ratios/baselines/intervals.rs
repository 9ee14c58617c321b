//! Intervals. Where a loop reads a whole column, the table is mirrored, so that both reads run along rows.

/// The two symbols that one becomes, and the cost.
pub(crate) type Rule = (usize, usize, i32);

#[inline(always)]
pub(crate) fn folding(s: &[u8]) -> i32 {
    let n = s.len();
    let mut best = vec![0; n * n];
    for i in (0..n).rev() {
        for j in i + 4..n {
            let paired = best[(i + 1) * n + j - 1] + i32::from(s[i] + s[j] == 3);
            let halves = best[i * n..][i..j].iter().zip(&best[j * n..][i + 1..j + 1]);
            let most = halves.fold(paired, |most, (a, b)| most.max(a + b));
            (best[i * n + j], best[j * n + i]) = (most, most);
        }
    }
    best[n - 1]
}

#[inline(always)]
pub(crate) fn parse(rules: &[Vec<Rule>], s: &[u8]) -> i32 {
    let n = s.len() + 1;
    let mut costs = vec![vec![0; n * n]; rules.len()];
    for i in (0..s.len()).rev() {
        for j in i + 1..n {
            for (symbol, own) in rules.iter().enumerate() {
                let mut least = if j == i + 1 { i32::from(s[i]) * symbol as i32 } else { i32::MAX };
                for &(left, right, cost) in own {
                    let halves =
                        costs[left][i * n..][i + 1..j].iter().zip(&costs[right][j * n..][i + 1..j]);
                    least = halves.fold(least, |least, (a, b)| least.min(cost + a + b));
                }
                (costs[symbol][i * n + j], costs[symbol][j * n + i]) = (least, least);
            }
        }
    }
    costs[0][n - 1]
}

/// One row of cuts serves, as each is read before it is replaced.
#[inline(always)]
pub(crate) fn knuth(sums: &[u64]) -> u64 {
    let n = sums.len();
    let (mut costs, mut cuts) = (vec![0; n * n], vec![0; n]);
    for l in (0..n - 1).rev() {
        cuts[l + 1] = l;
        for r in l + 2..n {
            let (low, mut least) = (cuts[r - 1].max(l + 1), (u64::MAX, 0));
            for k in low..cuts[r].min(r - 1).max(low) + 1 {
                let halves = costs[l * n + k] + costs[k * n + r];
                if halves < least.0 {
                    least = (halves, k);
                }
            }
            (costs[l * n + r], cuts[r]) = (least.0 + sums[r] - sums[l], least.1);
        }
    }
    costs[n - 1]
}
