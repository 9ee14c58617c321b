//! Handles on sweeps that are too large to be kept whole: what they recompute, and what they keep.

use memo_dp::{memo_dp, step};
use memo_dp_tests::{Random, counted, panic_text, ran};

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = by_tiles, steps = Option<u8>)]
fn common(a: &[u8], b: &[u8], i: usize, j: usize) -> u64 {
    ran();
    if i == 0 || j == 0 {
        0
    } else if a[i - 1] == b[j - 1] {
        step!(Some(a[i - 1]), 1 + common(a, b, i - 1, j - 1))
    } else {
        step!(None, common(a, b, i - 1, j)).max(step!(None, common(a, b, i, j - 1)))
    }
}

#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up, handle = by_layers, steps = bool)]
fn best(items: &[(usize, u64)], i: usize, room: usize) -> u64 {
    ran();
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let skip = step!(false, best(items, i + 1, room));
    if weight > room {
        return skip;
    }
    skip.max(step!(true, value + best(items, i + 1, room - weight)))
}

const SIDE: usize = 799;
const CELLS: usize = (SIDE + 1) * (SIDE + 1);

fn texts() -> [Vec<u8>; 2] {
    [1, 2].map(|seed| Random(seed).letters(SIDE, 4))
}

fn items() -> Vec<(usize, u64)> {
    let random = &mut Random(3);
    (0..SIDE).map(|_| (1 + random.below(30), random.below(1000) as u64)).collect()
}

fn is_within(part: &[u8], text: &[u8]) -> bool {
    let mut rest = text.iter();
    part.iter().all(|letter| rest.any(|other| other == letter))
}

#[test]
fn tracing_recomputes_only_the_tiles_that_it_crosses() {
    let [a, b] = &texts();
    let table = by_tiles(a, b, SIDE, SIDE);
    let (length, runs) = counted(|| table.value());
    assert_eq!((length, runs), (common(a, b, SIDE, SIDE), CELLS));
    let (mut letters, runs) = counted(|| table.steps().flatten().collect::<Vec<_>>());
    letters.reverse();
    assert!(letters.len() as u64 == length && is_within(&letters, a) && is_within(&letters, b));
    assert!(runs < CELLS / 2, "{runs} runs");
    let stats = table.stats();
    assert_eq!((stats.states, stats.cells), (CELLS, Some(CELLS)));
    assert!(stats.bytes < CELLS * 8 / 4, "{stats}");
}

#[test]
fn tracing_layers_costs_at_most_one_more_sweep() {
    let items = &items();
    let table = by_layers(items, 0, SIDE);
    let (taken, runs) = counted(|| table.at(0, 700).steps().collect::<Vec<_>>());
    let chosen = || items.iter().zip(&taken).filter(|pair| *pair.1).map(|pair| pair.0);
    assert!(chosen().map(|item| item.0).sum::<usize>() <= 700);
    assert_eq!(chosen().map(|item| item.1).sum::<u64>(), best(items, 0, 700));
    assert!((CELLS..=2 * CELLS).contains(&runs), "{runs} runs");
    assert!(table.stats().bytes < CELLS * 8 / 4, "{}", table.stats());
}

#[test]
fn the_last_layer_is_at_hand() {
    let items = &items();
    let table = by_layers(items, 0, SIDE);
    let (row, runs) = counted(|| (0..=SIDE).map(|room| table.get(0, room)).collect::<Vec<_>>());
    assert_eq!((runs, row[77], row[SIDE]), (CELLS, best(items, 0, 77), best(items, 0, SIDE)));
}

#[test]
fn any_series_of_gets_costs_one_more_sweep() {
    let ([a, b], items, random) = (&texts(), &items(), &mut Random(4));
    let keys =
        (0..3000).map(|_| (random.below(SIDE + 1), random.below(SIDE + 1))).collect::<Vec<_>>();
    let (tiles, layers) = (by_tiles(a, b, SIDE, SIDE), by_layers(items, 0, SIDE));
    let (found, runs) = counted(|| {
        keys.iter().map(|&(i, j)| [tiles.get(i, j), layers.get(i, j)]).collect::<Vec<_>>()
    });
    assert!(runs <= 4 * CELLS, "{runs} runs");
    for (&(i, j), found) in keys.iter().zip(found).take(3) {
        assert_eq!(found, [common(a, b, i, j), best(items, i, j)]);
    }
    for stats in [tiles.stats(), layers.stats()] {
        assert!(stats.states == CELLS && stats.bytes < CELLS * 10, "{stats}");
    }
}

#[test]
fn a_scan_by_get_reads_every_cell_of_every_tile() {
    #[memo_dp(i in 0..=1100, j in 0..=i, bottom_up, handle = triangle)]
    fn choose(i: usize, j: usize) -> u64 {
        if j == 0 || j == i { 1 } else { choose(i - 1, j - 1).wrapping_add(choose(i - 1, j)) }
    }
    let [a, b] = &texts();
    let (table, mut row) = (by_tiles(a, b, SIDE, SIDE), vec![0; SIDE + 1]);
    for i in 1..=SIDE {
        let above = row.clone();
        for j in 1..=SIDE {
            row[j] = if a[i - 1] == b[j - 1] { above[j - 1] + 1 } else { above[j].max(row[j - 1]) };
            assert_eq!(table.get(i, j), row[j], "at {i}, {j}");
        }
    }
    assert_eq!(table.steps().flatten().count() as u64, row[SIDE]);

    let (table, mut row) = (triangle(1100, 550), vec![1_u64]);
    for i in 0..=1100 {
        assert!((0..=i).all(|j| table.get(i, j) == row[j]), "in row {i}");
        let inner = row.windows(2).map(|pair| pair[0].wrapping_add(pair[1]));
        row = [1].into_iter().chain(inner).chain([1]).collect();
    }
}

#[test]
fn a_narrow_table_is_swept_once_and_survives_a_failing_cell() {
    #[memo_dp(i in 0..=400_000, j in 0..3, bottom_up, handle = table)]
    fn climb(hole: usize, i: usize, j: usize) -> u64 {
        ran();
        assert!((i, j) != (hole, 2), "a hole");
        match (i, j) {
            (0 | 1, _) => 1,
            (_, 0) => climb(hole, i - 2, j) + 1,
            _ => climb(hole, i - 1, j).max(climb(hole, i, j - 1) + 1),
        }
    }
    let (whole, holed) = (table(usize::MAX, 400_000, 2), table(399_000, 400_000, 1));
    assert_eq!(counted(|| whole.value()), (200_003, 3 * 400_001));
    assert_eq!(holed.value(), 200_002);
    for i in [2, 1001, 234_567, 398_999] {
        assert_eq!([whole.get(i, 2), holed.get(i, 2)], [i as u64 / 2 + 3; 2]);
    }
}

#[test]
fn for_each_visits_every_key_in_one_sweep() {
    let [a, b] = &texts();
    let (table, mut seen) = (by_tiles(a, b, 0, 0), vec![None; CELLS]);
    let visit = |(i, j): (usize, usize), &length: &u64| {
        assert_eq!(seen[i * (SIDE + 1) + j].replace(length), None);
    };
    assert_eq!(counted(|| table.for_each(visit)).1, CELLS);
    assert!(seen.iter().all(Option::is_some) && table.stats().bytes < CELLS);
    assert_eq!(seen[300 * (SIDE + 1) + 500], Some(common(a, b, 300, 500)));
}

#[test]
fn for_each_reports_a_key_that_the_value_does_not_need() {
    #[memo_dp(n in 0..=9, bottom_up, handle = table)]
    fn halves(n: u32) -> u32 {
        assert!(n != 7, "{n} is unlucky");
        if n < 2 { 0 } else { halves(n - 2) + 1 }
    }
    let table = table(8);
    assert_eq!(table.value(), 4);
    assert_eq!(panic_text(|| table.for_each(|_, _| {})), "7 is unlucky");
    assert_eq!(table.get(5), 2);
}
