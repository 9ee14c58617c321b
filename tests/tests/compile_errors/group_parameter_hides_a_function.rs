use memo_dp::memo_dp;

#[memo_dp]
mod m {
    fn n() -> u32 {
        1
    }

    #[memo_dp]
    pub fn f(n: u32) -> u32 {
        g(n)
    }

    fn g(m: u32) -> u32 {
        if m == 0 { 0 } else { n() + f(m - 1) }
    }
}

fn main() {
    m::f(1);
}

// Advice: rename it
// Edit: «f(n: u32)» to «f(k: u32)»
// Edit: «g(n)» to «g(k)»
// Then: m::f(3) == 3
