//! The wiring of a filter by value, which both runtimes take.

use proc_macro2::TokenStream;
use syn::Expr;

use crate::target::Target;
use crate::tokens::{bare, expression};
use crate::walk::findings::ValueFilter;
use crate::walk::value_filters::{Relation, filters_in, operands};

/// A closure that gives the runtime's `ValueRange` for the `filter` of `chain`.
pub(super) fn bounds(chain: &mut Expr, filter: &ValueFilter) -> TokenStream {
    let closure = filters_in(chain).swap_remove(filter.number);
    // Both closures name the bounds, so neither may own them.
    closure.capture = None;
    let sides = operands(closure, &filter.tests);
    let tests = sides.iter().zip(&filter.tests).map(|((_, bound), test)| {
        let bound = operand(bound);
        match test.relation {
            Relation::Under { or_equal } => code!(.under(#bound, #or_equal)),
            Relation::Over { or_equal } => code!(.over(#bound, #or_equal)),
            Relation::Equal => code!(.equal_to(#bound)),
        }
    });
    code!(|| __dp::ValueRange::unbounded() #(#tests)*)
}

/// `answer`, in which a chain has a sieve.
pub(super) fn with_sieve(answer: &TokenStream) -> TokenStream {
    code!({ let __sieve = &__dp::Sieve::shut(); let __answer = #answer; __answer })
}

/// Has the `filter` of `chain` hand its value to a sieve, while that is open.
pub(super) fn add_sieve(chain: &mut Expr, filter: &ValueFilter, target: &Target) {
    let closure = filters_in(chain).swap_remove(filter.number);
    let mut value = operand(operands(closure, &filter.tests).swap_remove(0).0);
    if target.is_library() {
        value = code!(__dp::sortable(#value));
    }
    // At the start of a statement, a test that begins with a block would end there.
    let test = bare(&closure.body);
    *closure.body = expression(code!({
        if __sieve.is_open() {
            return __sieve.catch(#value);
        }
        let __passes = #test;
        __passes
    }));
}

fn operand(side: &Expr) -> TokenStream {
    let side = bare(side);
    code!({ use __dp::Operand as _; (&&__dp::OneSide(&(#side))).__operand() })
}
