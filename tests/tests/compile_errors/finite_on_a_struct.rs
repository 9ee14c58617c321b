#[derive(memo_dp::Finite)]
struct S;

fn main() {}
