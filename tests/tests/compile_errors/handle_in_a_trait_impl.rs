use memo_dp::memo_dp;

trait T {
    fn f(n: u32) -> u32;
}

#[memo_dp]
impl T for () {
    #[memo_dp(handle = table)]
    fn f(n: u32) -> u32 {
        if n == 0 { 0 } else { Self::f(n - 1) + 2 }
    }
}

fn main() {}

// Advice: an inherent method
// Edit: «impl T for ()» to «impl S»
// Edit: «trait T» to «struct S; trait T»
// Then: S::table(3).value() == 6
