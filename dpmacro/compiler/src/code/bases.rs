//! The closure that answers a body's quick base cases, so that they are not stored.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

use super::bundle::Printer;
use super::keys::{lent, local, packed};
use super::rewrite::rename_self;
use super::writer::Writer;
use crate::analysis::key::Key;
use crate::analysis::recurrence::Member;
use crate::input::types::{is_plain_data, is_surely_copy};
use crate::plan::decisions::TablePlan;
use crate::tokens::{is_member, is_punct, variables};
use crate::walk::bases::read_only;

impl Writer<'_> {
    /// From a reference to the table's key, to an `Option` of the result.
    pub(super) fn bases(&self, member: &Member<'_>, plan: &TablePlan) -> Option<TokenStream> {
        let tests = member.found.bases.as_ref().filter(|_| plan.skips_bases)?;
        let names = variables(tests.clone());
        let is_read = |key: &Key| key.is_among(&names);
        let (mut parameters, mut patterns) = (TokenStream::new(), Vec::new());
        for key in member.keys.iter().filter(|key| is_read(key)) {
            let (stored, (pat, _)) = (local(key), read_only(&key.param.pat)?);
            if self.printer().is_some() && !Printer::is_as_written(member, key) {
                parameters.extend(code!(let #stored = &#stored.1;));
            }
            let value = match key.param.ident() {
                _ if key.compared.is_copied() => lent(&key.compared, &code!(#stored)),
                _ if is_surely_copy(&key.param.ty) => code!(*#stored),
                Some(name)
                    if is_plain_data(&key.param.ty) && is_only_measured(tests.clone(), name) =>
                {
                    code!(#stored)
                }
                _ => code!(__dp::cheap_copy(#stored)?),
            };
            let ty = key.compared.is_copied().then(|| self.lent_type(member, &key.param.ty));
            let ty = ty.map(|ty| code!(: #ty));
            parameters.extend(code!(let #pat #ty = #value;));
            patterns.push(pat);
        }
        let keys = packed(member, &plan.loops, |key| {
            if is_read(key) { local(key).into_token_stream() } else { code!(_) }
        });
        let (_, used) = read_only(&syn::parse_quote!((#(#patterns,)*)))?;
        let mut statements = code!(#parameters #used #tests);
        if member.function.has_receiver() && !self.recurrence.shares_self(member) {
            statements = rename_self(statements);
        }
        Some(code!(#[inline(always)] |#keys| { #statements }))
    }
}

/// Whether each mention of `name` is `name.len()` or `name.is_empty()`, which a reference serves as well.
fn is_only_measured(code: TokenStream, name: &syn::Ident) -> bool {
    let tokens: Vec<_> = code.into_iter().collect();
    tokens.iter().enumerate().all(|(at, token)| match token {
        TokenTree::Group(group) => is_only_measured(group.stream(), name),
        TokenTree::Ident(word) if word == name && !is_member(&tokens, at) => {
            is_punct(tokens.get(at + 1), ".")
                && matches!(tokens.get(at + 2..at + 4), Some([TokenTree::Ident(method), TokenTree::Group(_)])
                    if method == "len" || method == "is_empty")
        }
        _ => true,
    })
}
