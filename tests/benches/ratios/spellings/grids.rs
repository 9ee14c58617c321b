//! Two texts, and walks on grids.

use super::MODULUS;

spellings! { |data|
    "LCS with `0..len`" [i in 0..a.len(), j in 0..b.len()]
    fn f(a: &[u8], b: &[u8], i: usize, j: usize) -> usize {
        if i >= a.len() || j >= b.len() { return 0; }
        if a[i] == b[j] { 1 + f(a, b, i + 1, j + 1) } else { f(a, b, i + 1, j).max(f(a, b, i, j + 1)) }
    } => (&data.a, &data.b, 0, 0);

    "LCS called just outside its ranges" [i in 0..a.len(), j in 0..b.len()]
    fn f(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
        if i == 0 || j == 0 { return 0; }
        if a[i - 1] == b[j - 1] { f(a, b, i - 1, j - 1) + 1 } else { f(a, b, i - 1, j).max(f(a, b, i, j - 1)) }
    } => (&data.a, &data.b, 1200, 1200);

    "LCS with `get`" [i in 0..=a.len(), j in 0..=b.len()]
    fn f(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
        match (a.get(i), b.get(j)) {
            (Some(x), Some(y)) if x == y => 1 + f(a, b, i + 1, j + 1),
            (Some(_), Some(_)) => f(a, b, i + 1, j).max(f(a, b, i, j + 1)),
            _ => 0,
        }
    } => (&data.a, &data.b, 0, 0);

    "LCS with `i32` keys, down to -1" [i in 0..=i, j in 0..=j]
    fn f(a: &[u8], b: &[u8], i: i32, j: i32) -> i32 {
        if i < 0 || j < 0 { return 0; }
        if a[i as usize] == b[j as usize] { f(a, b, i - 1, j - 1) + 1 } else { f(a, b, i - 1, j).max(f(a, b, i, j - 1)) }
    } => (&data.a, &data.b, 1199, 1199);

    "LCS that returns the letters" [i in 0..=i, j in 0..=j]
    fn f(a: &[u8], b: &[u8], i: usize, j: usize) -> Vec<u8> {
        if i == 0 || j == 0 { return Vec::new(); }
        if a[i - 1] == b[j - 1] {
            let mut common = f(a, b, i - 1, j - 1);
            common.push(a[i - 1]);
            return common;
        }
        std::cmp::max_by_key(f(a, b, i - 1, j), f(a, b, i, j - 1), Vec::len)
    } => (&data.a, &data.b, 600, 600);

    "LCS of three" [i in 0..=i, j in 0..=j, k in 0..=k]
    fn f(a: &[u8], b: &[u8], i: usize, j: usize, k: usize) -> u32 {
        if i == 0 || j == 0 || k == 0 { return 0; }
        if a[i - 1] == b[j - 1] && b[j - 1] == a[k + 500] { return 1 + f(a, b, i - 1, j - 1, k - 1); }
        f(a, b, i - 1, j, k).max(f(a, b, i, j - 1, k)).max(f(a, b, i, j, k - 1))
    } => (&data.a, &data.b, 100, 100, 100);

    "edit distance with `1..=n`, and an array's `min`" [i in 1..=i, j in 1..=j]
    fn f(a: &[u8], b: &[u8], i: usize, j: usize) -> usize {
        if i.min(j) == 0 { return i.max(j); }
        let differs = usize::from(a[i - 1] != b[j - 1]);
        [f(a, b, i - 1, j) + 1, f(a, b, i, j - 1) + 1, f(a, b, i - 1, j - 1) + differs].into_iter().min().unwrap()
    } => (&data.a, &data.b, 1200, 1200);

    "subsequences counted" [i in 0..=text.len(), j in 0..=word.len()]
    fn f(text: &[u8], word: &[u8], i: usize, j: usize) -> u64 {
        if j == word.len() { return 1; }
        if i == text.len() { return 0; }
        let with = if text[i] % 2 == word[j] % 2 { f(text, word, i + 1, j + 1) } else { 0 };
        (with + f(text, word, i + 1, j)) % MODULUS
    } => (&data.a, &data.b[..300], 0, 0);

    "a grid walked by an array of directions" [r in 0..grid.len(), c in 0..grid[0].len()]
    fn f(grid: &[Vec<u32>], r: usize, c: usize) -> u32 {
        let mut best = 0;
        for (down, right) in [(1, 0), (0, 1), (1, 1)] {
            let (r, c) = (r + down, c + right);
            if r < grid.len() && c < grid[0].len() { best = best.max(f(grid, r, c)); }
        }
        best + grid[r][c]
    } => (&data.grid, 0, 0);

    "a grid with walls, left by its edges" [r in 0..1000, c in 0..1000]
    fn f(grid: &[Vec<u32>], r: i32, c: i32) -> u64 {
        if r < 0 || c < 0 || grid[r as usize][c as usize] == 7 { return 0; }
        if r + c == 0 { 1 } else { (f(grid, r - 1, c) + f(grid, r, c - 1)) % MODULUS }
    } => (&data.grid, 999, 999);

    "a falling path" [r in 0..=grid.len(), c in 0..1000]
    fn f(grid: &[Vec<u32>], r: usize, c: isize) -> u32 {
        if !(0..1000).contains(&c) { return u32::MAX / 2; }
        if r == grid.len() { return 0; }
        grid[r][c as usize] + (-1..=1).map(|side| f(grid, r + 1, c + side)).min().unwrap()
    } => (&data.grid, 0, 500);

    "a triangle of numbers, with a pair as its key" [r in 0..grid.len(), c in |r| 0..=r]
    fn f(grid: &[Vec<u32>], (r, c): (usize, usize)) -> u32 {
        if r == grid.len() { 0 } else { grid[r][c] + f(grid, (r + 1, c)).max(f(grid, (r + 1, c + 1))) }
    } => (&data.grid, (0, 0));

    "brackets" [i in 0..=n, open in 0..=n]
    fn f(n: usize, i: usize, open: usize) -> u64 {
        if i == n { return u64::from(open == 0); }
        (f(n, i + 1, open + 1) + if open > 0 { f(n, i + 1, open - 1) } else { 0 }) % MODULUS
    } => (2000, 0, 0);

    "binomials, in a triangle" [n in 0..=n, k in |n| 0..=n]
    fn f(n: usize, k: usize) -> u64 {
        if k == 0 || k == n { 1 } else { (f(n - 1, k - 1) + f(n - 1, k)) % MODULUS }
    } => (2000, 1000);

    "a knight that stays on the board" [moves in 0..=moves, r in 0..60, c in 0..60]
    fn f(moves: u32, r: i32, c: i32) -> f64 {
        const JUMPS: [(i32, i32); 8] = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
        if r < 0 || c < 0 || r >= 60 || c >= 60 { return 0.0; }
        if moves == 0 { return 1.0; }
        (f(moves - 1, r, c) + JUMPS.iter().map(|&(down, right)| f(moves - 1, r + down, c + right)).sum::<f64>()) / 9.0
    } => (150, 30, 30);
}
