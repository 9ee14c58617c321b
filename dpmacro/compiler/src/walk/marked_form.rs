//! The chains that a marker takes.

use syn::{Expr, ExprMethodCall, Result};

use super::findings::MarkerKind;
use crate::tokens::{bare, bare_mut, listed, name_of, refuse};

/// The stages that a marker takes, and the methods that end its chain, with their numbers of arguments.
fn grammar(kind: MarkerKind) -> (&'static [&'static str], &'static [(&'static str, usize)]) {
    match kind {
        MarkerKind::RangeQuery => (
            &["map", "filter", "filter_map"],
            &[("min", 0), ("max", 0), ("sum", 0), ("product", 0), ("reduce", 1), ("fold", 2)],
        ),
        MarkerKind::Monotone => (&["map"], &[("min", 0), ("max", 0)]),
    }
}

pub(super) fn check(kind: MarkerKind, chain: &Expr) -> Result<()> {
    let (name, (middle, endings), stages) = (kind.name(), grammar(kind), stages(chain));
    let (Expr::Range(syn::ExprRange { start: Some(_), end: Some(_), .. }), Some((last, earlier))) =
        (source(chain), stages.split_last())
    else {
        refuse!(
            source(chain),
            "`{name}!` takes one chain that starts from a range with both ends; write `(a..b).map(|k| ..).min()` or its like, and all else outside the marker"
        );
    };
    let last_names = listed(endings.iter().map(|each| each.0));
    let takes = format!("`{name}!` takes {}, and then one of {last_names}", listed(middle));
    let is_ending =
        |stage: &ExprMethodCall| endings.contains(&(&*name_of(&stage.method), stage.args.len()));
    for (stage, next) in earlier.iter().zip(&stages[1..]) {
        let method = &stage.method;
        if is_ending(stage) {
            refuse!(&next.method, "`{name}!` ends with its chain; close it after `{method}`");
        }
        if !middle.contains(&&*name_of(method)) || stage.args.len() != 1 {
            refuse!(method, "{takes}; do without `{method}`, by changing the range or the term");
        }
    }
    if !is_ending(last) {
        let is_ordered =
            ["min_by", "max_by", "fold", "reduce"].iter().any(|known| last.method == known);
        let floats = if is_ordered { ", and wrap a float in a type that is `Ord`" } else { "" };
        refuse!(&last.method, "{takes}; end the chain with one of those{floats}");
    }
    if last.method == "fold" && earlier.iter().all(|stage| stage.method == "filter") {
        refuse!(
            &last.method,
            "the operation of `{name}!` also joins partial results, so it cannot take a `k`; make the terms first, as in `.map(|k| f(k)).fold(0, |a, b| a + b)`"
        );
    }
    Ok(())
}

/// What `chain`'s first method is called on.
pub(super) fn source(chain: &Expr) -> &Expr {
    stages(chain).first().map_or(bare(chain), |first| bare(&first.receiver))
}

/// [`source`], with its parentheses.
pub(crate) fn source_mut(chain: &mut Expr) -> &mut Expr {
    if !matches!(bare(chain), Expr::MethodCall(_)) {
        return chain;
    }
    let Expr::MethodCall(stage) = bare_mut(chain) else { unreachable!() };
    source_mut(&mut stage.receiver)
}

/// In the order in which they are written.
pub(super) fn stages(chain: &Expr) -> Vec<&ExprMethodCall> {
    let Expr::MethodCall(last) = bare(chain) else { return Vec::new() };
    let mut all = stages(&last.receiver);
    all.push(last);
    all
}
