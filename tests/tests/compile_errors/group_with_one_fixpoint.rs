#[memo_dp::memo_dp]
mod ring {
    #[memo_dp(fixpoint = 0)]
    pub fn even(at: u32) -> u32 {
        odd((at + 1) % 4).max(at)
    }

    #[memo_dp]
    pub fn odd(at: u32) -> u32 {
        even((at + 1) % 4).max(at)
    }
}

fn main() {
    assert_eq!([ring::even(0), ring::odd(1)], [3, 3]);
}

// Advice: give it `fixpoint` too
// Edit: «#[memo_dp]» to «#[memo_dp(fixpoint = 0)]»
