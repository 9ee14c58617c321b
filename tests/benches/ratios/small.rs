//! `bottom_up` on very many small tables.

use std::hint::black_box;

use memo_dp::{memo_dp, step};

use crate::baselines::small as by_hand;
use crate::harness::{Bench, Clock};
use crate::inputs::texts;

const SOLVES: usize = 200_000;

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn distance(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    if i == 0 || j == 0 {
        return (i + j) as u32;
    }
    let replace = distance(a, b, i - 1, j - 1) + u32::from(a[i - 1] != b[j - 1]);
    replace.min(distance(a, b, i - 1, j) + 1).min(distance(a, b, i, j - 1) + 1)
}

/// The pattern's letters must come in order in the text. Each gains 16, and each letter that is passed costs 1.
#[memo_dp(i in 0..=pattern.len(), j in 0..=text.len(), bottom_up, handle = scores, steps = usize)]
fn score(pattern: &[u8], text: &[u8], i: usize, j: usize) -> i32 {
    if i == pattern.len() {
        return 0;
    }
    if j == text.len() {
        return -1000;
    }
    let pass = step!(0, score(pattern, text, i, j + 1) - 1);
    if pattern[i] == text[j] {
        pass.max(step!(j, 16 + score(pattern, text, i + 1, j + 1)))
    } else {
        pass
    }
}

#[memo_dp(i in 0..=glob.len(), j in 0..=name.len(), bottom_up)]
fn fits(glob: &[u8], name: &[u8], i: usize, j: usize) -> bool {
    if i == glob.len() {
        j == name.len()
    } else if glob[i] == b'*' {
        fits(glob, name, i + 1, j) || j < name.len() && fits(glob, name, i, j + 1)
    } else {
        j < name.len() && (glob[i] == b'?' || glob[i] == name[j]) && fits(glob, name, i + 1, j + 1)
    }
}

/// Each item has a price, and a rebate that is paid back at once.
#[memo_dp(i in 0..=items.len(), money in 0..=money, bottom_up)]
fn purchases(items: &[(usize, usize)], i: usize, money: usize) -> u32 {
    let Some(&(price, rebate)) = items.get(i) else { return 0 };
    let skip = purchases(items, i + 1, money);
    if price > money { skip } else { skip.max(1 + purchases(items, i + 1, money - price + rebate)) }
}

pub(crate) fn run(bench: &Bench) {
    let [a, b] = &texts(SOLVES + 60);
    let words = || a.windows(black_box(10)).zip(b.windows(black_box(10))).take(SOLVES);
    bench.row("Small solves: edit distance of ten-letter words", 1.5).compare(
        || words().map(|(a, b)| distance(a, b, a.len(), b.len())).sum::<u32>(),
        || words().scan(Vec::new(), |row, (a, b)| Some(by_hand::distance(a, b, row))).sum(),
    );

    let searches =
        || (0..SOLVES).map(|k| (&a[k / 1000..][..3 + k / 1000 % 6], &b[k..][..20 + k % 41]));
    bench.row("Small solves: fuzzy scores", 1.5).compare(
        || searches().map(|(pattern, text)| score(pattern, text, 0, 0)).sum::<i32>(),
        || {
            searches()
                .scan([[0; 61]; 9], |rows, (pattern, text)| {
                    Some(by_hand::score(pattern, text, rows))
                })
                .sum()
        },
    );
    bench.row("Small solves: the same, with a handle and `steps`", 2.5).compare(
        || {
            searches()
                .map(|(pattern, text)| scores(pattern, text, 0, 0).steps().sum::<usize>())
                .sum::<usize>()
        },
        || {
            searches()
                .scan([[0; 61]; 9], |rows, (pattern, text)| {
                    Some(by_hand::matched_places(pattern, text, rows))
                })
                .sum()
        },
    );

    let names: Vec<_> = (0..SOLVES / 4)
        .map(|k| format!("lib/unit{}/page{k}.{}", k % 29, ["md", "html"][k % 2]))
        .collect();
    let globs = ["*.md", "lib/*/page2*.html", "*unit?/*", "bin/*"];
    let pairs = || {
        globs.iter().flat_map(|glob| names.iter().map(|name| (glob.as_bytes(), name.as_bytes())))
    };
    bench.row("Small solves: globs", 1.5).compare(
        || pairs().filter(|(glob, name)| fits(glob, name, 0, 0)).count(),
        || {
            let row = &mut Vec::new();
            pairs().filter(|(glob, name)| by_hand::fits(glob, name, row)).count()
        },
    );

    let usual: Vec<_> = (0..40).map(|i| (1 + i * 7 % 23, 0)).collect();
    let odd = &[&[(1, 400)], &usual[..]].concat();
    let calls = || {
        Clock::Thread.time(|| (0..2000).map(|_| purchases(black_box(&usual), 0, 350)).sum::<u32>())
    };
    let row = bench.row("Small solves after a dropped sweep, over those before it", 1.2);
    let before = std::cell::OnceCell::new();
    row.times(&[
        &|| {
            before.get_or_init(|| (0..20).map(|_| calls()).min());
            black_box(purchases(odd, 0, 350));
            calls()
        },
        &|| before.get().copied().flatten().expect("ours goes first"),
    ]);
}
