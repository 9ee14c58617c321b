use memo_dp::memo_dp;

struct S(Vec<S>);

impl S {
    #[memo_dp]
    fn len(&self) -> usize {
        self.0.len()
    }
}

fn main() {}
