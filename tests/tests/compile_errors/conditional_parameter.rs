use memo_dp::memo_dp;

#[memo_dp]
fn f(#[cfg(all())] n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: put `cfg` on the whole function
// Edit: «fn f(#[cfg(all())] » to «#[cfg(all())] fn f(»
// Then: f(3) == 6
