//! A `filter` that compares one expression of its item with bounds that do not name the item.

use quote::ToTokens;
use syn::{BinOp, Expr, ExprBinary, ExprClosure, Pat, Stmt};

use crate::tokens::{bare, bare_mut, formatted_names, name_of, variables};

/// How a value must stand to a bound.
#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub(crate) relation: Relation,
    is_value_first: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Relation {
    Under { or_equal: bool },
    Over { or_equal: bool },
    Equal,
}

/// The closures of the `filter`s in `chain`, the first first.
pub(crate) fn filters_in(chain: &mut Expr) -> Vec<&mut ExprClosure> {
    let Expr::MethodCall(stage) = bare_mut(chain) else { return Vec::new() };
    let mut all = filters_in(&mut stage.receiver);
    if let (true, Some(Expr::Closure(closure))) =
        (stage.method == "filter", stage.args.first_mut().map(bare_mut))
    {
        all.push(closure);
    }
    all
}

/// The tests of `filter`, if it is one comparison or two of the same value.
pub(super) fn tests_of(filter: &mut ExprClosure) -> Option<Vec<Test>> {
    let item = match filter.inputs.first()? {
        Pat::Type(typed) => variables(typed.pat.to_token_stream()),
        pat => variables(pat.to_token_stream()),
    };
    let names_item = |side: &Expr| {
        let names = [variables(side.to_token_stream()), formatted_names(side.to_token_stream())];
        names.concat().iter().any(|name| item.iter().any(|own| name_of(own) == name_of(name)))
    };
    let test = |sides: &mut ExprBinary| {
        let is_value_first = names_item(&sides.left);
        let or_equal = matches!(sides.op, BinOp::Le(_) | BinOp::Ge(_));
        let relation = match (sides.op, is_value_first) {
            (BinOp::Lt(_) | BinOp::Le(_), true) | (BinOp::Gt(_) | BinOp::Ge(_), false) => {
                Relation::Under { or_equal }
            }
            (BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_), _) => {
                Relation::Over { or_equal }
            }
            (BinOp::Eq(_), _) => Relation::Equal,
            _ => return None,
        };
        (is_value_first != names_item(&sides.right)).then_some(Test { relation, is_value_first })
    };
    let tests: Vec<_> =
        comparisons(&mut filter.body)?.into_iter().map(test).collect::<Option<_>>()?;
    let values: Vec<_> =
        (operands(filter, &tests).iter().map(|sides| bare(sides.0).to_token_stream().to_string()))
            .collect();
    values.iter().all(|value| *value == values[0]).then_some(tests)
}

/// The value and the bound of each of the `tests` of `filter`.
pub(crate) fn operands<'a>(
    filter: &'a mut ExprClosure,
    tests: &[Test],
) -> Vec<(&'a mut Expr, &'a mut Expr)> {
    let each = |(ExprBinary { left, right, .. }, test): (&'a mut ExprBinary, &Test)| {
        if test.is_value_first { (&mut **left, &mut **right) } else { (&mut **right, &mut **left) }
    };
    comparisons(&mut filter.body).unwrap_or_default().into_iter().zip(tests).map(each).collect()
}

/// One binary expression, or two that `&&` joins.
fn comparisons(body: &mut Expr) -> Option<Vec<&mut ExprBinary>> {
    fn binary(expr: &mut Expr) -> Option<&mut ExprBinary> {
        match bare_mut(expr) {
            Expr::Binary(binary) => Some(binary),
            Expr::Block(block) => match &mut block.block.stmts[..] {
                [Stmt::Expr(only, None)] => binary(only),
                _ => None,
            },
            _ => None,
        }
    }
    let whole = binary(body)?;
    if !matches!(whole.op, BinOp::And(_)) {
        return Some(vec![whole]);
    }
    Some(vec![binary(&mut whole.left)?, binary(&mut whole.right)?])
}
