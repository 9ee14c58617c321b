use memo_dp::{Kept, memo_dp};

struct Stairs {
    steps: Kept<Vec<u32>>,
    top: u32,
}

impl Stairs {
    #[memo_dp(keep = self.steps)]
    fn ways(&self, at: u32) -> u64 {
        if at >= self.top { 1 } else { self.steps.iter().map(|step| self.ways(at + step)).sum() }
    }
}

fn main() {
    let mut stairs = Stairs { steps: vec![1, 2].into(), top: 3 };
    assert_eq!(stairs.ways(0), 5);
    stairs.top = 4;
    assert_eq!(stairs.ways(0), 8);
}

// Advice: move what it reads into the `Kept`
// Edit: «Kept<Vec<u32>>,\n    top: u32» to «Kept<(Vec<u32>, u32)>»
// Edit: «self.steps.iter» to «self.steps.0.iter»
// Edit: «.top» to «.steps.1»
// Edit: «vec![1, 2].into(), top: 3» to «(vec![1, 2], 3).into()»

// Advice: write `ignore(self)` and call `self.steps.forget()`
// Edit: «keep = self.steps» to «keep = self.steps, ignore(self)»
// Edit: «top = 4;» to «top = 4; stairs.steps.forget();»
