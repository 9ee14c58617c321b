//! The few changes made inside a body. Each recursive call keeps its form, and goes to a local
//! closure, its *stand-in*.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprMethodCall, Ident, Item, Macro, Type, parse_quote};

use super::cells::{checked_edit, checked_loan};
use super::chains::{inline_closure, inlined, with_inlined_map};
use super::lints::{keep_items_alive, keep_unsafe_quiet};
use super::writer::{Purpose, Writer};
use crate::analysis::key::Compared;
use crate::analysis::recurrence::{Member, Role};
use crate::input::types::{as_reference, is_surely_copy};
use crate::plan::decisions::{Owner, TablePlan};
use crate::target::Target;
use crate::tokens::{bare, expression, is_punct, lone_ident, name_of, pointee, variables};
use crate::walk::callee::Spelling;
use crate::walk::chain::{Known, names_a_number};
use crate::walk::findings::Call;
use crate::walk::{Rewrite, walk};

struct Rewriter<'a> {
    writer: &'a Writer<'a>,
    caller: &'a Member<'a>,
    plan: &'a TablePlan,
    purpose: Purpose,
}

/// What a call needs of its stand-in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Route {
    /// Whether it returns from the body if its cell is poisoned.
    pub(super) leaves: bool,
    /// Whether it may read another lane of that cell.
    pub(super) stays: bool,
}

impl Writer<'_> {
    pub(super) fn rewritten(
        &self,
        member: &Member<'_>,
        plan: &TablePlan,
        purpose: Purpose,
    ) -> Block {
        let mut body = member.function.body.clone();
        let rewriter = Rewriter { writer: self, caller: member, plan, purpose };
        walk(self.recurrence.callees(member), &mut body, Some(&rewriter));
        if member.function.has_receiver() && !self.recurrence.shares_self(member) {
            body = with_self_renamed(body);
        }
        if self.recurrence.members.iter().any(|member| member.function.is_unsafe) {
            keep_unsafe_quiet(&mut body);
        }
        if member.index != self.recurrence.entry().index {
            ForgetLifetimes(&member.function.generics).visit_block_mut(&mut body);
        }
        if self.may_be_bypassed() {
            keep_items_alive(&mut body);
        }
        body
    }

    /// A bundle leaves a body as it is where it can.
    pub(super) fn inlines_closures(&self, purpose: Purpose) -> bool {
        if self.target.is_library() { purpose.is_hot() } else { purpose == Purpose::Swept }
    }

    /// For `call`, in `user`'s body.
    pub(super) fn route(
        &self,
        user: &Member<'_>,
        call: &Call,
        plan: &TablePlan,
        purpose: Purpose,
    ) -> Route {
        let is_tabled = |index| self.recurrence.tabled().any(|member| member.index == index);
        let is_read = purpose.is_in_sweep() && is_tabled(call.callee.function);
        Route {
            leaves: is_read && call.is_direct && is_tabled(user.index),
            stays: is_read
                && self.target.is_library()
                && plan.lanes.as_ref().is_some_and(|lanes| lanes.staying.contains(&call.text)),
        }
    }

    /// Whether `user` is a nested function, whose receiver for `callee` may be what `self` derefs to. Only
    /// rustc knows, so its calls keep their form, and get a receiver that is the stand-in or the one that was written.
    pub(super) fn may_get_another_self(&self, user: &Member<'_>, callee: &Member<'_>) -> bool {
        let is_lent = |ty: &Type| {
            as_reference(ty)
                .is_some_and(|lent| lent.mutability.is_none() && as_reference(&lent.elem).is_none())
        };
        let passes_by_value = |member: &Member<'_>| {
            member.params().all(|(_, param, role)| match role {
                Role::Context(0) => is_lent(&param.ty),
                Role::Context(_) => is_surely_copy(&param.ty),
                _ => true,
            })
        };
        user.function.parent.is_some()
            && callee.function.has_receiver()
            && self.recurrence.shares_self(callee)
            && passes_by_value(user)
            && passes_by_value(callee)
    }

    /// Whether a program may use the entry's recurrence, and yet not some of its functions.
    pub(super) fn may_be_bypassed(&self) -> bool {
        self.recurrence.entry().function.options.handle.is_some()
            || self.recurrence.members.len() > 1
    }

    /// Whether this is the one copy of a body in which rustc looks for mistakes.
    pub(super) fn is_checked_copy(&self, plan: &TablePlan, purpose: Purpose) -> bool {
        self.target.is_library() && purpose == Purpose::TopDown && plan.owner != Owner::Handle
    }

    /// The stand-in's name. It is the function's own, unless that would capture a mention of the
    /// name that the walk did not take for a call, or some calls need one apart.
    pub(super) fn stand_in(user: &Member<'_>, callee: &Member<'_>, route: Route) -> Ident {
        let name = callee.function.name();
        let calls: Vec<_> =
            user.found.calls.iter().filter(|call| call.callee.function == callee.index).collect();
        let mentions = variables(user.function.params_and_body())
            .iter()
            .filter(|word| name_of(word) == name)
            .count();
        let are_bare = calls.iter().all(|call| matches!(call.callee.spelling, Spelling::Bare));
        if route.stays {
            let kind = if route.leaves { "direct" } else { "fn" };
            Ident::new(&format!("__{kind}_in_cell_{name}"), callee.function.ident.span())
        } else if route.leaves && !calls.iter().all(|call| call.is_direct) {
            Ident::new(&format!("__direct_{name}"), callee.function.ident.span())
        } else if are_bare && mentions == calls.len() {
            callee.function.ident.clone()
        } else {
            Ident::new(&format!("__fn_{name}"), callee.function.ident.span())
        }
    }
}

impl Rewriter<'_> {
    fn has_inlined_chains(&self) -> bool {
        self.purpose.is_hot() && self.writer.target.is_library()
    }
}

impl Rewrite for Rewriter<'_> {
    fn call(&self, found: &Call, expr: &mut Expr) {
        let (recurrence, route) = (
            self.writer.recurrence,
            self.writer.route(self.caller, found, self.plan, self.purpose),
        );
        let Some(member) =
            recurrence.place_of(found.callee.function).map(|place| &recurrence.members[place])
        else {
            return;
        };
        let name_at = |span: proc_macro2::Span| {
            let mut name = Writer::stand_in(self.caller, member, route);
            name.set_span(name.span().located_at(span));
            parse_quote!(#name)
        };
        if let Expr::MethodCall(call) = expr
            && self.writer.may_get_another_self(self.caller, member)
        {
            let (written, stand_in): (_, Expr) = (&call.receiver, name_at(call.method.span()));
            *call.receiver =
                expression(code!((&&__dp::receiver_in::<Self, _>(#written)).__target(#stand_in)));
            return;
        }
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
        for (arg, (at, param, role)) in call.args.iter_mut().zip(member.params()) {
            if let Role::Context(_) = role {
                // The stand-in drops it, so it must not be moved there.
                let variable = pointee(arg);
                let borrow = (!is_surely_copy(&param.ty)).then(|| code!(&));
                let doubted = lone_ident(variable).filter(|_| found.args[at].is_doubted);
                *arg = expression(doubted.map_or_else(
                    || code!(#borrow #variable),
                    |name| code!({ __dp::still_bound!(__witness, #name); #borrow #name }),
                ));
            }
        }
        if self.writer.is_checked_copy(self.plan, self.purpose) {
            for key in
                member.keys.iter().filter(|key| matches!(key.compared, Compared::ByAddress(_)))
            {
                let at = key.id.param;
                if let Some((arg, lender)) =
                    call.args.get_mut(at).zip(found.args[at].lender.as_ref())
                {
                    *arg = checked_loan(arg, lender, key);
                }
            }
        }
        if route.leaves {
            *expr = expression(code!(__dp::or_leave!(#expr)));
        }
    }

    fn still_bound(&self, param: usize, name: &Ident) -> Option<TokenStream> {
        matches!(self.caller.roles[param], Role::Context(_))
            .then(|| code!(__dp::still_bound!(__witness, #name);))
    }

    fn step(&self, call: &mut Macro, label: &Expr, candidate: &Expr) -> Option<Expr> {
        let recurrence = self.writer.recurrence;
        if self.purpose == Purpose::Trace && recurrence.entry().function.options.steps.is_some() {
            return Some(expression(
                code!(__recur.close_step(__recur.open_step(#label), #candidate)),
            ));
        }
        // A label may be a variable's only use, which lints must see in every copy.
        let mut members = recurrence.members.iter();
        let (owner, ty) =
            members.find_map(|each| Some((each, &each.function.options.steps.as_ref()?.1)))?;
        let used = variables(candidate.to_token_stream());
        let is_only_here = |name: &Ident| {
            !(name_of(name).starts_with(char::is_uppercase)
                || name == "true"
                || name == "false"
                || used.contains(name))
        };
        if variables(label.to_token_stream()).iter().any(is_only_here)
            && self.writer.target.is_library()
        {
            let ty = self.writer.local_type(owner, ty);
            call.tokens =
                code!(#label, { if false { let _label: #ty = #label; __dp::never() } #candidate });
        }
        None
    }

    fn unwrapped_winner(&self, winner: &mut Expr) {
        if self.purpose.is_in_sweep()
            && self.writer.recurrence.number_in_table(self.caller).is_some()
        {
            *winner = expression(match self.writer.target {
                Target::Library => code!(__dp::or_leave!(__recur.some_or_leave(#winner))),
                Target::Bundle(_) => {
                    code!(::std::option::Option::Some(__dp::or_leave!(__recur.or_lose(#winner))))
                }
            });
        } else if self.purpose == Purpose::TopDown
            && !self.writer.target.is_library()
            && self.plan.guidance().is_some()
        {
            // A bundle's slow path runs this copy.
            *winner = expression(code!(__dp::some_or_lost(#winner)));
        }
    }

    fn edit(&self, call: &mut Expr) {
        if self.writer.is_checked_copy(self.plan, self.purpose) {
            let result = self.writer.recurrence.entry().suspect_result();
            *call = checked_edit(call, result.map(|result| result.subject));
        }
    }

    fn marker(&self, number: usize, chain: &mut Expr) {
        let marker = (self.caller, &self.caller.found.markers[number]);
        self.writer.mark(marker, self.plan, self.purpose, chain);
    }

    fn standard_method(&self, known: Known, call: &mut ExprMethodCall) {
        let receiver = &mut *call.receiver;
        let value = bare(receiver);
        if !self.has_inlined_chains() {
            if self.purpose == Purpose::Swept && matches!(known, Known::Chain { .. }) {
                *receiver = with_inlined_map(receiver);
            }
            return;
        }
        match known {
            Known::Option => *receiver = expression(code!(__dp::InlinedOption(#value))),
            Known::Bool => *receiver = expression(code!(__dp::InlinedBool(#value))),
            _ => *receiver = inlined(receiver),
        }
        if call.method == "sum" && names_a_number(call) {
            call.method = Ident::new("sum_of", call.method.span());
        }
    }

    fn closure_argument(&self, closure: &mut Expr) {
        if self.writer.inlines_closures(self.purpose) {
            inline_closure(closure);
        }
    }

    fn held_chain(&self, name: &Ident, expr: &mut Expr) {
        // Its type changes, which any use but that one could notice.
        let is_it = |word: &&Ident| name_of(word) == name_of(name);
        let Member { function, found, .. } = self.caller;
        let mentions = variables(function.params_and_body()).iter().filter(is_it).count();
        let is_formatted =
            function.body.to_token_stream().to_string().contains(&format!("{{{}:", name_of(name)));
        let is_only_reduced =
            mentions == 2 && !is_formatted && found.reduced.iter().any(|word| is_it(&word));
        if self.has_inlined_chains() && is_only_reduced {
            *expr = inlined(expr);
        } else if self.purpose == Purpose::Swept && is_only_reduced {
            *expr = with_inlined_map(expr);
        }
    }

    fn helper(&self, closure: &mut Expr) {
        if self.writer.inlines_closures(self.purpose) {
            *closure = expression(code!(__dp::inlined(#[inline(always)] #closure)));
        }
    }
}

/// The first argument of `x.f(..)`, borrowed as the method call did, for a `self` of type `ty`.
fn receiver(call: &ExprMethodCall, ty: &Type) -> Expr {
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

pub(super) fn with_self_renamed(mut body: Block) -> Block {
    RenameSelf.visit_block_mut(&mut body);
    body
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

pub(super) fn rename_self(tokens: TokenStream) -> TokenStream {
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
