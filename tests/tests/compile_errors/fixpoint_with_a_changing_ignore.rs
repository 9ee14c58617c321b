use memo_dp::memo_dp;

#[memo_dp(fixpoint = 0, ignore(runs))]
fn top(at: u32, runs: &mut u32) -> u32 {
    *runs += 1;
    if at > 9 { at } else { top((at + 1) % 3, runs).max(at) }
}

fn main() {
    assert_eq!(top(0, &mut 0), 2);
}

// Advice: pass `runs` on unchanged and not as `&mut`
// Edit: «&mut u32» to «&std::cell::Cell<u32>»
// Edit: «*runs += 1» to «runs.set(runs.get() + 1)»
// Edit: «&mut 0» to «&0.into()»
