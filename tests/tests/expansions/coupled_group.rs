/// The members are the lanes of one cell, in an order in which none waits for another.
#[memo_dp]
mod trading {
    #[memo_dp(day in 0..=prices.len(), bottom_up)]
    pub fn free(prices: &[i64], day: usize) -> i64 {
        if day == 0 { 0 } else { free(prices, day - 1).max(holding(prices, day) + prices[day - 1]) }
    }

    #[memo_dp(day in 0..=prices.len())]
    fn holding(prices: &[i64], day: usize) -> i64 {
        if day == 0 {
            return i64::MIN;
        }
        holding(prices, day - 1).max(free(prices, day - 1) - prices[day - 1])
    }
}
