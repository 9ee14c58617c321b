use memo_dp::memo_dp;

#[memo_dp]
mod m {
    fn cost() -> u32 {
        1
    }

    #[memo_dp]
    pub fn f(cost: u32) -> u32 {
        if cost == 0 { 0 } else { g(cost) }
    }

    fn g(n: u32) -> u32 {
        macro_rules! fee {
            () => { cost() };
        }
        fee!() + f(n - 1)
    }
}

fn main() {}

// Advice: rename it
// Edit: «cost: u32» to «k: u32»
// Edit: «cost == 0» to «k == 0»
// Edit: «g(cost)» to «g(k)»
// Then: m::f(3) == 3
