//! A function that ends its own cycles, by a test of something that it ignores.

use std::cell::RefCell;
use std::collections::HashSet;

use memo_dp::memo_dp;
use memo_dp_tests::{Random, counted, panic_text, ran};

/// The oracles are the same functions without the attribute.
mod plain {
    use super::{HashSet, RefCell};

    pub fn depth(needs: &[Vec<usize>], at: usize, seen: &mut HashSet<usize>) -> Result<u32, usize> {
        super::depth_by(needs, at, seen, |needed, seen| depth(needs, needed, seen))
    }

    pub fn walks(needs: &[Vec<usize>], at: usize, path: &RefCell<Vec<usize>>) -> u64 {
        if path.borrow().contains(&at) {
            return 0;
        }
        path.borrow_mut().push(at);
        let further: u64 = needs[at].iter().map(|&next| walks(needs, next, path)).sum();
        path.borrow_mut().pop();
        1 + further
    }
}

/// Its guard lies where the macro cannot see it.
fn depth_by(
    needs: &[Vec<usize>],
    at: usize,
    seen: &mut HashSet<usize>,
    depth: impl Fn(usize, &mut HashSet<usize>) -> Result<u32, usize>,
) -> Result<u32, usize> {
    if !seen.insert(at) {
        return Err(at);
    }
    let mut deepest = 0;
    for &needed in &needs[at] {
        deepest = deepest.max(1 + depth(needed, seen)?);
    }
    seen.remove(&at);
    Ok(deepest)
}

#[memo_dp(ignore(seen))]
fn depth(needs: &[Vec<usize>], at: usize, seen: &mut HashSet<usize>) -> Result<u32, usize> {
    depth_by(needs, at, seen, |needed, seen| depth(needs, needed, seen))
}

#[memo_dp(ignore(path), at in 0..needs.len())]
fn walks(needs: &[Vec<usize>], at: usize, path: &RefCell<Vec<usize>>) -> u64 {
    ran();
    let is_on_path = path.borrow().contains(&at);
    if is_on_path {
        return 0;
    }
    path.borrow_mut().push(at);
    let further: u64 = needs[at].iter().map(|&next| walks(needs, next, path)).sum();
    path.borrow_mut().pop();
    1 + further
}

#[test]
fn the_guard_answers_as_it_does_without_the_attribute() {
    assert_eq!(depth(&[vec![1], vec![2], vec![1]], 0, &mut HashSet::new()), Err(1));
    let mut random = Random(3);
    for _ in 0..500 {
        let len = 1 + random.below(8);
        let needs: Vec<Vec<_>> =
            (0..len).map(|_| (0..random.below(4)).map(|_| random.below(len)).collect()).collect();
        assert_eq!(
            depth(&needs, 0, &mut HashSet::new()),
            plain::depth(&needs, 0, &mut HashSet::new())
        );
        assert_eq!(
            walks(&needs, 0, &RefCell::default()),
            plain::walks(&needs, 0, &RefCell::default())
        );
    }
}

#[test]
fn states_that_only_lead_to_a_cycle_are_stored() {
    let needs: Vec<_> =
        (0..40).map(|at| if at < 2 { vec![1 - at] } else { vec![at - 1; 2] }).collect();
    let (walks, runs) = counted(|| walks(&needs, 39, &RefCell::default()));
    assert_eq!((walks, runs), (3 * (1 << 38) - 1, 38 + 2 * 3));
}

#[test]
fn a_guard_may_wait_for_many_laps_but_not_for_ever() {
    #[memo_dp(ignore(fuel))]
    fn spin(at: u32, fuel: u32) -> Option<u32> {
        if fuel == 0 { None } else { spin((at + 1) % 2, fuel - 1) }
    }
    assert_eq!(spin(0, 5000), None);
    let text = panic_text(|| spin(0, u32::MAX));
    assert!(
        text.starts_with("cycle in spin: at = 0 -> ") && text.contains(" -> at = 0; "),
        "{text}"
    );
}

#[test]
fn what_runs_out_of_depth_on_a_cycle_is_not_stored() {
    #[memo_dp(ignore(depth))]
    fn reaches(next: &[&[usize]], at: usize, depth: usize) -> bool {
        depth <= 100 && (at == 2 || next[at].iter().any(|&to| reaches(next, to, depth + 1)))
    }
    assert!(reaches(&[&[0, 1], &[2], &[]], 0, 0));
}

#[test]
fn a_guard_in_a_cell_may_be_spelled_in_any_way() {
    type Seen = RefCell<HashSet<u8>>;
    fn enter(seen: &Seen, at: u8) -> Option<()> {
        seen.borrow_mut().insert(at).then_some(())
    }
    #[memo_dp(ignore(seen))]
    fn lazily(at: u8, seen: &Seen) -> bool {
        enter(seen, at).is_none() || lazily(1 - at, seen)
    }
    #[memo_dp(ignore(seen))]
    fn by_helper(at: u8, seen: &Seen) -> Option<u8> {
        enter(seen, at)?;
        by_helper(1 - at, seen)
    }
    assert_eq!((lazily(0, &Seen::default()), by_helper(0, &Seen::default())), (true, None));
}
