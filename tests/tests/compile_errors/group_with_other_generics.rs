use memo_dp::memo_dp;

#[memo_dp]
mod m {
    #[memo_dp]
    pub fn f(n: u32) -> u32 {
        g::<u8>(n)
    }

    fn g<T>(m: u32) -> u32 {
        if m == 0 { 0 } else { f(m - 1) + 2 }
    }
}

fn main() {
    m::f(1);
}

// Advice: an ordinary parameter
// Edit: «g::<u8>(n)» to «g(0, n)»
// Edit: «g<T>(» to «g(_: u8, »
// Then: m::f(3) == 6
