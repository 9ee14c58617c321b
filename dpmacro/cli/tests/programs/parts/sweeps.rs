use memo_dp::memo_dp as dp;

#[dp(c in 'a'..=c, bottom_up)]
fn window(c: char) -> u32 {
    if c == 'a' { 0 } else { window((c as u8 - 1) as char) + 1 }
}

#[dp(i in 0..=i, j in 0..=j, parallel)]
fn stencil(i: u32, j: u32) -> u32 {
    if i == 0 || j == 0 { 1 } else { stencil(i - 1, j) + stencil(i, j - 1) }
}

#[dp(i in 0..=i, j in 0..=j, bottom_up)]
fn layers(i: u32, j: u32) -> u32 {
    if i == 0 { j } else { layers(i - 1, j) + layers(i - 1, j / 2) }
}

#[dp(n in 0..=n, bottom_up)]
fn whole(n: u32) -> u32 {
    if n == 0 { 0 } else { whole(n / 2) + 1 }
}

#[dp(l in 0..=r, r in |l| l..=r, bottom_up)]
fn cross(l: u32, r: u32) -> u32 {
    (l + 1..r).map(|k| cross(l, k) + cross(k, r) + r - l).min().unwrap_or(0)
}

pub fn all() -> [u32; 5] {
    [window('z'), stencil(5, 5), layers(2, 4), whole(1000), cross(0, 7)]
}
