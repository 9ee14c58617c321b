use memo_dp::memo_dp;

#[memo_dp]
struct S;

fn main() {
    let _ = S;
}

// No advice.
