use memo_dp::memo_dp;

struct Road;

impl Road {
    #[memo_dp(handle = table)]
    fn f(&self, n: u32) -> u32 {
        static FEE: std::sync::OnceLock<u32> = std::sync::OnceLock::new();
        if n == 0 { 0 } else { self.f(n - 1) + FEE.get_or_init(|| 2) }
    }
}

fn main() {
    assert_eq!(Road.table(3).value(), 6);
}

// Advice: declare it outside the `impl`
// Edit: «static FEE: std::sync::OnceLock<u32> = std::sync::OnceLock::new();» to «»
// Edit: «struct Road;» to «struct Road; static FEE: std::sync::OnceLock<u32> = std::sync::OnceLock::new();»
// Advice: put a bare `#[memo_dp]` on the `impl`
// Edit: «impl Road» to «#[memo_dp] impl Road»
