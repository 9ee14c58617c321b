//! Runs the kernel that its argument names, and prints how many terms that takes.

use std::hint::black_box;

use memo_dp::memo_dp;

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn diagonals(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    if i == 0 || j == 0 {
        return (i + j) as u32;
    }
    let replace = diagonals(a, b, i - 1, j - 1) + u32::from(a[i - 1] != b[j - 1]);
    replace.min(diagonals(a, b, i - 1, j) + 1).min(diagonals(a, b, i, j - 1) + 1)
}

#[memo_dp(n in 0..=n, k in 0..=k, bottom_up)]
fn rows(n: usize, k: usize) -> u32 {
    if n == 0 || k == 0 { u32::from(k == 0) } else { rows(n - 1, k - 1).wrapping_add(rows(n - 1, k)) }
}

#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up)]
fn layers(items: &[(usize, u32)], i: usize, room: usize) -> u32 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let skip = layers(items, i + 1, room);
    if weight > room { skip } else { skip.max(value + layers(items, i + 1, room - weight)) }
}

#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up)]
fn indexed(items: &[(usize, u32)], i: usize, room: usize) -> u32 {
    if i == items.len() {
        return 0;
    }
    let skip = indexed(items, i + 1, room);
    if items[i].0 > room { skip } else { skip.max(items[i].1 + indexed(items, i + 1, room - items[i].0)) }
}

#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up)]
fn overdrawn(items: &[(usize, u32)], i: usize, room: i64) -> u32 {
    if room < 0 || i == items.len() {
        return u32::from(room >= 0);
    }
    overdrawn(items, i + 1, room).max(items[i].1 + overdrawn(items, i + 1, room - items[i].0 as i64))
}

#[memo_dp(l in 0..=r, r in |l| l..=r, bottom_up)]
fn cross(l: usize, r: usize) -> u32 {
    (l + 1..r).map(|k| cross(l, k) + cross(k, r)).min().map_or(0, |best| best + (r - l) as u32)
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn fields(a: &[u8], b: &[u8], i: usize, j: usize) -> (u32, u32, u32) {
    if i == 0 || j == 0 {
        return (0, 0, 0);
    }
    let (both, up, left) = (fields(a, b, i - 1, j - 1), fields(a, b, i - 1, j), fields(a, b, i, j - 1));
    (both.1 + u32::from(a[i - 1] == b[j - 1]), up.2.max(up.0), left.0.max(left.1))
}

/// `rows`, with a call that no vector loop can hold.
#[memo_dp(n in 0..=n, k in 0..=k, bottom_up)]
fn scalar(n: usize, k: usize) -> u32 {
    if n == 0 || k == 0 { u32::from(k == 0) } else { black_box(scalar(n - 1, k - 1)).wrapping_add(scalar(n - 1, k)) }
}

/// `diagonals`, on locals that it reads through pointers.
fn captured(a: Vec<u8>, b: String, gap: u32) -> u32 {
    let n = a.len();
    memo_dp::capture! {
        #[memo_dp(i in 0..=n, j in 0..=n, bottom_up)]
        fn cost(i: usize, j: usize) -> u32 {
            if i == 0 || j == 0 {
                return (i + j) as u32;
            }
            let (both, up, left) = (cost(i - 1, j - 1), cost(i - 1, j), cost(i, j - 1));
            (up.min(left) + 1).min(both + change(i - 1, j - 1))
        }
        fn change(i: usize, j: usize) -> u32 {
            if a[i] == b.as_bytes()[j] { 0 } else { gap }
        }
    }
    cost(n, n)
}

/// The same, on locals that are references.
fn borrowed(a: &[u8], b: &Vec<u8>) -> u32 {
    memo_dp::capture! {
        #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
        fn cost(i: usize, j: usize) -> u32 {
            if i == 0 || j == 0 {
                return (i + j) as u32;
            }
            (cost(i - 1, j - 1) + u32::from(a[i - 1] != b[j - 1])).min(cost(i - 1, j) + 1).min(cost(i, j - 1) + 1)
        }
    }
    cost(a.len(), b.len())
}

#[memo_dp(i in 0..=a.len(), j in 0..=a.len(), bottom_up)]
fn vector(a: &Vec<u8>, i: usize, j: usize) -> u32 {
    if i == 0 || j == 0 {
        return (i + j) as u32;
    }
    (vector(a, i - 1, j - 1) + u32::from(a[i - 1] < a[j - 1])).min(vector(a, i, j - 1) + 1)
}

/// Each branch reads other cells, and AVX2 has no masked load of 16 bits.
#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn narrow(a: &[u8], b: &[u8], i: usize, j: usize) -> u16 {
    if i == 0 || j == 0 {
        return 0;
    }
    if a[i - 1] == b[j - 1] { narrow(a, b, i - 1, j - 1) + 1 } else { narrow(a, b, i - 1, j).max(narrow(a, b, i, j - 1)) }
}

fn main() {
    let n: usize = black_box(3000);
    let text: Vec<_> = (0..2 * n).map(|at| (at * at % 23 + 1) as u8).collect();
    let items: Vec<_> = text[..n / 10].iter().map(|&size| (size.into(), 3 + u32::from(size))).collect();
    let (result, terms) = match std::env::args().nth(1).unwrap().as_str() {
        "diagonals" => (diagonals(&text[..n], &text[n..], n, n), n * n),
        "fields" => (fields(&text[..n], &text[n..], n, n).0, n * n),
        "captured" => (captured(text[..n].to_vec(), String::from_utf8(text[n..].to_vec()).unwrap(), black_box(2)), n * n),
        "borrowed" => (borrowed(&text[..n], &text[n..].to_vec()), n * n),
        "vector" => (vector(&text[..n].to_vec(), n, n), n * n),
        "narrow" => (narrow(&text[..n], &text[n..], n, n).into(), n * n),
        "rows" => (rows(n, n), n * n),
        "layers" => (layers(&items, 0, 10 * n), n * n),
        "indexed" => (indexed(&items, 0, 10 * n), n * n),
        "overdrawn" => (overdrawn(&items, 0, 10 * n as i64), n * n),
        "cross" => (cross(0, n / 3), (n / 3).pow(3) / 6),
        _ => (scalar(n, n), n * n),
    };
    black_box(result);
    println!("{terms}");
}
