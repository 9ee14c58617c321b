use memo_dp::memo_dp;

#[memo_dp]
mod m {
    #[memo_dp(n in 0..9, bottom_up)]
    pub fn f(n: u32) -> u32 {
        g(n)
    }

    #[memo_dp(m in 0..8)]
    fn g(m: u32) -> u32 {
        if m == 0 { 0 } else { f(m - 1) + 2 }
    }
}

fn main() {
    m::f(1);
}

// Advice: write them alike
// Edit: «0..8» to «0..9»
// Then: m::f(3) == 6
// Advice: on only one
// Edit: «#[memo_dp(m in 0..8)]» to «»
// Then: m::f(3) == 6
