/// Each layer reads the next. The fast path assumes that it reads nothing else.
#[memo_dp(i in 0..=a.len(), sum in 0..=sum, bottom_up)]
fn subsets(a: &[usize], i: usize, sum: usize) -> u64 {
    let Some(&size) = a.get(i) else { return u64::from(sum == 0) };
    subsets(a, i + 1, sum) + if size > sum { 0 } else { subsets(a, i + 1, sum - size) }
}
