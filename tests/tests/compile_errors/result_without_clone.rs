use memo_dp::memo_dp;

struct Answer;

#[memo_dp]
fn f(n: u32) -> Answer {
    if n == 0 { Answer } else { f(n - 1) }
}

fn main() {
    f(1);
}
