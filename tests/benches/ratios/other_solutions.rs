//! `ranked_by` and `steps_by`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use memo_dp::{memo_dp, step};
use memo_dp_tests::Random;

use crate::harness::{Bench, Clock};
use crate::inputs::texts;

/// The cost of each move, and of each state at each position.
struct Lattice {
    moves: Vec<Vec<f64>>,
    tolls: Vec<Vec<f64>>,
}

#[memo_dp(t in 0..=t, s in 0..lattice.moves.len(), bottom_up, handle = paths, steps = usize)]
fn cheapest(lattice: &Lattice, t: usize, s: usize) -> f64 {
    let (into, here) = (&lattice.moves[s], lattice.tolls[t][s]);
    if t == 0 {
        return here;
    }
    let ways = (0..into.len()).map(|r| step!(r, cheapest(lattice, t - 1, r) + into[r] + here));
    ways.fold(f64::INFINITY, f64::min)
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = edits, steps = u8)]
fn distance(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    if i == 0 || j == 0 {
        return (i + j) as u32;
    }
    step!(0, distance(a, b, i - 1, j - 1) + u32::from(a[i - 1] != b[j - 1]))
        .min(step!(1, distance(a, b, i - 1, j) + 1))
        .min(step!(2, distance(a, b, i, j - 1) + 1))
}

/// The weight of the subsets of the items from `i` on that fill `room`.
#[memo_dp(i in 0..=sizes.len(), room in 0..=room, bottom_up, handle = subsets, steps = usize)]
fn ways(sizes: &[usize], i: usize, room: usize) -> f64 {
    let Some(&size) = sizes.get(i) else { return f64::from(room == 0) };
    let skip = step!(0, ways(sizes, i + 1, room));
    if size > room { skip } else { skip + step!(i, ways(sizes, i + 1, room - size)) }
}

fn fraction(random: &mut Random) -> f64 {
    random.below(1 << 30) as f64 / f64::from(1 << 30)
}

fn sample_by_hand(table: &[Vec<f64>], sizes: &[usize], random: &mut Random) -> usize {
    let (mut room, mut labels) = (table[0].len() - 1, 0);
    for (i, (&size, rest)) in sizes.iter().zip(&table[1..]).enumerate() {
        let (skip, take) = (rest[room], room.checked_sub(size).map_or(0.0, |left| rest[left]));
        if fraction(random) * (skip + take) >= skip {
            (room, labels) = (room - size, labels + i);
        }
    }
    labels
}

fn samples(bench: &Bench, name: &str, items: usize, room: usize) {
    let sizes: Vec<_> =
        Random(8).numbers(items, 5 * room / items).into_iter().map(|size| size as usize).collect();
    let fill = || {
        let mut rows = vec![vec![0.0; room + 1]; items + 1];
        rows[items][0] = 1.0;
        for (i, &size) in sizes.iter().enumerate().rev() {
            let [row, rest] = rows.get_disjoint_mut([i, i + 1]).unwrap();
            row.copy_from_slice(rest);
            row[size..].iter_mut().zip(rest).for_each(|(ways, taking)| *ways += *taking);
        }
        rows
    };
    let ours = || {
        let table = subsets(&sizes, 0, black_box(room));
        move || {
            let random = &mut Random(9);
            let mut pick = |ways: &[(usize, f64)]| {
                let mut left = fraction(random) * ways.iter().map(|way| way.1).sum::<f64>();
                ways.iter().position(|way| (left < way.1, left -= way.1).0).unwrap_or(0)
            };
            (0..1000).map(|_| table.steps_by(&mut pick).sum::<usize>()).sum::<usize>()
        }
    };
    let by_hand = || {
        let (rows, sizes) = (fill(), &sizes);
        move || {
            let random = &mut Random(9);
            (0..1000).map(|_| sample_by_hand(&rows, sizes, random)).sum::<usize>()
        }
    };
    if bench.wants(name) {
        bench.row(name, 3.0).compare(ours(), by_hand());
    }
    bench.row(&format!("{name}, with the solve"), None).compare(|| ours()(), || by_hand()());
}

/// A path's cost, the state before its last, and its rank among the paths there.
type Path = (f64, usize, usize);

/// The same lazy method by hand: each state has its paths so far, and a heap of the next by each move.
fn rank_by_hand(lattice: &Lattice, count: usize) -> Vec<(f64, Vec<usize>)> {
    type Heap = BinaryHeap<Reverse<(u64, usize, usize)>>;
    fn extend(lattice: &Lattice, paths: &mut [Vec<(Vec<Path>, Heap)>], s: usize) {
        let (t, [earlier @ .., own]) = (paths.len() - 1, paths) else { return };
        let (Some(before), (found, heap)) = (earlier.last(), &mut own[s]) else { return };
        let (_, from, rank) = found[found.len() - 1];
        let entry = |cost: f64, r: usize, rank| {
            Reverse(((cost + lattice.moves[s][r] + lattice.tolls[t][s]).to_bits(), r, rank))
        };
        if found.len() == 1 {
            heap.extend(
                (0..before.len()).filter(|&r| r != from).map(|r| entry(before[r].0[0].0, r, 0)),
            );
        }
        if before[from].0.len() == rank + 1 {
            extend(lattice, earlier, from);
        }
        heap.extend(earlier[t - 1][from].0.get(rank + 1).map(|path| entry(path.0, from, rank + 1)));
        found.extend(heap.pop().map(|Reverse((bits, r, rank))| (f64::from_bits(bits), r, rank)));
    }
    let start = |path| (vec![path], Heap::new());
    let mut paths =
        vec![lattice.tolls[0].iter().map(|&toll| start((toll, 0, 0))).collect::<Vec<_>>()];
    for tolls in &lattice.tolls[1..] {
        let costs: Vec<_> = paths[paths.len() - 1].iter().map(|state| state.0[0].0).collect();
        let best = |(into, toll): (&Vec<f64>, &f64)| {
            let ways = costs.iter().zip(into).zip(0..).map(|((cost, step), r)| (cost + step, r));
            let best =
                ways.fold((f64::INFINITY, 0), |best, way| if way.0 < best.0 { way } else { best });
            start((best.0 + toll, best.1, 0))
        };
        paths.push(lattice.moves.iter().zip(tolls).map(best).collect());
    }
    let each = |rank: usize| {
        if rank > 0 {
            extend(lattice, &mut paths, 0);
        }
        let mut at = (0, rank);
        let labels = paths[1..].iter().rev().map(|layer| {
            let (_, from, rank) = layer[at.0].0[at.1];
            at = (from, rank);
            from
        });
        (paths[paths.len() - 1][0].0[rank].0, labels.collect())
    };
    (0..count).map(each).collect()
}

pub(crate) fn run(bench: &Bench) {
    let random = &mut Random(7);
    let mut rows =
        |count| (0..count).map(|_| (0..50).map(|_| fraction(random)).collect()).collect();
    let (lattice, last) = (&Lattice { moves: rows(50), tolls: rows(1000) }, black_box(999));
    let table = paths(lattice, last, 0);
    bench
        .row("`ranked_by`, the first path through a lattice, over `steps`", 3.0)
        .compare(|| table.ranked_by(f64::total_cmp).next().unwrap().1, || table.steps().collect());
    let [a, b] = &texts(1000);
    let script = edits(a, b, a.len(), b.len());
    bench
        .row("`ranked_by`, the first edit script, over `steps`", 3.0)
        .compare(|| script.ranked_by(u32::cmp).next().unwrap().1, || script.steps().collect());

    let solved = || Some(paths(lattice, last, 0)).filter(|table| table.value() > 0.0).unwrap();
    let rank = || {
        let table = solved();
        Clock::Thread.time(|| table.ranked_by(f64::total_cmp).take(1000).map(black_box).count())
    };
    (bench.row("`ranked_by`, 1,000 paths through a 1,000 × 50 lattice, over the solve", 3.0))
        .times(&[&rank, &|| Clock::Thread.time(solved)]);

    bench
        .row("`ranked_by`, 1,000 paths, with the solve, over the same method by hand", None)
        .compare(
            || paths(lattice, last, 0).ranked_by(f64::total_cmp).take(1000).collect(),
            || rank_by_hand(lattice, 1000),
        );

    samples(bench, "`steps_by`, 1,000 samples of a subset, 200 × 2,000", 200, 2000);
    samples(bench, "`steps_by`, 1,000 samples of a subset, 500 × 20,000", 500, 20_000);
}
