//! Small tables, in a row or an array that serves one solve after another.

use std::mem::replace;

#[inline(never)]
pub(crate) fn distance(a: &[u8], b: &[u8], row: &mut Vec<u32>) -> u32 {
    row.clear();
    row.extend(0..b.len() as u32 + 1);
    for (i, &x) in a.iter().enumerate() {
        let mut left = i as u32 + 1;
        let mut both = replace(&mut row[0], left);
        for (up, &y) in row[1..].iter_mut().zip(b) {
            left = (both + u32::from(x != y)).min(*up + 1).min(left + 1);
            both = replace(up, left);
        }
    }
    row[b.len()]
}

/// One letter of the pattern's row, from that of the next letter.
#[inline(always)]
fn score_row(letter: u8, text: &[u8], next: &[i32], row: &mut [i32]) {
    let mut best = -1000;
    row[text.len()] = best;
    for ((cell, &after), &other) in row.iter_mut().zip(&next[1..]).zip(text).rev() {
        best = if letter == other { (best - 1).max(16 + after) } else { best - 1 };
        *cell = best;
    }
}

/// For patterns of up to eight letters, and texts of up to sixty.
pub(crate) type Scores = [[i32; 61]; 9];

#[inline(never)]
pub(crate) fn score(pattern: &[u8], text: &[u8], rows: &mut Scores) -> i32 {
    rows[pattern.len()].fill(0);
    for (i, &letter) in pattern.iter().enumerate().rev() {
        let (before, after) = rows.split_at_mut(i + 1);
        score_row(letter, text, &after[0], &mut before[i]);
    }
    rows[0][0]
}

/// The sum of the places in the text that the best match takes.
#[inline(never)]
pub(crate) fn matched_places(pattern: &[u8], text: &[u8], rows: &mut Scores) -> usize {
    score(pattern, text, rows);
    let mut places = 0..text.len();
    rows[..pattern.len()].iter().map_while(|row| places.find(|&j| row[j] != row[j + 1] - 1)).sum()
}

#[inline(never)]
pub(crate) fn fits(glob: &[u8], name: &[u8], row: &mut Vec<bool>) -> bool {
    let len = name.len();
    row.clear();
    row.resize(len, false);
    row.push(true);
    for &sign in glob.iter().rev() {
        if sign == b'*' {
            for j in (0..len).rev() {
                row[j] |= row[j + 1];
            }
            continue;
        }
        for j in 0..len {
            let fits = sign == b'?' || sign == name[j];
            row[j] = row[j + 1] & fits;
        }
        row[len] = false;
    }
    row[0]
}
