#[derive(memo_dp::Finite)]
enum E {
    A(u32),
}

fn main() {}
