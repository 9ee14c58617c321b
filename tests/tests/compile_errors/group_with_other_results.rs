use memo_dp::memo_dp;

#[memo_dp]
mod m {
    #[memo_dp(handle = table, steps = ())]
    pub fn f(n: u32) -> u32 {
        memo_dp::step!((), g(n) as u32)
    }

    #[memo_dp]
    fn g(m: u32) -> u64 {
        if m == 0 { 0 } else { memo_dp::step!((), (f(m - 1) + 2).into()) }
    }
}

fn main() {
    m::f(1);
}

// Advice: write them alike
// Edit: «u64» to «u32»
// Then: m::f(3) == 6
// Advice: on only one
// Edit: «#[memo_dp]\n    fn» to «fn»
// Edit: «memo_dp::step!((), (f(m - 1) + 2).into())» to «(f(m - 1) + 2).into()»
// Then: m::f(3) == 6
