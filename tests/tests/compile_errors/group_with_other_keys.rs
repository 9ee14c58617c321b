use memo_dp::memo_dp;

#[memo_dp]
mod m {
    #[memo_dp(n in 0..9, parallel)]
    pub fn f(n: u32) -> u32 {
        g(n as u8)
    }

    #[memo_dp(m in 0..9)]
    fn g(m: u8) -> u32 {
        if m == 0 { 0 } else { f(u32::from(m) - 1) + 2 }
    }
}

fn main() {
    m::f(1);
}

// Advice: write them alike
// Edit: « as u8» to «»
// Edit: «m: u8» to «m: u32»
// Then: m::f(3) == 6
// Advice: on only one
// Edit: «#[memo_dp(m in 0..9)]» to «»
// Then: m::f(3) == 6
