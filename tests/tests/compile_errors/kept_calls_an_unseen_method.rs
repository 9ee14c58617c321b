use memo_dp::{Kept, memo_dp};

struct Stairs {
    steps: Kept<Vec<u32>>,
}

impl Stairs {
    #[memo_dp(keep = self.steps)]
    fn ways(&self, left: u32) -> u64 {
        self.steps_within(left).into_iter().map(|step| self.ways(left - step)).sum::<u64>().max(1)
    }

    fn steps_within(&self, left: u32) -> Vec<u32> {
        self.steps.iter().copied().filter(|&step| step <= left).collect()
    }
}

fn main() {
    assert_eq!(Stairs { steps: vec![1, 2].into() }.ways(5), 8);
}

// Advice: put a bare `#[memo_dp]` on their `impl`
// Edit: «impl Stairs» to «#[memo_dp] impl Stairs»
