//! The chains that a marker takes.

use quote::ToTokens;
use syn::{Expr, ExprMethodCall, Result};

use super::findings::MarkerKind;
use crate::tokens::{bare, bare_mut, listed, lone_ident, name_of, pointee, refuse, variables};

/// The stages that a marker takes, and the methods that end its chain, with their numbers of arguments.
fn grammar(kind: MarkerKind) -> (&'static [&'static str], &'static [(&'static str, usize)]) {
    match kind {
        MarkerKind::RangeQuery => (
            &["map", "filter", "filter_map"],
            &[("min", 0), ("max", 0), ("sum", 0), ("product", 0), ("reduce", 1), ("fold", 2)],
        ),
        MarkerKind::Monotone => (&["map"], &[("min", 0), ("max", 0), ("min_by", 1), ("max_by", 1)]),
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
        let floats = match kind {
            MarkerKind::Monotone if last.method == "fold" || last.method == "reduce" => {
                ", as in `.min_by(f64::total_cmp)`"
            }
            _ if last.method == "min_by" || last.method == "max_by" => {
                ", as in `.reduce(f64::min)`"
            }
            _ => "",
        };
        refuse!(&last.method, "{takes}; end the chain with one of those{floats}");
    }
    if name_of(&last.method).ends_with("_by") && !is_total_cmp(&last.args[0]) {
        refuse!(
            &last.args[0],
            "`{name}!` compares whole terms in their own order; for floats write `f64::total_cmp`, and for any other type end the chain with `min` or `max`"
        );
    }
    if last.method == "fold" && earlier.iter().all(|stage| stage.method == "filter") {
        refuse!(
            &last.method,
            "the operation of `{name}!` also joins partial results, so it cannot take a `k`; make the terms first, as in `.map(|k| f(k)).fold(0, |a, b| a + b)`"
        );
    }
    Ok(())
}

/// `f64::total_cmp`, or a closure that only calls that on its two parameters in order.
fn is_total_cmp(order: &Expr) -> bool {
    match bare(order) {
        Expr::Path(path) => path.path.segments.last().is_some_and(|last| last.ident == "total_cmp"),
        Expr::Closure(closure) => {
            let body = match bare(&closure.body) {
                Expr::Block(block) => match &block.block.stmts[..] {
                    [syn::Stmt::Expr(only, None)] => bare(only),
                    _ => return false,
                },
                other => other,
            };
            let compared: Vec<_> = match body {
                Expr::MethodCall(call) if call.method == "total_cmp" => {
                    [&*call.receiver].into_iter().chain(&call.args).collect()
                }
                Expr::Call(call) if is_total_cmp(&call.func) => call.args.iter().collect(),
                _ => return false,
            };
            let params = closure
                .inputs
                .iter()
                .map(|pat| variables(pat.to_token_stream()).into_iter().next());
            params.eq(compared.into_iter().map(|each| lone_ident(pointee(each)).cloned()))
        }
        _ => false,
    }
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
