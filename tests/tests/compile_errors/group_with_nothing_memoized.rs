use memo_dp::memo_dp;

#[memo_dp]
mod m {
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

// Advice: on its recursive functions too
// Edit: «pub fn» to «#[memo_dp] pub fn»
// Then: m::f(3) == 6
