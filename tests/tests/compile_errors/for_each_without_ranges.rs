use memo_dp::memo_dp;

#[memo_dp(handle = table)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    table(3).for_each(|_, _| {});
}

// Advice: give each key a range
// Edit: «(handle» to «(n in 0..=n, handle»
// Then: f(3) == 6
// Advice: use `entries()`
// Edit: «for_each(|_, _| {})» to «entries()»
// Then: f(3) == 6
