//! The base cases that a body returns at once, without a loop or a call, as a block of their own. It returns
//! `Some` for those, and `None` where the body would go on.
//!
//! The block takes the body's place, so nothing here may guess: it holds only code that means the same without the rest.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Ident, Item, Local, Pat, Stmt};

use super::callee::Callees;
use crate::input::types::is_primitive;
use crate::tokens::{
    TAKE_EXPRESSIONS, bare, declared_names, has_glob, imported, name_of, variables, words_in,
};

macro_rules! code {
    ($($token:tt)*) => { quote_spanned!(Span::mixed_site()=> $($token)*) };
}

/// The standard library's are quick, and take the types of their results from their receivers.
const METHODS: [&str; 22] = [
    "abs",
    "abs_diff",
    "as_bytes",
    "copied",
    "count_ones",
    "first",
    "get",
    "is_empty",
    "is_multiple_of",
    "is_none",
    "is_some",
    "last",
    "len",
    "max",
    "min",
    "pow",
    "saturating_add",
    "saturating_sub",
    "split_first",
    "split_last",
    "then_some",
    "unwrap_or",
];

/// `None` if there are none.
pub(super) fn of(callees: Callees<'_>) -> Option<TokenStream> {
    let function = callees.caller();
    // An ignored parameter has no value outside the body.
    let hidden = function.options.ignore.iter().map(name_of).collect();
    let pruned = Pruner { callees, hidden }.block(&function.body.stmts, true);
    pruned.has_base.then_some(pruned.code)
}

struct Pruned {
    code: TokenStream,
    has_base: bool,
    /// Whether it always returns.
    leaves: bool,
}

impl Pruned {
    fn given_up() -> Self {
        Pruned { code: code!(return ::std::option::Option::None;), has_base: false, leaves: true }
    }

    fn empty() -> Self {
        Pruned { code: TokenStream::new(), has_base: false, leaves: false }
    }

    /// `code`, which runs one of `branches`.
    fn choosing(code: TokenStream, branches: &[Pruned]) -> Self {
        let has_base = branches.iter().any(|branch| branch.has_base);
        Pruned { code, has_base, leaves: branches.iter().all(|branch| branch.leaves) }
    }
}

#[derive(Clone)]
struct Pruner<'a> {
    callees: Callees<'a>,
    /// The names that would mean something else in the block, or nothing.
    hidden: Vec<String>,
}

impl Pruner<'_> {
    /// With `is_result`, its value is the body's.
    fn block(&self, stmts: &[Stmt], is_result: bool) -> Pruned {
        let Some((inner, constants)) = self.past_items(stmts) else { return Pruned::given_up() };
        let mut parts = Vec::<Pruned>::new();
        for (at, stmt) in stmts.iter().enumerate() {
            if parts.last().is_some_and(|last| last.leaves) {
                break;
            }
            let part = match stmt {
                Stmt::Item(_) => continue,
                Stmt::Local(local) => inner.binding(local),
                Stmt::Expr(value, semi) => {
                    inner.expression(value, is_result && semi.is_none() && at + 1 == stmts.len())
                }
                Stmt::Macro(_) => None,
            };
            parts.push(part.unwrap_or_else(Pruned::given_up));
        }
        if is_result || parts.last().is_some_and(|last| last.leaves) {
            // What leads to no base case need not run.
            parts.truncate(parts.iter().rposition(|part| part.has_base).map_or(0, |at| at + 1));
            if !parts.last().is_some_and(|last| last.leaves) {
                parts.push(Pruned::given_up());
            }
        }
        let code: TokenStream = parts.iter().map(|part| part.code.clone()).collect();
        let used = variables(code.clone());
        let constants = constants.iter().filter(|constant| used.contains(&constant.ident));
        Pruned {
            code: code!(#(#constants)* #code),
            has_base: parts.iter().any(|part| part.has_base),
            leaves: parts.last().is_some_and(|last| last.leaves),
        }
    }

    /// An item is in scope throughout its block. Also returns the constants that can be written again.
    fn past_items<'s>(&self, stmts: &'s [Stmt]) -> Option<(Self, Vec<&'s syn::ItemConst>)> {
        let (mut inner, mut constants) = (self.clone(), Vec::new());
        for stmt in stmts {
            match stmt {
                Stmt::Macro(call) => {
                    TAKE_EXPRESSIONS.iter().find(|name| call.mac.path.is_ident(name))?;
                }
                Stmt::Item(
                    Item::Macro(syn::ItemMacro { ident: None, .. })
                    | Item::Trait(_)
                    | Item::Verbatim(_),
                ) => return None,
                Stmt::Item(Item::Use(import)) if may_bring_methods(import) => return None,
                Stmt::Item(item) => {
                    inner.hidden.extend(declared_names(item).iter().map(name_of));
                    if let Item::Const(constant) = item {
                        constants.push(constant);
                    }
                }
                _ => {}
            }
        }
        constants.retain(|each| {
            each.attrs.is_empty() && inner.sees(&each.ty) && inner.is_quick(&each.expr)
        });
        inner.hidden.retain(|name| constants.iter().all(|each| name_of(&each.ident) != *name));
        Some((inner, constants))
    }

    fn binding(&self, local: &Local) -> Option<Pruned> {
        let init = local.init.as_ref().filter(|_| local.attrs.is_empty())?;
        let has_type = matches!(&local.pat, Pat::Type(typed) if is_primitive(&typed.ty));
        let (value, (pat, used)) = (&init.expr, self.pattern(&local.pat)?);
        (self.is_quick(value) && (has_type || shows_its_type(value))).then_some(())?;
        let Some((_, other)) = &init.diverge else {
            return Some(Pruned { code: code!(let #pat = #value; #used), ..Pruned::empty() });
        };
        let Pruned { code, has_base, .. } =
            self.expression(other, false).filter(|other| other.leaves)?;
        Some(Pruned {
            code: code!(let #pat = #value else { #code }; #used),
            has_base,
            leaves: false,
        })
    }

    fn expression(&self, value: &Expr, is_result: bool) -> Option<Pruned> {
        let branch = |value| self.expression(value, is_result).unwrap_or_else(Pruned::given_up);
        match bare(value) {
            Expr::Block(inner) if inner.attrs.is_empty() && inner.label.is_none() => {
                let pruned = self.block(&inner.block.stmts, is_result);
                let code = &pruned.code;
                // Its bindings must end with it.
                Some(if pruned.leaves {
                    pruned
                } else {
                    Pruned { code: code!({ #code }), ..pruned }
                })
            }
            Expr::If(test) if test.attrs.is_empty() => {
                let (condition, used) = self.condition(&test.cond)?;
                let branches = [
                    self.block(&test.then_branch.stmts, is_result),
                    test.else_branch
                        .as_ref()
                        .map_or_else(Pruned::empty, |(_, other)| branch(other)),
                ];
                let [then, other] = branches.each_ref().map(|branch| &branch.code);
                let other = (!other.is_empty()).then(|| code!(else { #other }));
                Some(Pruned::choosing(code!(if #condition { #used #then } #other), &branches))
            }
            Expr::Match(choice) if choice.attrs.is_empty() && !choice.arms.is_empty() => {
                let tested = &choice.expr;
                (self.is_quick(tested) && shows_its_type(tested)).then_some(())?;
                let branches: Vec<_> = choice.arms.iter().map(|arm| branch(&arm.body)).collect();
                let arms = choice.arms.iter().zip(&branches).map(|(arm, Pruned { code, .. })| {
                    let (pat, used) = self.pattern(&arm.pat).filter(|_| arm.attrs.is_empty())?;
                    Some(code!(#pat => { #used #code }))
                });
                let arms = arms.collect::<Option<Vec<_>>>()?;
                Some(Pruned::choosing(code!(match #tested { #(#arms)* }), &branches))
            }
            Expr::Return(exit) if exit.attrs.is_empty() => {
                self.expression(exit.expr.as_ref()?, true)
            }
            base if is_result && self.is_quick(base) => Some(Pruned {
                code: code!(return ::std::option::Option::Some(#base);),
                has_base: true,
                leaves: true,
            }),
            _ => None,
        }
    }

    /// With a statement that uses what it binds.
    fn condition(&self, test: &Expr) -> Option<(TokenStream, TokenStream)> {
        let Expr::Let(test) = test else {
            return self.is_quick(test).then(|| (test.to_token_stream(), TokenStream::new()));
        };
        let (value, (pat, used)) = (&test.expr, self.pattern(&test.pat)?);
        (self.is_quick(value) && shows_its_type(value)).then(|| (code!(let #pat = #value), used))
    }

    fn pattern(&self, pat: &Pat) -> Option<(Pat, TokenStream)> {
        let is_quick = !matches!(pat, Pat::Guard(guarded) if !self.is_quick(&guarded.guard));
        read_only(pat).filter(|_| is_quick && self.sees(pat))
    }

    /// Whether `code` names nothing that is hidden, and no function of the group.
    fn sees(&self, code: &impl ToTokens) -> bool {
        let tokens = code.to_token_stream();
        !tokens.to_string().contains('#')
            && !words_in(tokens.clone()).iter().any(|word| self.callees.has(&name_of(word)))
            && !variables(tokens).iter().any(|word| self.hidden.contains(&name_of(word)))
    }

    fn is_quick(&self, value: &Expr) -> bool {
        is_quick(value) && self.sees(value)
    }
}

/// A trait may be among the names.
fn may_bring_methods(import: &syn::ItemUse) -> bool {
    let is_standard = matches!(&import.tree, syn::UseTree::Path(path) if path.ident == "std");
    let is_mixed = |name: &Ident| {
        let name = name_of(name);
        name == "_" || name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
    };
    has_glob(import) || !is_standard && imported(&import.tree).iter().any(is_mixed)
}

fn is_quick(value: &Expr) -> bool {
    let all = |parts: &[&Expr]| parts.iter().copied().all(is_quick);
    match bare(value) {
        Expr::Lit(_) | Expr::Path(_) => true,
        Expr::Unary(syn::ExprUnary { expr, .. })
        | Expr::Cast(syn::ExprCast { expr, .. })
        | Expr::Reference(syn::ExprReference { expr, mutability: None, .. })
        | Expr::Field(syn::ExprField { base: expr, .. }) => is_quick(expr),
        Expr::Binary(both) => !is_assignment(both.op) && all(&[&both.left, &both.right]),
        Expr::Index(lookup) => all(&[&lookup.expr, &lookup.index]),
        Expr::Tuple(tuple) => tuple.elems.iter().all(is_quick),
        Expr::Array(array) => array.elems.iter().all(is_quick),
        Expr::Struct(made) => {
            made.rest.is_none() && made.fields.iter().all(|field| is_quick(&field.expr))
        }
        Expr::MethodCall(call) => {
            // Without an argument these two run an iterator.
            let is_loop = call.args.is_empty() && (call.method == "min" || call.method == "max");
            METHODS.iter().any(|name| call.method == name)
                && !is_loop
                && is_quick(&call.receiver)
                && call.args.iter().all(is_quick)
        }
        Expr::Call(call) => is_constructor(&call.func) && call.args.iter().all(is_quick),
        _ => false,
    }
}

fn is_assignment(operator: BinOp) -> bool {
    let text = operator.to_token_stream().to_string();
    text.ends_with('=') && !["==", "!=", "<=", ">="].contains(&text.as_str())
}

/// `Some`, `u64::from` or `Vec::new`
fn is_constructor(function: &Expr) -> bool {
    let Expr::Path(function) = bare(function) else { return false };
    let names: Vec<_> = function.path.segments.iter().map(|part| name_of(&part.ident)).collect();
    match &names[..] {
        [ty, name] if name == "from" => syn::parse_str(ty).is_ok_and(|ty| is_primitive(&ty)),
        [ty, name] if name == "new" => ty == "Vec" || ty == "String",
        [.., name] => name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase),
        [] => false,
    }
}

/// Whether no later use of a quick `value` can settle its type, as one does a literal's.
fn shows_its_type(value: &Expr) -> bool {
    match bare(value) {
        Expr::Lit(literal) => match &literal.lit {
            syn::Lit::Int(_) | syn::Lit::Float(_) => !literal.lit.suffix().is_empty(),
            _ => true,
        },
        // A variant or a function may be generic.
        Expr::Path(path) => path.path.get_ident().map(name_of).is_some_and(|name| {
            !(name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase))
        }),
        Expr::Cast(cast) => is_primitive(&cast.ty),
        Expr::Unary(syn::ExprUnary { expr, .. })
        | Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::Field(syn::ExprField { base: expr, .. })
        | Expr::Index(syn::ExprIndex { expr, .. })
        | Expr::Binary(syn::ExprBinary { left: expr, .. }) => shows_its_type(expr),
        Expr::MethodCall(call) => call.method != "then_some" && shows_its_type(&call.receiver),
        Expr::Tuple(tuple) => tuple.elems.iter().all(shows_its_type),
        _ => false,
    }
}

/// `pat` without `mut`, and a statement that uses what it binds, so that no lint speaks of either.
pub(crate) fn read_only(pat: &Pat) -> Option<(Pat, TokenStream)> {
    struct Names(Option<Vec<Ident>>);
    impl VisitMut for Names {
        fn visit_pat_mut(&mut self, pat: &mut Pat) {
            match (&mut *pat, &mut self.0) {
                (Pat::Ident(name), Some(names))
                    if name.by_ref.is_none() || name.mutability.is_none() =>
                {
                    let is_variable = name_of(&name.ident).starts_with(char::is_lowercase);
                    names.extend(is_variable.then(|| name.ident.clone()));
                    name.mutability = None;
                }
                (Pat::Ident(_) | Pat::Macro(_) | Pat::Verbatim(_), _) => self.0 = None,
                _ => {}
            }
            visit_mut::visit_pat_mut(self, pat);
        }
    }
    let (mut pat, mut names) = (pat.clone(), Names(Some(Vec::new())));
    names.visit_pat_mut(&mut pat);
    let used = match &names.0?[..] {
        [] => TokenStream::new(),
        [name] => code!(let _ = &#name;),
        names => code!(let _ = (#(&#names),*);),
    };
    Some((pat, used))
}
