/// A plain function on the cycle is compiled inside the annotated one.
#[memo_dp]
mod parity {
    #[memo_dp]
    pub fn even(n: u32) -> bool {
        n == 0 || odd(n - 1)
    }

    fn odd(n: u32) -> bool {
        n != 0 && even(n - 1)
    }
}
