//! The answers of `fixpoint`, in every kind of table.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use memo_dp::{FailureKind, Kept, memo_dp};
use memo_dp_tests::{Random, counted, ran};

use super::{FAR, Graph, assert_answers, distances, graphs, ring, rounds};

#[memo_dp(fixpoint = FAR, handle = map)]
fn distance(graph: &Graph, at: usize) -> u64 {
    ran();
    if at == 0 {
        return 0;
    }
    graph[at]
        .iter()
        .map(|&(to, length)| distance(graph, to).saturating_add(length))
        .min()
        .unwrap_or(FAR)
}

#[test]
fn values_fall_to_the_distances_in_any_order_of_questions() {
    for (graph, mut random) in graphs(400) {
        let (expected, map) = (distances(&graph), map(&graph, 0));
        assert_answers(&expected, &mut random, |at| map.get(at));
        let at = random.below(graph.len());
        assert_eq!(distance(&graph, at), expected[at]);
    }
}

#[test]
fn ranges_may_misfit() {
    #[memo_dp(fixpoint = FAR, at in low..high, handle = map)]
    fn distance(graph: &Graph, low: usize, high: usize, at: usize) -> u64 {
        let ways = graph[at]
            .iter()
            .map(|&(to, length)| distance(graph, low, high, to).saturating_add(length));
        if at == 0 { 0 } else { ways.min().unwrap_or(FAR) }
    }
    for (graph, mut random) in graphs(200) {
        let [low, high] = [2, graph.len() + 2].map(|limit| random.below(limit));
        let map = map(&graph, low, high, 0);
        assert_answers(&distances(&graph), &mut random, |at| map.get(at));
    }
}

#[test]
fn values_rise_and_keys_may_be_text() {
    #[memo_dp(fixpoint = None, by_content(name), handle = map)]
    fn distance(graph: &Graph, name: &str) -> Option<Reverse<u64>> {
        let edges = graph[name.parse::<usize>().unwrap()].iter();
        let ways =
            edges.map(|&(to, length)| Some(Reverse(distance(graph, &to.to_string())?.0 + length)));
        if name == "0" { Some(Reverse(0)) } else { ways.max().flatten() }
    }
    for (graph, mut random) in graphs(120) {
        let map = map(&graph, "0");
        assert_answers(&distances(&graph), &mut random, |at| {
            map.get(&at.to_string()).map_or(FAR, |far| far.0)
        });
    }
}

#[test]
fn sets_grow_with_or_without_an_order() {
    #[derive(Clone, Debug, Default, PartialEq)]
    struct Unordered(BTreeSet<u64>);
    #[memo_dp(fixpoint = Unordered::default(), handle = all)]
    fn lengths(graph: &Graph, at: usize) -> Unordered {
        Unordered(
            graph[at]
                .iter()
                .flat_map(|&(to, length)| lengths(graph, to).0.into_iter().chain([length % 20]))
                .collect(),
        )
    }
    #[memo_dp(fixpoint = 0, handle = all_bits)]
    fn bits(graph: &Graph, at: usize) -> u32 {
        graph[at].iter().fold(0, |set, &(to, length)| set | bits(graph, to) | 1 << (length % 20))
    }
    for (graph, mut random) in graphs(120) {
        let body = |sets: &[u32], at: usize| {
            graph[at].iter().fold(0, |set, &(to, length)| set | sets[to] | 1 << (length % 20))
        };
        let (expected, all, all_bits) =
            (rounds(graph.len(), 0, body).0, all(&graph, 0), all_bits(&graph, 0));
        assert_answers(&expected, &mut random, |at| all_bits.get(at));
        assert_answers(&expected, &mut random, |at| all.get(at).0.iter().map(|bit| 1 << bit).sum());
    }
}

/// Each edge is read only once those before it have given enough, so cycles come to light as values rise.
fn unlocked(edges: &[(usize, u64)], at: usize, mut read: impl FnMut(usize) -> u64) -> u64 {
    let mut level = at as u64 % 3;
    for (number, &(to, gain)) in (0..).zip(edges) {
        if level >= 2 * number {
            level = level.max(read(to) + gain % 2).min(9);
        }
    }
    level
}

#[test]
fn calls_may_depend_on_values_so_far() {
    #[memo_dp(fixpoint = 0, handle = levels)]
    fn level(graph: &Graph, at: usize) -> u64 {
        unlocked(&graph[at], at, |to| level(graph, to))
    }
    for (graph, mut random) in graphs(1500) {
        let expected = rounds(graph.len(), 0, |old, at| unlocked(&graph[at], at, |to| old[to])).0;
        let levels = levels(&graph, 0);
        assert_answers(&expected, &mut random, |at| levels.get(at));
    }
}

/// Most states change in each round, which makes rounds blind; and at some levels a state reads further ones.
#[test]
fn many_rounds_over_two_keys_may_come_to_new_calls() {
    const SIDE: i32 = 12;
    fn raised(far: i32, (x, y): (i32, i32), mut read: impl FnMut(i32, i32) -> u32) -> u32 {
        let wrapped = |at: i32| (at + 5).rem_euclid(SIDE) - 5;
        let low =
            read(wrapped(x + 1), y).min(read(x, wrapped(y - 1))).min(read(wrapped(y), wrapped(x)));
        let beyond =
            if low > 150 && x == far { read(wrapped(x) + SIDE, wrapped(y)) + 70 } else { 0 };
        (low + 1).max(beyond).min(if (x + y) % 5 == 0 { 400 } else { 500 })
    }
    #[memo_dp(fixpoint = 0, handle = learned)]
    fn level(far: i32, x: i32, y: i32) -> u32 {
        raised(far, (x, y), |x, y| level(far, x, y))
    }
    #[memo_dp(fixpoint = 0, x in -5..SIDE, y in -5..SIDE, handle = ranged)]
    fn in_ranges(far: i32, x: i32, y: i32) -> u32 {
        raised(far, (x, y), |x, y| in_ranges(far, x, y))
    }
    let key = |at: usize| (at as i32 / SIDE - 5, at as i32 % SIDE - 5);
    for far in [-9, -5, 0, 6] {
        let body =
            |old: &[u32], at| raised(far, key(at), |x, y| old[((x + 5) * SIDE + y + 5) as usize]);
        let (expected, random) = (rounds(2 * 12 * 12, 0, body).0, &mut Random(1));
        let (learned, ranged) = (learned(far, 0, 0), ranged(far, 0, 0));
        assert_answers(&expected, random, |at| learned.get(key(at).0, key(at).1));
        assert_answers(&expected, random, |at| ranged.get(key(at).0, key(at).1));
    }
}

#[test]
fn a_body_that_is_not_monotone_gives_a_fixpoint_or_fails() {
    fn mixed(edges: &[(usize, u64)], mut read: impl FnMut(usize) -> u64) -> u64 {
        let first = edges.first().map_or(1, |&(to, length)| u64::midpoint(read(to), length));
        edges.get(1 + first as usize % 2).map_or(first, |&(to, _)| (first + 3 - read(to) % 3) / 2)
    }
    #[memo_dp(fixpoint = 0, max_rounds = 200, handle = values)]
    fn value(graph: &Graph, at: usize) -> u64 {
        mixed(&graph[at], |to| value(graph, to))
    }
    let mut settled = 0;
    for (graph, _) in graphs(400) {
        let values = values(&graph, 0);
        if let Ok(all) =
            (0..graph.len()).map(|at| values.try_get(at)).collect::<Result<Vec<_>, _>>()
        {
            assert!(graph.iter().zip(&all).all(|(edges, &own)| mixed(edges, |to| all[to]) == own));
            settled += 1;
        }
    }
    assert!((100..400).contains(&settled), "{settled}");
}

#[test]
fn a_state_on_no_cycle_runs_once() {
    // A chain of 100 states, each of which also reads a cycle of three.
    let mut graph = ring(4);
    graph.extend((4..104).map(|at| vec![(at - 1, 1), (at - 1, 2), (1, 500)]));
    let (_, in_ring) = counted(|| distance(&graph, 3));
    let (far, runs) = counted(|| distance(&graph, 103));
    assert_eq!((far, runs - in_ring), (101, 100));
}

#[test]
fn one_cycle_may_be_long() {
    let len = if cfg!(debug_assertions) { 60_000 } else { 5_000_000 };
    let graph = ring(len);
    let map = map(&graph, 0);
    // From its last state, the whole cycle runs before any has a distance.
    assert_eq!([map.get(len - 1), map.get(1)], [1, len as u64 - 1]);
}

#[test]
fn until_ends_within_its_tolerance() {
    #[memo_dp(fixpoint = 0.0, until = |old, new| (old - new).abs() < tolerance, handle = worths)]
    fn worth(graph: &Graph, tolerance: f64, at: usize) -> f64 {
        graph[at]
            .iter()
            .map(|&(to, gain)| gain as f64 + 0.9 * worth(graph, tolerance, to))
            .fold(0.0, f64::max)
    }
    for (graph, _) in graphs(60) {
        let worths = worths(&graph, 1e-4, 0);
        for (at, edges) in graph.iter().enumerate() {
            let again = edges
                .iter()
                .map(|&(to, gain)| gain as f64 + 0.9 * worths.get(to))
                .fold(0.0, f64::max);
            assert!((worths.get(at) - again).abs() < 1e-4);
        }
    }
}

#[test]
fn nan_matches_nan() {
    #[memo_dp(fixpoint = (f64::NAN, 0))]
    fn capped(at: u8) -> (f64, u8) {
        let (nan, count) = capped(1 - at);
        (nan, (count + 1).min(7))
    }
    assert_eq!(capped(0).1, 7);

    /// Nothing tells two of these apart, nor shows that they are the same.
    #[derive(Clone, PartialEq)]
    struct Mute(f64, u8);
    #[memo_dp(fixpoint = Mute(f64::NAN, 0), max_rounds = 50, handle = table)]
    fn mute(at: u8) -> Mute {
        Mute(f64::NAN, (mute(1 - at).1 + 1).min(7))
    }
    assert_eq!(
        table(0).try_value().map(|mute| mute.1).unwrap_err().kind(),
        FailureKind::NoFixpoint
    );
}

#[test]
fn the_start_may_name_keys_and_context() {
    #[memo_dp(fixpoint = floor + word.len() + x + y, by_content(word))]
    fn least(floor: usize, word: &str, (x, y): (usize, usize), mut turn: bool) -> usize {
        turn = !turn;
        least(floor, &word.to_lowercase(), (y, x), turn)
    }
    assert_eq!(least(100, "abc", (10, 20), false), 133);
}

#[test]
fn a_method_is_generic_and_keeps_its_table() {
    struct Map<T> {
        roads: Kept<Vec<Vec<(usize, T)>>>,
    }
    impl<T: Copy + Ord + Default + std::ops::Add<Output = T> + 'static> Map<T> {
        #[memo_dp(keep = self.roads, fixpoint = None, max_rounds = self.roads.len() + 1)]
        fn distance(&self, at: usize) -> Option<T> {
            ran();
            let ways =
                self.roads[at].iter().filter_map(|&(to, length)| Some(self.distance(to)? + length));
            if at == 0 { Some(T::default()) } else { ways.min() }
        }
    }
    for (graph, mut random) in graphs(60) {
        let mut map = Map { roads: Kept::new(graph) };
        for _ in 0..2 {
            let expected = distances(&map.roads);
            assert_answers(&expected, &mut random, |at| map.distance(at).unwrap_or(FAR));
            assert_eq!(counted(|| map.distance(expected.len() - 1)).1 * (expected.len() - 1), 0);
            map.roads[random.below(expected.len())].push((0, 1));
        }
    }
}

#[test]
fn capture_and_keep_have_one_table_for_all_calls() {
    #[memo_dp(keep, fixpoint = 0)]
    fn orbit_top(at: u32) -> u32 {
        ran();
        at.max(orbit_top((at * 3 + 1) % 1000))
    }
    assert_eq!(
        orbit_top(1),
        (0..1000).scan(1, |at, _| Some(std::mem::replace(at, (*at * 3 + 1) % 1000))).max().unwrap()
    );
    assert_eq!(counted(|| orbit_top(4)), (orbit_top(1), 0));
    for (graph, mut random) in graphs(60) {
        let far = FAR;
        memo_dp::capture! {
            #[memo_dp(fixpoint = far)]
            fn distance(at: usize) -> u64 {
                let ways = graph[at].iter().map(|&(to, length)| distance(to).saturating_add(length));
                if at == 0 { 0 } else { ways.min().unwrap_or(far) }
            }
        }
        assert_answers(&distances(&graph), &mut random, distance);
    }
}

#[test]
fn a_grammar_may_be_left_recursive() {
    /// The tokens, as bits, that a rule can begin with. An alternative opens with a token or a rule.
    #[memo_dp(fixpoint = 0)]
    fn first(rules: &[Vec<Result<u8, usize>>], rule: usize) -> u64 {
        let tokens = |opens: &Result<u8, usize>| {
            opens.map_or_else(|other| first(rules, other), |token| 1 << token)
        };
        rules[rule].iter().map(tokens).fold(0, |all, more| all | more)
    }
    let rules = [vec![Err(0), Err(1)], vec![Err(1), Err(2)], vec![Ok(0), Ok(1), Err(0)]];
    assert_eq!([0, 1, 2].map(|rule| first(&rules, rule)), [0b11; 3]);
}
