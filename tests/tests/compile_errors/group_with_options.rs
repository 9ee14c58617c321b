use memo_dp::memo_dp;

#[memo_dp(keep)]
mod m {
    #[memo_dp]
    pub fn f(n: u32) -> u32 {
        g(n)
    }

    fn g(m: u32) -> u32 {
        if m == 0 { 0 } else { f(m - 1) + 2 }
    }
}

fn main() {
    m::f(1);
}

// Advice: put the options on its functions
// Edit: «#[memo_dp]» to «#[memo_dp(keep, )]»
// Edit: «#[memo_dp(keep)]» to «#[memo_dp]»
// Then: m::f(3) == 6
