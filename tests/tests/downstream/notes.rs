//! The lines that a solve prints on standard error.

use memo_dp_tests::scratch::{Crate, output};

use crate::SCRATCH;

const DROPPED: &str = "use memo_dp::memo_dp;
#[memo_dp(n in 0..=n, k in 0..=k, bottom_up)]
fn binom(n: u64, k: u64) -> u64 {
    assert!(k <= n);
    if k == 0 || k == n { 1 } else { binom(n - 1, k - 1) + binom(n - 1, k) }
}
#[memo_dp(i in 0..=40, sum in 0..=sum, bottom_up)]
fn upward(i: usize, sum: usize) -> usize {
    if i == 40 { sum } else { upward(i + 1, sum).max(upward(i + 1, sum + i)) }
}
#[memo_dp(n in 0..=n, bottom_up)]
fn fine(n: u32) -> u32 { if n == 0 { 0 } else { fine(n - 1) + 1 } }
fn main() { println!(\"{:?}\", (binom(5, 2), binom(300, 299), upward(0, 0), fine(7))); }";

/// Those of [`DROPPED`], with this `setting` of `MEMO_DP_NOTES`.
fn notes_of_sweeps(profile: &str, setting: Option<&str>) -> Vec<String> {
    let user = Crate::new(SCRATCH, &format!("noted_{profile}"), "2024", "memo-dp", "");
    let mut cargo = user.cargo(DROPPED, "run");
    cargo.args(["--profile", profile]).env_remove("MEMO_DP_NOTES");
    let run = output(cargo.envs(setting.map(|value| ("MEMO_DP_NOTES", value))), "");
    let errors = String::from_utf8(run.stderr).unwrap();
    assert_eq!(run.stdout, b"(10, 300, 780, 7)\n", "{errors}");
    errors.lines().filter(|line| line.starts_with("memo-dp")).map(String::from).collect()
}

#[track_caller]
fn assert_both_are_noted(shown: &[String]) {
    let [panicked, strayed] = shown else { panic!("{shown:?}") };
    assert_eq!(
        panicked,
        "memo-dp: bottom_up gave up in binom at n = 0, k = 1: the body panicked; return early for keys \
         that the recursion never reaches, or narrow the ranges"
    );
    assert!(
        strayed.starts_with("memo-dp: bottom_up gave up in upward at i = ")
            && strayed.contains("is outside 0..=0; widen the range"),
        "{strayed}"
    );
}

#[test]
fn a_dropped_sweep_leaves_one_note_for_each_function() {
    assert_both_are_noted(&notes_of_sweeps("dev", None));
    assert!(notes_of_sweeps("dev", Some("0")).is_empty());
}

#[test]
#[ignore = "it builds optimised code; `.ci/run` runs it"]
fn a_release_build_leaves_notes_only_if_asked() {
    assert_both_are_noted(&notes_of_sweeps("release", Some("1")));
    assert!(notes_of_sweeps("release", None).is_empty());
}

#[test]
fn a_debug_build_notes_a_loop_of_calls_and_no_other() {
    let user = Crate::new(SCRATCH, "call_loops", "2024", "memo-dp", "");
    let source = include_str!("../programs/call_loops.rs");
    let notes = |command: &mut std::process::Command| {
        let run = output(command, "");
        let notes = String::from_utf8(run.stderr).unwrap();
        assert!(run.status.success(), "{notes}");
        notes
    };
    let text = notes(&mut user.cargo(source, "run"));
    let functions: Vec<_> =
        text.lines().map(|line| line.split(' ').nth(6).unwrap_or(line)).collect();
    assert_eq!(functions, ["slope", "rank", "logged", "binomial"], "{text}");
    assert!(text.lines().all(|line| line.ends_with("`keep =`, `capture!` or `handle`")), "{text}");
    assert_eq!(notes(user.cargo(source, "run").env("MEMO_DP_NOTES", "0")), "");
}

#[test]
fn slow_markers_and_rounding_are_noted_once() {
    let source = "use memo_dp::{memo_dp, monotone, range_query};
        #[memo_dp(n in 0..=n, bottom_up)] fn both(n: usize) -> usize { CHAIN(both).min(CHAIN(both)).unwrap_or(0) }
        #[memo_dp(n in 0..=n, bottom_up)] fn either(n: usize) -> usize {
            (if n % 2 == 0 { CHAIN(either) } else { CHAIN(either) }).unwrap_or(0)
        }
        #[memo_dp] fn tenths(n: u32) -> f64 {
            range_query!((n / 2..n).map(|k| 0.1 * f64::from(k)).sum::<f64>()) + if n == 0 { 0.0 } else { tenths(n - 1) }
        }
        #[memo_dp(i in 0..a.len(), bottom_up)] fn unsorted(a: &[u8], i: usize) -> u8 {
            1 + range_query!((0..a.len()).filter(|&k| a[k] < a[i]).map(|k| unsorted(a, k)).max()).unwrap_or(0)
        }
        #[memo_dp(i in 0..=i, bottom_up)] fn window(i: usize) -> usize {
            1 + range_query!((i.saturating_sub(500)..i).filter(|&k| k % 7 < i % 7).map(window).max()).unwrap_or(0)
        }
        #[memo_dp(i in 0..=i, bottom_up)] fn prefix(i: usize) -> usize {
            1 + range_query!((0..i).filter(|&k| k % 7 < i % 7).map(prefix).max()).unwrap_or(0)
        }
        #[memo_dp(layer in 0..=layer, i in 0..=i, bottom_up)] fn short(layer: usize, i: usize) -> usize {
            if layer == 0 { return i; }
            range_query!((0..i).filter(|&k| k % 7 < i % 7).map(|k| short(layer - 1, k)).max()).unwrap_or(0)
        }
        fn main() { short(1500, 60); for _ in 0..2 { both(90); either(90); tenths(90); assert_eq!(unsorted(&[2, 3, 1], 1), 3); } assert_eq!(window(3000), prefix(3000)); }";
    let source = ["both", "either"].iter().fold(source.to_owned(), |source, f| {
        let chain = format!("monotone!((0..n).map(|k| {f}(k) + (n - k).pow(2)).min())");
        source.replace(&format!("CHAIN({f})"), &chain)
    });
    let mut cargo = Crate::new(SCRATCH, "second", "2024", "memo-dp", "").cargo(&source, "run");
    let errors = String::from_utf8(output(cargo.env_remove("MEMO_DP_NOTES"), "").stderr).unwrap();
    let [second, rounding, plain, sliding] = errors.lines().collect::<Vec<_>>()[..] else {
        panic!("{errors}")
    };
    assert!(second.contains(" both") && second.contains("quadratic"), "{second}");
    assert!(rounding.contains(" tenths") && rounding.contains("round"), "{rounding}");
    assert!(plain.contains(" unsorted") && plain.contains("plain chain"), "{plain}");
    assert!(sliding.contains(" window") && sliding.contains("does not grow"), "{sliding}");
}
