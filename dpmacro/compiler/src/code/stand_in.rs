//! The local closure that a recursive call goes to.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Type;

use super::keys::{binder, local, stored};
use super::rewrite::Route;
use super::writer::{Purpose, Writer, hidden};
use crate::analysis::recurrence::{Member, Role};
use crate::input::types::is_surely_copy;
use crate::plan::decisions::TablePlan;
use crate::tokens::may_use_threads;

impl Writer<'_> {
    pub(super) fn stand_in_closure(
        &self,
        user: &Member<'_>,
        place: usize,
        entry_plan: &TablePlan,
        purpose: Purpose,
        route: Route,
    ) -> TokenStream {
        let callee = &self.recurrence.members[place];
        let name = Self::stand_in(user, callee, route);
        let variable = |at| {
            binder(callee, at, local).unwrap_or_else(|| hidden("given", at).into_token_stream())
        };
        let (mut params, mut args, mut pins) = (Vec::new(), Vec::new(), Vec::new());
        for (at, param, role) in callee.params() {
            let (variable, ty) = (variable(at), self.local_type(callee, &param.ty));
            if let Role::Context(_) = role {
                params.push(if is_surely_copy(&param.ty) { code!(_: #ty) } else { code!(_: &#ty) });
                continue;
            }
            if let Some(open) = self.open_type(callee, at) {
                params.push(code!(#variable: #open));
            } else {
                params.push(variable.clone());
                pins.push(code!(let #variable: #ty = #variable;));
            }
            args.push(variable);
        }
        let adapt = |ty: &Type| self.local_type(callee, ty);
        let is_linked = self.has_link(place, purpose);
        let call = if is_linked {
            let link = hidden("link", place);
            let chain = self.caller();
            code!(#(#pins)* #link.bound()(#chain #(#args),*))
        } else if let Some(printer) = self.printer() {
            let key = printer.state(callee, entry_plan, |key| stored(key, &local(key), &adapt));
            if route.leaves { code!(__recur.read(#key)) } else { code!(__recur.call(#key)) }
        } else {
            let key = self.state_key(
                callee,
                entry_plan,
                |key| stored(key, &local(key), &adapt),
                &self.number_of(callee),
            );
            let read = |key: &TokenStream| match purpose {
                _ if route.leaves => code!(__recur.read_or_leave(#key)),
                Purpose::OnDemand | Purpose::Swept => {
                    code!(__recur.read_or_unwind(::std::cfg!(panic = "unwind"), #key))
                }
                Purpose::TopDown | Purpose::Trace => code!(__recur.call(__caller, #key)),
            };
            if route.stays {
                let (read, found) = (
                    read(&code!(__key)),
                    route.leaves.then(|| code!(::std::ops::ControlFlow::Continue)),
                );
                let found = found.map_or(code!(__value), |wrap| code!(#wrap(__value)));
                code!({
                    let __key = #key;
                    match __recur.in_own_cell(&__key) { ::std::option::Option::Some(__value) => #found, ::std::option::Option::None => #read }
                })
            } else {
                read(&key)
            }
        };
        let (guard, unwrap) = self.thread_guard(user, (place, is_linked)).unzip();
        let call = match (is_linked, unwrap) {
            (true, unwrap) => {
                let result = self.result_type(callee);
                code!(-> #result { #unwrap #call })
            }
            (false, Some(unwrap)) => code!({ #unwrap #call }),
            (false, None) => call,
        };
        let method = self.may_get_another_self(user, callee).then(|| {
            let (method, name) = (&callee.function.ident, hidden("Recursion", place));
            let args = (1..callee.roles.len()).map(|at| [hidden("arg", at), hidden("Arg", at)]);
            let args = args.map(|[arg, ty]| code!(#arg: #ty));
            code!(__dp::recursion_method!(#name, #method(#(#args),*));)
        });
        let mut closure = code!(move |#(#params),*| #call);
        if self.target.is_library() || purpose == Purpose::Swept {
            closure = code!(__dp::inlined(#[inline(always)] #closure));
        }
        code!(#method #guard let #name = #closure;)
    }

    /// Wraps what a stand-in holds, and unwraps it. Sent to another thread, it then gives one error.
    fn thread_guard(
        &self,
        user: &Member<'_>,
        (callee, is_linked): (usize, bool),
    ) -> Option<(TokenStream, TokenStream)> {
        let table =
            if is_linked { hidden("link", callee).into_token_stream() } else { code!(__recur) };
        let held = code!((#table, __caller));
        (self.target.is_library() && may_use_threads(&user.function.body)).then(|| {
            (code!(let __here = __dp::OnThisThread(#held);), code!(let #held = __here.unwrapped();))
        })
    }
}
