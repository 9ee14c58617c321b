//! Sends the last stages of a standard iterator chain to the runtime's inlined twins.

use syn::{Expr, parse_quote};

use crate::tokens::{bare, expression};
use crate::walk::chain::{Known, last_stage};

/// `chain` as an `InlinedChain`, which can only be read forwards.
pub(super) fn inlined(chain: &Expr) -> Expr {
    let Some((first, rest)) = last_stage(chain, "chain") else { return one_loop(chain) };
    let is_standard = matches!(Known::of(rest, &|_| None), Some(Known::Chain { .. }));
    let (first, rest) = (one_loop(first), if is_standard { inlined(rest) } else { rest.clone() });
    expression(code!(__dp::inlined_pair(#first, #rest)))
}

/// For a bundle, which has a twin only for a chain's last `map`.
pub(super) fn with_inlined_map(chain: &Expr) -> Expr {
    let Some((items, each)) = last_stage(chain, "map") else { return chain.clone() };
    let (items, mut each) = (bare(items), each.clone());
    inline_closure(&mut each);
    expression(code!(__dp::mapped(#items, #each)))
}

/// Takes in the chain's last `filter_map`, or its last `map` and a `filter` just before that.
fn one_loop(chain: &Expr) -> Expr {
    if let Some((items, each)) = last_stage(chain, "filter_map") {
        let items = inlined_if_staged(items);
        return expression(code!(__dp::inlined_filter_map(#items, #each)));
    }
    let identity = expression(code!(::std::convert::identity));
    let (items, each) = last_stage(chain, "map").unwrap_or((bare(chain), &identity));
    let mut each = each.clone();
    inline_closure(&mut each);
    if let Some((items, keeps)) = last_stage(items, "filter") {
        let items = inlined_if_staged(items);
        return expression(code!(__dp::inlined_filter(#items, #keeps, #each)));
    }
    let items = inlined_if_staged(items);
    expression(code!(__dp::inlined_map(#items, #each)))
}

fn inlined_if_staged(items: &Expr) -> Expr {
    let ends_in = |method| last_stage(items, method).is_some();
    let is_staged = ["map", "filter", "filter_map", "chain"].into_iter().any(ends_in);
    if is_staged { inlined(items) } else { items.clone() }
}

pub(super) fn inline_closure(arg: &mut Expr) {
    if let Expr::Closure(closure) = arg
        && closure.attrs.is_empty()
    {
        closure.attrs.push(parse_quote!(#[inline(always)]));
    }
}
