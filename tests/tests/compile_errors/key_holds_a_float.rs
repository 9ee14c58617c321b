#[derive(Clone, Copy, PartialEq)]
struct Quote {
    day: u32,
    price: f64,
}

#[memo_dp::memo_dp]
fn peak(quote: Quote) -> f64 {
    if quote.day == 3 { quote.price } else { peak(Quote { day: quote.day + 1, price: 2.0 * quote.price }) }
}

fn main() {
    assert_eq!(peak(Quote { day: 0, price: 1.5 }), 12.0);
}

// Advice: pass its fields as parameters
// Edit: «quote: Quote» to «day: u32, price: f64»
// Edit: «quote.» to «»
// Edit: «Quote { day: day + 1, price: 2.0 * price }» to «day + 1, 2.0 * price»
// Edit: «Quote { day: 0, price: 1.5 }» to «0, 1.5»

// Advice: store that with `to_bits()`
// Edit: «PartialEq» to «PartialEq, Eq, Hash»
// Edit: «price: f64» to «price: u64»
// Edit: «2.0 * quote.price» to «(2.0 * quote.price).to_bits()»
// Edit: «quote.price» to «f64::from_bits(quote.price)»
// Edit: «1.5» to «1.5_f64.to_bits()»
