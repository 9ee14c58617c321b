//! The base cases that a body returns at once, without a loop or a call, as a block of their own. It returns
//! `Some` for those, and `None` where the body would go on.
//!
//! The block takes the body's place, so nothing here may guess: it holds only code that means the same without the rest.

mod quick;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Item, Local, Pat, Stmt};

use self::quick::{Kind, Kinds};
use super::callee::Callees;
use crate::input::types::is_primitive;
use crate::tokens::{
    TAKE_EXPRESSIONS, bare, declared_names, has_glob, imported, is_camel_case, is_punct, name_of,
    variables, words_in,
};

/// `None` if there are none.
pub(super) fn of(callees: Callees<'_>) -> Option<TokenStream> {
    let function = callees.caller();
    // An ignored parameter has no value outside the body.
    let hidden = function.options.ignore.iter().map(name_of).collect();
    let pruned = Pruner { callees, hidden, kinds: Kinds::of_params(function) }
        .block(&function.body.stmts, true);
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
    kinds: Kinds,
}

impl Pruner<'_> {
    /// With `is_result`, its value is the body's.
    fn block(&self, stmts: &[Stmt], is_result: bool) -> Pruned {
        let Some((mut inner, constants)) = self.past_items(stmts) else {
            return Pruned::given_up();
        };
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

    /// It leaves its names in scope.
    fn binding(&mut self, local: &Local) -> Option<Pruned> {
        let init = local.init.as_ref().filter(|_| local.attrs.is_empty())?;
        let other = match &init.diverge {
            Some((_, other)) => Some(self.expression(other, false).filter(|other| other.leaves)?),
            None => None,
        };
        let (value, (pat, used)) = (&init.expr, self.pattern(&local.pat, &init.expr)?);
        let has_base = other.as_ref().is_some_and(|other| other.has_base);
        let other = other.map(|Pruned { code, .. }| code!(else { #code }));
        Some(Pruned { code: code!(let #pat = #value #other; #used), has_base, leaves: false })
    }

    fn branch(&self, value: &Expr, is_result: bool) -> Pruned {
        self.expression(value, is_result).unwrap_or_else(Pruned::given_up)
    }

    fn expression(&self, value: &Expr, is_result: bool) -> Option<Pruned> {
        match bare(value) {
            Expr::Block(inner) if inner.attrs.is_empty() && inner.label.is_none() => {
                let (pruned, stmts) =
                    (self.block(&inner.block.stmts, is_result), &inner.block.stmts);
                let has_names =
                    stmts.iter().any(|stmt| matches!(stmt, Stmt::Item(_) | Stmt::Local(_)));
                let code = &pruned.code;
                Some(if has_names { Pruned { code: code!({ #code }), ..pruned } } else { pruned })
            }
            Expr::If(test) if test.attrs.is_empty() => {
                let mut inner = self.clone();
                let (condition, used) = inner.condition(&test.cond)?;
                let other =
                    test.else_branch.as_ref().map(|(_, other)| self.branch(other, is_result));
                let branches = [
                    inner.block(&test.then_branch.stmts, is_result),
                    other.unwrap_or_else(Pruned::empty),
                ];
                let [then, other] = branches.each_ref().map(|branch| &branch.code);
                let other = (!other.is_empty()).then(|| code!(else { #other }));
                Some(Pruned::choosing(code!(if #condition { #used #then } #other), &branches))
            }
            Expr::Match(choice) if choice.attrs.is_empty() && !choice.arms.is_empty() => {
                let (tested, mut arms, mut branches) = (&choice.expr, Vec::new(), Vec::new());
                for arm in &choice.arms {
                    let mut inner = self.clone();
                    let (pat, used) =
                        inner.pattern(&arm.pat, tested).filter(|_| arm.attrs.is_empty())?;
                    let branch = inner.branch(&arm.body, is_result);
                    let code = &branch.code;
                    arms.push(code!(#pat => { #used #code }));
                    branches.push(branch);
                }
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
    fn condition(&mut self, test: &Expr) -> Option<(TokenStream, TokenStream)> {
        let Expr::Let(test) = test else {
            return self.is_quick(test).then(|| (test.to_token_stream(), TokenStream::new()));
        };
        let (value, (pat, used)) = (&test.expr, self.pattern(&test.pat, &test.expr)?);
        Some((code!(let #pat = #value), used))
    }

    /// Brings the names of `pat`, which is matched with `value`, into scope. Returns it [`read_only`].
    fn pattern(&mut self, pat: &Pat, value: &Expr) -> Option<(Pat, TokenStream)> {
        let kind = self.kinds.of(value).filter(|_| self.sees(value) && self.sees(pat))?;
        let (names, guard) = match pat {
            Pat::Guard(guarded) => (&*guarded.pat, Some(&guarded.guard)),
            _ => (pat, None),
        };
        let kind = match names {
            Pat::Type(typed) if is_primitive(&typed.ty) => Kind::Number,
            _ if !self.kinds.shows_type_of(value) => return None,
            Pat::Ident(_) => kind,
            _ => kind.of_part(),
        };
        self.kinds.bind(names, kind);
        read_only(pat).filter(|_| guard.is_none_or(|guard| self.is_quick(guard)))
    }

    /// Whether `code` names nothing that is hidden and no function of the group, and has no attribute.
    fn sees(&self, code: &impl ToTokens) -> bool {
        let tokens = code.to_token_stream();
        !has_attribute(tokens.clone())
            && !words_in(tokens.clone()).iter().any(|word| self.callees.has(&name_of(word)))
            && !variables(tokens).iter().any(|word| self.hidden.contains(&name_of(word)))
    }

    fn is_quick(&self, value: &Expr) -> bool {
        self.kinds.of(value).is_some() && self.sees(value)
    }
}

fn has_attribute(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => has_attribute(group.stream()),
        other => is_punct(Some(&other), "#"),
    })
}

/// A trait may be among the names.
fn may_bring_methods(import: &syn::ItemUse) -> bool {
    let is_standard = matches!(&import.tree, syn::UseTree::Path(path) if path.ident == "std");
    let may_be_trait = |name: &Ident| name == "_" || is_camel_case(name);
    has_glob(import) || !is_standard && imported(&import.tree).iter().any(may_be_trait)
}

/// `pat` without `mut`, and a statement that uses what it binds, so that no lint speaks of either.
pub(crate) fn read_only(pat: &Pat) -> Option<(Pat, TokenStream)> {
    struct Names(Option<Vec<Ident>>);
    impl VisitMut for Names {
        fn visit_pat_mut(&mut self, pat: &mut Pat) {
            match (&*pat, &mut self.0) {
                (Pat::Ident(name), Some(names)) if name.mutability.is_none() => {
                    let needs_use =
                        !is_camel_case(&name.ident) && !name_of(&name.ident).starts_with('_');
                    names.extend(needs_use.then(|| name.ident.clone()));
                }
                // Inside a pattern, `mut` may also copy what would be borrowed.
                (Pat::Ident(_) | Pat::Macro(_) | Pat::Verbatim(_), _) => self.0 = None,
                _ => {}
            }
            visit_mut::visit_pat_mut(self, pat);
        }
    }
    let (mut pat, mut names) = (pat.clone(), Names(Some(Vec::new())));
    let whole = if let Pat::Type(typed) = &mut pat { &mut *typed.pat } else { &mut pat };
    if let Pat::Ident(name @ syn::PatIdent { by_ref: None, .. }) = whole {
        name.mutability = None;
    }
    names.visit_pat_mut(&mut pat);
    let used = match &names.0?[..] {
        [] => TokenStream::new(),
        [name] => code!(let _ = &#name;),
        names => code!(let _ = (#(&#names),*);),
    };
    Some((pat, used))
}
