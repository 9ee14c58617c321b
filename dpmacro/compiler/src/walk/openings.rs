//! The base cases that a body opens with, such as `if n == 1 { return 0; }`.
//!
//! Where a sweep starts is a guess. But a value is written again outside the body, so what its names mean is not.

use quote::ToTokens;
use syn::parse::ParseStream;
use syn::{BinOp, Expr, Ident, Item, Lit, Pat, RangeLimits, Stmt, Token, UnOp};

use super::callee::Callees;
use super::findings::Opening;
use super::term::KeyId;
use crate::input::function::{Function, Param};
use crate::input::types::is_integer;
use crate::tokens::{
    TAKE_EXPRESSIONS, bare, has_glob, has_word, imported, lone_ident, name_of, variables, words_in,
};

/// Of one range in a pattern.
const MOST_BASE_CASES: i64 = 64;

pub(super) fn of(callees: Callees<'_>) -> Vec<Opening> {
    let function = callees.caller();
    let mut reader =
        Reader { callees, function, lets: Vec::new(), tested: Vec::new(), found: Vec::new() };
    for stmt in &function.body.stmts {
        match stmt {
            Stmt::Item(Item::Const(item)) if item.attrs.is_empty() => {
                reader.lets.push((item.ident.clone(), literal(&item.expr).map(Side::number)));
            }
            Stmt::Item(Item::Use(item)) => {
                reader.lets.extend(imported(&item.tree).into_iter().map(|name| (name, None)));
            }
            Stmt::Item(item) => {
                let mut names = words_in(item.to_token_stream());
                names.retain(|name| reader.param(name).is_none());
                reader.lets.extend(names.into_iter().map(|name| (name, None)));
            }
            _ => {}
        }
    }
    let _ = function.body.stmts.iter().try_for_each(|stmt| reader.statement(stmt));
    let Reader { mut found, tested, .. } = reader;
    // Beside another test of its key, a variable may as well mark an obstacle.
    found.retain(|each| each.value.is_none() || !tested.contains(&each.key));
    found
}

/// One side of a comparison.
#[derive(Clone)]
struct Side {
    base: Base,
    added: i64,
}

#[derive(Clone)]
enum Base {
    Zero,
    /// With the parameter that it reads. If it is that whole parameter or a field of its pattern, it may be a key.
    Value(Box<Expr>, Option<usize>, Option<KeyId>),
}

impl Side {
    fn number(added: i64) -> Self {
        Side { base: Base::Zero, added }
    }
}

struct Reader<'a> {
    callees: Callees<'a>,
    function: &'a Function,
    /// What the body has bound so far, and to what if that is known.
    lets: Vec<(Ident, Option<Side>)>,
    /// The keys that something else has tested, and may have returned for.
    tested: Vec<KeyId>,
    found: Vec<Opening>,
}

impl Reader<'_> {
    /// `None` where the opening ends.
    fn statement(&mut self, stmt: &Stmt) -> Option<()> {
        if has_word(stmt, &["cfg", "cfg_attr"]) && !matches!(stmt, Stmt::Expr(Expr::If(_), None)) {
            return None;
        }
        match stmt {
            Stmt::Item(_) => {}
            Stmt::Expr(value, semi) => self.expression(
                value,
                semi.is_none() && std::ptr::eq(stmt, self.function.body.stmts.last()?),
            )?,
            Stmt::Macro(call) => {
                TAKE_EXPRESSIONS.iter().any(|name| call.mac.path.is_ident(name)).then_some(())?;
                self.pass_over(stmt)?;
            }
            Stmt::Local(local) => {
                self.pass_over(stmt)?;
                let pat = if let Pat::Type(typed) = &local.pat { &*typed.pat } else { &local.pat };
                let is_name = matches!(pat, Pat::Ident(name) if name.mutability.is_none() && name.by_ref.is_none());
                let side =
                    local.init.as_ref().filter(|_| is_name).and_then(|init| self.side(&init.expr));
                self.lets.extend(
                    variables(pat.to_token_stream()).into_iter().map(|name| (name, side.clone())),
                );
            }
        }
        Some(())
    }

    /// With `is_result`, its value is the body's.
    fn expression(&mut self, value: &Expr, is_result: bool) -> Option<()> {
        match bare(value) {
            Expr::If(branch) if branch.attrs.is_empty() => {
                let returns =
                    matches!(branch.then_branch.stmts.last(), Some(Stmt::Expr(Expr::Return(_), _)));
                if let (Expr::Binary(test), Some((_, other))) =
                    (bare(&branch.cond), &branch.else_branch)
                    && is_result
                    && matches!(test.op, BinOp::Ne(_))
                    && !(self.recurses(test) || self.recurses(other))
                {
                    self.both_equal(test);
                    return None;
                }
                if !(is_result || returns) {
                    return self.pass_over(value);
                }
                (!self.recurses(&branch.cond) && !self.recurses(&branch.then_branch))
                    .then_some(())?;
                self.test(&branch.cond);
                branch
                    .else_branch
                    .as_ref()
                    .map_or(Some(()), |(_, other)| self.expression(other, is_result))
            }
            Expr::Match(choice) if is_result => {
                for arm in &choice.arms {
                    (arm.attrs.is_empty() && !self.recurses(arm)).then_some(())?;
                    self.pattern(&choice.expr, &arm.pat)?;
                }
                None
            }
            _ => self.pass_over(value),
        }
    }

    fn pass_over(&mut self, code: &impl ToTokens) -> Option<()> {
        if has_word(code, &["return"]) || code.to_token_stream().to_string().contains('?') {
            self.note_tested(code);
        }
        (!self.recurses(code)).then_some(())
    }

    fn recurses(&self, code: &impl ToTokens) -> bool {
        words_in(code.to_token_stream()).iter().any(|word| self.callees.has(&name_of(word)))
    }

    fn note_tested(&mut self, code: &impl ToTokens) {
        let names = variables(code.to_token_stream());
        let keys: Vec<_> = names.iter().filter_map(|name| self.param(name)).collect();
        self.tested.extend(keys);
    }

    fn test(&mut self, test: &Expr) {
        match bare(test) {
            Expr::Binary(both) if matches!(both.op, BinOp::Or(_)) => {
                self.test(&both.left);
                self.test(&both.right);
            }
            Expr::Binary(both) if matches!(both.op, BinOp::Eq(_)) => self.both_equal(both),
            Expr::Macro(call) if call.mac.path.is_ident("matches") => {
                let parts = |input: ParseStream<'_>| {
                    let (value, _): (Expr, Token![,]) = (input.parse()?, input.parse()?);
                    Ok((value, Pat::parse_multi(input)?))
                };
                let parts = call.mac.parse_body_with(parts).ok();
                if parts.and_then(|(value, pat)| self.pattern(&value, &pat)).is_none() {
                    self.note_tested(test);
                }
            }
            _ => self.note_tested(test),
        }
    }

    fn both_equal(&mut self, test: &syn::ExprBinary) {
        match (self.side(&test.left), self.side(&test.right)) {
            (Some(left), Some(right)) => {
                self.equal(&left, &right);
                self.equal(&right, &left);
            }
            _ => self.note_tested(test),
        }
    }

    /// For an arm that is a base case.
    fn pattern(&mut self, value: &Expr, pat: &Pat) -> Option<()> {
        match (bare(value), pat) {
            (_, Pat::Or(any)) => any.cases.iter().try_for_each(|case| self.pattern(value, case)),
            (Expr::Tuple(values), Pat::Tuple(pats)) if values.elems.len() == pats.elems.len() => {
                let mut tests = values
                    .elems
                    .iter()
                    .zip(&pats.elems)
                    .filter(|(_, pat)| !matches!(pat, Pat::Wild(_) | Pat::Ident(_)));
                let (value, pat) = tests.next().filter(|_| tests.next().is_none())?;
                self.pattern(value, pat)
            }
            (_, Pat::Lit(number)) => {
                let (key, number) = (self.side(value)?, literal(&Expr::Lit(number.clone()))?);
                self.equal(&key, &Side::number(number));
                Some(())
            }
            (_, Pat::Range(range)) => {
                let (key, first) = (self.side(value)?, literal(range.start.as_ref()?)?);
                let end = literal(range.end.as_ref()?)?
                    + i64::from(matches!(range.limits, RangeLimits::Closed(_)));
                (end - first <= MOST_BASE_CASES).then_some(())?;
                (first..end).for_each(|number| self.equal(&key, &Side::number(number)));
                Some(())
            }
            (_, Pat::Ident(_) | Pat::Path(_)) => {
                let constant: Expr = syn::parse2(pat.to_token_stream()).ok()?;
                let name = words_in(pat.to_token_stream()).pop()?;
                (!name_of(&name).contains(char::is_lowercase)).then_some(())?;
                self.equal(&self.side(value)?, &self.side(&constant)?);
                Some(())
            }
            _ => None,
        }
    }

    fn equal(&mut self, left: &Side, right: &Side) {
        let (Base::Value(.., Some(key)), Some(added)) =
            (&left.base, right.added.checked_sub(left.added))
        else {
            return;
        };
        let (value, param) = match &right.base {
            Base::Zero => (None, None),
            Base::Value(value, param, _) => (Some((**value).clone()), *param),
        };
        if !self.tested.contains(key) {
            self.found.push(Opening { key: *key, value, param, added });
        }
    }

    fn param(&self, name: &Ident) -> Option<KeyId> {
        let is_it = |each: &Param| !each.has_twin && each.ident() == Some(name);
        self.function.params.iter().enumerate().find_map(|(param, written)| {
            let field = written.fields().iter().position(is_it);
            (is_it(written) || field.is_some()).then_some(KeyId { param, field })
        })
    }

    fn side(&self, value: &Expr) -> Option<Side> {
        if let Some(number) = literal(value) {
            return Some(Side::number(number));
        }
        if let Expr::Binary(sum) = bare(value) {
            let (Side { base, added }, number) = (self.side(&sum.left)?, literal(&sum.right)?);
            let added = match sum.op {
                BinOp::Add(_) => added.checked_add(number),
                BinOp::Sub(_) => added.checked_sub(number),
                _ => None,
            };
            return Some(Side { base, added: added? });
        }
        let (root, is_whole) = (root_of(value)?, lone_ident(value).is_some());
        if let Some((_, side)) = self.lets.iter().rfind(|(name, _)| name == root) {
            return side.clone().filter(|_| is_whole);
        }
        let patterns =
            self.function.params.iter().map(|param| param.pat.to_token_stream()).collect();
        let key = self.param(root);
        (key.is_some() || !variables(patterns).contains(root) && !has_glob(&self.function.body))
            .then(|| Side {
                base: Base::Value(
                    Box::new(value.clone()),
                    key.map(|key| key.param),
                    key.filter(|_| is_whole),
                ),
                added: 0,
            })
    }
}

fn literal(value: &Expr) -> Option<i64> {
    match bare(value) {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(int), .. }) => {
            int.base10_parse::<i32>().ok().map(i64::from)
        }
        Expr::Unary(negated) if matches!(negated.op, UnOp::Neg(_)) => {
            Some(-literal(&negated.expr)?)
        }
        _ => None,
    }
}

/// The name that `value` starts from, if reading it cannot fail.
fn root_of(value: &Expr) -> Option<&Ident> {
    match bare(value) {
        Expr::Path(path) if path.qself.is_none() => {
            path.path.segments.first().map(|first| &first.ident)
        }
        Expr::Field(field) => root_of(&field.base),
        Expr::Cast(cast) if is_integer(&cast.ty) => root_of(&cast.expr),
        Expr::MethodCall(call) if call.method == "len" && call.args.is_empty() => {
            root_of(&call.receiver)
        }
        _ => None,
    }
}
