use memo_dp::memo_dp;

#[derive(Debug)]
struct S(Vec<S>);

impl S {
    #[memo_dp]
    fn f(&self) -> String {
        self.0.first().map_or(format!("{self:?}"), |child| child.f())
    }
}

fn main() {}

// Advice: pass it as an argument
// Edit: «"{self:?}"» to «"{:?}", self»
// Then: S(vec![S(vec![])]).f() == "S([])"
