//! Intervals, and other tables whose calls reach far.

use super::MODULUS;

spellings! { |data|
    "a palindrome in a square table" [l in 0..s.len(), r in 0..s.len()]
    fn f(s: &[u8], l: usize, r: usize) -> u32 {
        if l >= r { return u32::from(l == r); }
        if s[l] == s[r] { 2 + f(s, l + 1, r - 1) } else { f(s, l + 1, r).max(f(s, l, r - 1)) }
    } => (&data.a, 0, 1199);

    "a palindrome in a triangle" [l in 0..s.len(), r in |l| l..s.len()]
    fn f(s: &[u8], l: usize, r: usize) -> u32 {
        if l >= r { return u32::from(l == r); }
        if s[l] == s[r] { 2 + f(s, l + 1, r - 1) } else { f(s, l + 1, r).max(f(s, l, r - 1)) }
    } => (&data.a, 0, 1199);

    "a game on both ends, by start and length" [start in 0..=a.len(), len in |start| 0..=a.len() - start]
    fn f(a: &[i64], start: usize, len: usize) -> i64 {
        if len == 0 { 0 } else { (a[start] - f(a, start + 1, len - 1)).max(a[start + len - 1] - f(a, start, len - 1)) }
    } => (&data.long[..1500], 0, 1500);

    "a chain of matrices" [i in 1..sides.len(), j in 1..sides.len()]
    fn f(sides: &[i64], i: usize, j: usize) -> i64 {
        if i >= j { return 0; }
        let mut least = i64::MAX;
        for k in i..j {
            least = least.min(f(sides, i, k) + f(sides, k + 1, j) + sides[i - 1] * sides[k] * sides[j]);
        }
        least
    } => (&data.long[..300], 1, 299);

    "balloons, with `..=`" [l in 1..=a.len() - 2, r in |l| l..=a.len() - 2]
    fn f(a: &[i64], l: usize, r: usize) -> i64 {
        if l > r { return 0; }
        (l..=r).map(|last| a[l - 1] * a[last] * a[r + 1] + f(a, l, last - 1) + f(a, last + 1, r)).max().unwrap()
    } => (&data.long[..300], 1, 298);

    "cutting a rectangle" [w in 1..=w, h in 1..=h]
    fn f(w: usize, h: usize) -> u32 {
        if w == h { return 0; }
        let across = (1..w).map(|k| f(k, h) + f(w - k, h));
        1 + across.chain((1..h).map(|k| f(w, k) + f(w, h - k))).min().unwrap()
    } => (200, 199);

    "an interval with a side as its third key" [l in 0..a.len(), r in |l| l..a.len()]
    fn f(a: &[i64], l: usize, r: usize, at_right: bool) -> i64 {
        if l == r { return 0; }
        if at_right {
            (f(a, l, r - 1, true) + a[r]).min(f(a, l, r - 1, false) + a[l] + a[r])
        } else {
            (f(a, l + 1, r, false) + a[l]).min(f(a, l + 1, r, true) + a[l] + a[r])
        }
    } => (&data.long[..1000], 0, 999, true);

    "a rising subsequence" [i in 0..a.len()]
    fn f(a: &[i64], i: usize) -> u32 {
        1 + (0..i).map(|before| f(a, before) * u32::from(a[before] < a[i])).max().unwrap_or(0)
    } => (&data.long[..4000], 3999);

    "Catalan numbers" [n in 0..=n]
    fn f(n: usize) -> u64 {
        if n == 0 { 1 } else { (0..n).map(|k| f(k) * f(n - 1 - k) % MODULUS).sum::<u64>() % MODULUS }
    } => (3000);

    "an assignment by masks" [taken in 0..1 << 18]
    fn f(costs: &[Vec<u32>], taken: usize) -> u32 {
        let row = &costs[taken.count_ones() as usize];
        (0..18).filter(|job| taken >> job & 1 == 0).map(|job| row[job] + f(costs, taken | 1 << job)).min().unwrap_or(0)
    } => (&data.grid, 0);
}
