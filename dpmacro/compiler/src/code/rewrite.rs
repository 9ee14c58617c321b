//! The few changes made inside a body. Each recursive call keeps its form, and goes to a local
//! closure, its *stand-in*.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Ident, Item, Type, parse_quote};

use super::writer::{Purpose, Writer};
use crate::analysis::recurrence::{Member, Role};
use crate::input::types::{as_reference, is_surely_copy};
use crate::tokens::{bare, is_punct, lone_ident, name_of, variables};
use crate::walk::callee::{Callee, Spelling};
use crate::walk::chain::Chain;
use crate::walk::{Rewrite, walk};

struct Rewriter<'a> {
    writer: &'a Writer<'a>,
    caller: &'a Member<'a>,
    purpose: Purpose,
}

impl Writer<'_> {
    pub(super) fn rewritten(&self, member: &Member<'_>, purpose: Purpose) -> Block {
        let mut body = member.function.body.clone();
        let rewriter = Rewriter { writer: self, caller: member, purpose };
        walk(self.recurrence.callees(member), &mut body, Some(&rewriter));
        if member.function.has_receiver() && !self.recurrence.shares_self(member) {
            RenameSelf.visit_block_mut(&mut body);
        }
        if member.index != self.recurrence.entry().index {
            ForgetLifetimes(&member.function.generics).visit_block_mut(&mut body);
        }
        body
    }

    /// The stand-in's name. It is the function's own, unless that would capture a mention of the
    /// name that the walk did not take for a call.
    pub(super) fn stand_in(user: &Member<'_>, callee: &Member<'_>) -> Ident {
        let name = callee.function.name();
        let calls: Vec<_> =
            user.found.calls.iter().filter(|call| call.callee.function == callee.index).collect();
        let mentions = variables(user.function.params_and_body())
            .iter()
            .filter(|word| name_of(word) == name)
            .count();
        let are_bare = calls.iter().all(|call| matches!(call.callee.spelling, Spelling::Bare));
        if are_bare && mentions == calls.len() {
            callee.function.ident.clone()
        } else {
            Ident::new(&format!("__fn_{name}"), callee.function.ident.span())
        }
    }
}

impl Rewrite for Rewriter<'_> {
    fn call(&self, callee: &Callee, expr: &mut Expr) {
        let recurrence = self.writer.recurrence;
        let Some(member) =
            recurrence.place_of(callee.function).map(|place| &recurrence.members[place])
        else {
            return;
        };
        let name_at = |span: proc_macro2::Span| {
            let mut name = Writer::stand_in(self.caller, member);
            name.set_span(name.span().located_at(span));
            parse_quote!(#name)
        };
        if let Expr::MethodCall(call) = expr {
            let receiver = match member.roles[0] {
                Role::Context(_) => (*call.receiver).clone(),
                _ => receiver(call, &self.writer.local_type(member, &member.function.params[0].ty)),
            };
            *expr = Expr::Call(syn::ExprCall {
                attrs: call.attrs.clone(),
                func: Box::new(name_at(call.method.span())),
                paren_token: call.paren_token,
                args: [receiver].into_iter().chain(call.args.clone()).collect(),
            });
        } else if let Expr::Call(call) = expr {
            *call.func = name_at(call.func.span());
        } else {
            *expr = name_at(expr.span());
        }
        let Expr::Call(call) = expr else { return };
        for (arg, (_, param, role)) in call.args.iter_mut().zip(member.params()) {
            if let Role::Context(_) = role {
                // The stand-in drops it, so it must not be moved there.
                let variable = passed_variable(arg);
                *arg = if is_surely_copy(&param.ty) {
                    variable.clone()
                } else {
                    expression(code!(&#variable))
                };
            }
        }
    }

    fn step(&self, label: &Expr, candidate: &Expr) -> Option<Expr> {
        let traced = self.purpose == Purpose::Trace
            && self.writer.recurrence.entry().function.options.steps.is_some();
        traced.then(|| expression(code!(__recur.close_step(__recur.open_step(#label), #candidate))))
    }

    fn reduced_chain(&self, Chain { is_filtered }: Chain, expr: &mut Expr) {
        if matches!(self.purpose, Purpose::HastyPass | Purpose::CarefulPass) {
            let chain = bare(expr);
            *expr = expression(code!(__dp::InlinedChain::<_, #is_filtered>(#chain)));
        }
    }
}

fn expression(tokens: TokenStream) -> Expr {
    syn::parse2(tokens.clone()).unwrap_or(Expr::Verbatim(tokens))
}

/// The `v` of `v`, `&v` or `&*v`.
fn passed_variable(arg: &Expr) -> &Expr {
    match bare(arg) {
        Expr::Reference(borrow) => passed_variable(&borrow.expr),
        Expr::Unary(deref) => passed_variable(&deref.expr),
        variable => variable,
    }
}

/// The first argument of `x.f(..)`, borrowed as the method call did, for a `self` of type `ty`.
fn receiver(call: &syn::ExprMethodCall, ty: &Type) -> Expr {
    let (written, method) = (&*call.receiver, &call.method);
    if lone_ident(written).is_some_and(|ident| ident == "self") {
        return written.clone();
    }
    let span = proc_macro2::Span::mixed_site().located_at(written.span());
    let checked = |target: &Type| quote_spanned!(span=> __dp::receiver::<#target, _, _>(&#written, __dp::lacks_method!(#method)).0);
    expression(match as_reference(ty) {
        Some(reference) if reference.mutability.is_some() => {
            quote_spanned!(span=> { use __dp::Reborrow as _; #written.__reborrow() })
        }
        Some(reference) => checked(&reference.elem),
        None => {
            let borrowed = checked(ty);
            quote_spanned!(span=> <#ty as ::std::clone::Clone>::clone(#borrowed))
        }
    })
}

/// A closure cannot declare the lifetimes of the function that it stands for.
struct ForgetLifetimes<'a>(&'a syn::Generics);

impl VisitMut for ForgetLifetimes<'_> {
    fn visit_lifetime_mut(&mut self, lifetime: &mut syn::Lifetime) {
        if self.0.lifetimes().any(|own| own.lifetime == *lifetime) {
            *lifetime = syn::Lifetime::new("'_", lifetime.span());
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}

/// A closure cannot bind `self`, so a receiver that changes is called `__self`.
struct RenameSelf;

impl VisitMut for RenameSelf {
    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        if expr.path.is_ident("self") {
            let word = &mut expr.path.segments[0].ident;
            *word = Ident::new("__self", word.span());
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        if !call.path.is_ident("stringify") {
            call.tokens = rename_self(call.tokens.to_token_stream());
        }
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        // Any other item has a `self` of its own, or none.
        if let Item::Macro(_) = item {
            visit_mut::visit_item_mut(self, item);
        }
    }
}

fn rename_self(tokens: TokenStream) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let rename = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Ident(word)
            if word == "self"
                && !(is_punct(tokens.get(at + 1), ":") && is_punct(tokens.get(at + 2), ":")) =>
        {
            Ident::new("__self", word.span()).into()
        }
        TokenTree::Group(group) => {
            let mut renamed = Group::new(group.delimiter(), rename_self(group.stream()));
            renamed.set_span(group.span());
            renamed.into()
        }
        other => other.clone(),
    };
    tokens.iter().enumerate().map(rename).collect()
}
