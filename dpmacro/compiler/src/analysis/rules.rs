//! What the macro refuses, apart from options, keys and steps.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Error, GenericArgument, Result};

use super::cells::stale_parameter;
use super::cycles::free_names;
use super::key::Compared;
use super::recurrence::{Member, Recurrence, Role};
use crate::input::Home;
use crate::input::function::Statics;
use crate::input::types::{
    exclusive_borrow, has_counted_pointer, has_impl_trait, shared_mutability, shows_clone,
};
use crate::tokens::{name_of, refuse, snippet, variables};
use crate::walk::findings::{Call, Referent};

pub(super) fn check(recurrence: &Recurrence<'_>) -> Result<()> {
    for (place, member) in recurrence.members.iter().enumerate() {
        member.function.unfit.clone().map_or(Ok(()), Err)?;
        statics(recurrence, member)?;
        if member.function.is_annotated {
            shared_state(recurrence.home, member)?;
            opaque_result(member)?;
            context(member)?;
            constant_ranges(member)?;
        }
        recurrence
            .calls_from(place)
            .try_for_each(|(callee, call)| generics(&recurrence.members[callee], call))?;
        rebound_self(recurrence, member)?;
    }
    if recurrence.home == Home::Block {
        return Ok(());
    }
    recursion(recurrence)?;
    group(recurrence)?;
    handle(recurrence)
}

/// A body that is compiled more than once must have lost its `static`s to a place that all its copies see.
fn statics(recurrence: &Recurrence<'_>, member: &Member<'_>) -> Result<()> {
    let (Statics { moved, stuck }, options) = (&member.function.statics, &member.function.options);
    let has_handle = options.handle.is_some();
    let is_copied = has_handle
        || recurrence.iterates()
        || recurrence.bottom_up().is_some()
        || recurrence.members.len() > 1;
    if let Some(stuck) = stuck.as_ref().filter(|_| is_copied) {
        return Err(stuck.clone());
    }
    if let Some(handle) =
        options.handle.as_ref().filter(|_| !moved.is_empty() && recurrence.is_lone_method())
    {
        refuse!(
            handle,
            "the handle has a copy of this body, whose `static` must exist only once; declare it outside the `impl`, or put a bare `#[memo_dp]` on the `impl`"
        );
    }
    Ok(())
}

fn shared_state(home: Home, member: &Member<'_>) -> Result<()> {
    let options = &member.function.options;
    for (_, param, _) in
        member.params().filter(|(_, param, _)| param.among(&options.ignore).is_none())
    {
        let name = param.label();
        let [stale, ignoring] = stale_parameter(home, &name);
        if let Some(part) = exclusive_borrow(&param.ty) {
            refuse!(
                part,
                "{stale}; drop the `mut` if the body only reads it, pass the state by value so that it is a key, or remove it if it is a cache{ignoring}"
            );
        }
        let Some(part) = shared_mutability(&param.ty) else { continue };
        match (has_counted_pointer(&param.ty), param.among(&options.by_address)) {
            (true, Some(_)) => {}
            (true, None) => refuse!(
                part,
                "{stale}; if nothing changes it while the table lives, write `by_address({name})` to tell it apart by its pointer"
            ),
            (false, _) => {
                refuse!(part, "{stale}; pass what it holds by value, so that it is a key{ignoring}")
            }
        }
    }
    Ok(())
}

/// The table holds a reference key, so what that points to must outlive it.
pub(super) fn temporaries(recurrence: &Recurrence<'_>) -> Result<()> {
    for (callee, call) in
        (0..recurrence.members.len()).flat_map(|caller| recurrence.calls_from(caller))
    {
        for key in &recurrence.members[callee].keys {
            let arg = &call.args[key.id.param];
            if matches!(key.compared, Compared::ByAddress(_)) && arg.referent == Referent::Temporary
            {
                return Err(Error::new(arg.span, key.on_a_temporary()));
            }
        }
    }
    Ok(())
}

/// Until a `return` shows it, the type behind `impl Trait` is known only as the function's own.
fn opaque_result(member: &Member<'_>) -> Result<()> {
    let result = &member.function.result;
    if member.needs_its_own_type() && !shows_clone(result) {
        refuse!(result, "results are stored, so this must promise `Clone`; add `+ Clone`");
    }
    Ok(())
}

fn context(member: &Member<'_>) -> Result<()> {
    for (_, param, role) in member.params() {
        if let (Role::Key(why), Some(name)) = (role, param.among(&member.function.options.context))
        {
            let message = format!(
                "`{name}` is listed in `context`, but {}; pass it on unchanged, or take it out of `context`",
                why.text
            );
            return Err(Error::new(why.span, message));
        }
    }
    Ok(())
}

fn constant_ranges(member: &Member<'_>) -> Result<()> {
    let options = &member.function.options;
    if options.keep.is_none() {
        return Ok(());
    }
    let params: Vec<_> = member
        .params()
        .filter(|&(at, ..)| Some(at) != member.function.keeper)
        .flat_map(|(_, param, _)| variables(param.pat.to_token_stream()))
        .collect();
    let ends = options
        .ranges
        .iter()
        .flat_map(|range| [(&range.start, &range.over[..]), (&range.end, &range.over[..])]);
    for (expr, bound) in ends.chain(options.max_stack.iter().map(|bytes| (bytes, &[][..]))) {
        let mut used = variables(expr.to_token_stream()).into_iter();
        if let Some(name) = used.find(|name| params.contains(name) && !bound.contains(name)) {
            refuse!(
                &name,
                "with `keep` one table serves every call, so it cannot depend on the argument `{name}`; use a constant{}",
                options
                    .kept
                    .as_ref()
                    .map(|place| format!(", or what `{place}` holds"))
                    .unwrap_or_default()
            );
        }
    }
    Ok(())
}

/// Inferred generic arguments need no rule: the table's types fix them.
fn generics(callee: &Member<'_>, call: &Call) -> Result<()> {
    let given = call.callee.turbofish.iter().flat_map(|turbofish| &turbofish.args);
    let given = given.filter(|arg| !matches!(arg, GenericArgument::Lifetime(_)));
    for (arg, own) in given.zip(callee.function.generic_names()) {
        let text = arg.to_token_stream().to_string().replace(['{', '}', ' '], "");
        if text != "_" && *own != text {
            refuse!(
                arg,
                "with `{}` for `{own}`, this calls another function, which has other answers; make `{own}` an ordinary parameter",
                snippet(arg)
            );
        }
    }
    Ok(())
}

/// A `self` that changes gets another name, which a format string would not follow.
fn rebound_self(recurrence: &Recurrence<'_>, member: &Member<'_>) -> Result<()> {
    fn captured(tokens: TokenStream) -> Option<TokenTree> {
        tokens.into_iter().find_map(|token| match &token {
            TokenTree::Group(group) => captured(group.stream()),
            TokenTree::Literal(text) => {
                let text = text.to_string().replace("{{", "");
                (text.contains("{self}") || text.contains("{self:")).then_some(token)
            }
            _ => None,
        })
    }
    if member.function.has_receiver()
        && !recurrence.shares_self(member)
        && let Some(text) = captured(member.function.body.to_token_stream())
    {
        refuse!(
            text,
            "`self` differs between calls here, and a format string cannot capture it; pass it as an argument: `\"{{}}\", self`"
        );
    }
    Ok(())
}

fn recursion(recurrence: &Recurrence<'_>) -> Result<()> {
    let function = recurrence.entry().function;
    let is_seen = recurrence.calls_from(0).next().is_some() || recurrence.entry().found.has_miscall;
    if function.options.keep.is_none() && !is_seen {
        let others = if function.has_receiver() {
            "other methods, put a bare `#[memo_dp]` on their `impl` too, or if those are another type's, make them all free functions in a `#[memo_dp] mod`"
        } else {
            "other functions, put a bare `#[memo_dp]` on their `mod` or `impl` too"
        };
        refuse!(
            &function.ident,
            "`{}` has no recursive call that the macro can see, so its table would never be used; if it recurses through {others}; to remember results between calls, add `keep`",
            function.name()
        );
    }
    Ok(())
}

/// The other members' bodies are compiled inside the entry, and must mean the same there.
fn group(recurrence: &Recurrence<'_>) -> Result<()> {
    let entry = recurrence.entry().function;
    for member in &recurrence.members[1..] {
        let (function, generics) = (member.function, member.function.generic_names());
        if !generics.is_empty() && generics != entry.generic_names() {
            refuse!(
                &function.generics,
                "`{}` and `{}` share one solve, so give them the same generic parameters; a plain function may take `impl Trait` instead",
                function.name(),
                entry.name()
            );
        }
        let (bounds, result) = (&function.generics.where_clause, &function.result);
        let params_and_body = function.params_and_body();
        let mentioned = variables(quote!(#bounds #result #params_and_body));
        if let Some(name) = entry
            .generic_names()
            .into_iter()
            .find(|name| generics.is_empty() && mentioned.contains(name))
        {
            refuse!(
                name,
                "this parameter would hide the `{name}` that `{}` uses, as they share one solve; rename it",
                function.name()
            );
        }
        let own: Vec<_> = function
            .params
            .iter()
            .flat_map(|param| variables(param.pat.to_token_stream()))
            .collect();
        let mut in_options: Vec<_> =
            function.options.cycle_expressions().flat_map(free_names).collect();
        in_options.retain(|name| !own.contains(name));
        for ident in entry.params.iter().flat_map(|param| variables(param.pat.to_token_stream())) {
            if (member.found.free_names.iter().chain(&in_options))
                .any(|name| name_of(name) == name_of(&ident) && name != "self")
            {
                refuse!(
                    &ident,
                    "this parameter would hide the `{ident}` that `{}` uses, as they share one solve; rename it",
                    function.name()
                );
            }
        }
    }
    Ok(())
}

fn handle(recurrence: &Recurrence<'_>) -> Result<()> {
    let function = recurrence.entry().function;
    if function.options.handle.is_some() && has_impl_trait(&function.result) {
        refuse!(
            &function.result,
            "the handle must name the result's type; write it out in place of `impl`"
        );
    }
    Ok(())
}
