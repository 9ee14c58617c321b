use memo_dp::memo_dp;

#[memo_dp]
mod m {
    pub struct A(pub u32);
    pub struct B(u32);

    impl A {
        #[memo_dp::memo_dp]
        pub fn value(&self) -> u32 { if self.0 == 0 { 0 } else { B(self.0).value() } }
    }

    impl B {
        fn value(&self) -> u32 { A(self.0 - 1).value() + 2 }
    }
}

fn main() {
    assert_eq!(m::A(3).value(), 6);
}

// Advice: to a free function here
// Edit: «#[memo_dp::memo_dp]» to «»
// Edit: «if self.0 == 0 { 0 } else { B(self.0).value() }» to «of_a(self.0)»
// Edit: «A(self.0 - 1).value() + 2» to «of_b(self.0)»
// Edit: «    impl B» to «#[memo_dp] fn of_a(n: u32) -> u32 { if n == 0 { 0 } else { of_b(n) } } fn of_b(n: u32) -> u32 { of_a(n - 1) + 2 } impl B»
