use memo_dp::memo_dp;

fn f(n: u32) -> u32 {
    n
}

fn main() {
    #[memo_dp]
    fn f(n: u32) -> u32 {
        crate::f(n + 1)
    }
}

// Advice: import it under another name
// Edit: «crate::f(n + 1)» to «{ use crate::f as g; if n == 0 { g(0) } else { f(n - 1) + 2 } }»
// Edit: «    }\n}» to «    }\n    assert_eq!(f(3), 6);\n}»
