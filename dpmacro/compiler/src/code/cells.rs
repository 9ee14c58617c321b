//! Has rustc refuse a parameter, a result or a local that leads to a cell, an edit of a stored result, and a
//! key that borrows a temporary.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::{Expr, Ident, Type};

use super::keys::outer_binder;
use super::writer::Writer;
use crate::analysis::cells::Suspect;
use crate::analysis::key::Key;
use crate::analysis::recurrence::Member;
use crate::input::Home;
use crate::tokens::{as_format_string, bare, expression};

/// A statement that gives `suspect`'s error if the runtime's `question` about `type_of` has the answer yes.
fn refusal<T>(
    suspect: &Suspect<T>,
    (question, method): (&str, &str),
    type_of: &TokenStream,
) -> TokenStream {
    let span = Span::mixed_site().located_at(suspect.span);
    let [question, method] = [question, method].map(|name| Ident::new(name, span));
    let why = as_format_string(&suspect.why);
    quote_spanned!(span=> __dp::refuse_if!(#question: (&&#type_of).#method(), #why);)
}

const HOLDS: (&str, &str) = ("HoldsCell", "__holds_cell");

impl Writer<'_> {
    /// For `member`'s signature. Its arguments must be in scope, unless it stands in `capture!`.
    pub(super) fn cell_checks(&self, member: &Member<'_>) -> Option<TokenStream> {
        let home = self.recurrence.home;
        let params = member.suspect_params(home).into_iter().map(|suspect| {
            let (ty, argument) = (
                &member.function.params[suspect.subject].ty,
                outer_binder(member, suspect.subject),
            );
            let type_of = if home == Home::Block {
                code!(__dp::TypeOf::<#ty>::IT)
            } else {
                code!(__dp::type_of!(#argument))
            };
            refusal(&suspect, HOLDS, &type_of)
        });
        let place = member.suspect_place().map(|suspect| {
            let place = self.place(suspect.subject);
            refusal(&suspect, HOLDS, &code!(__dp::type_of!(#place)))
        });
        let result = member.suspect_result().map(|suspect| {
            let ty = suspect.subject;
            refusal(&suspect, ("SharesCell", "__shares_cell"), &code!(__dp::TypeOf::<#ty>::IT))
        });
        self.target.is_library().then(|| params.chain(place).chain(result).collect())
    }

    /// They come after the bodies, whose uses may settle their types.
    pub(super) fn local_checks(&self, suspects: &[Suspect<Expr>]) -> Option<TokenStream> {
        let checks = suspects.iter().map(|suspect| {
            let local = &suspect.subject;
            refusal(
                suspect,
                ("LocalHoldsCell", "__local_holds_cell"),
                &code!(&__dp::type_of!(#local)),
            )
        });
        let runtime = self.runtime();
        (self.target.is_library() && !suspects.is_empty())
            .then(|| code!({ use #runtime as __dp; #(#checks)* }))
    }
}

/// `argument` borrows the variable `lender` for `key`. It is refused, unless that only passes a borrow on.
pub(super) fn checked_loan(argument: &Expr, lender: &Ident, key: &Key) -> Expr {
    let span = Span::mixed_site().located_at(lender.span());
    let why = as_format_string(&key.on_a_temporary());
    let is_owned = quote_spanned!(span=> (&&__dp::type_of!(#lender)).__is_reference().denied());
    let check = quote_spanned!(span=> __dp::refuse_if!(IsReference: #is_owned, #why, "the table would outlive this"));
    expression(code!(__dp::after_check(#check, #argument)))
}

/// `edit` is a method call on a result or a part of one. It is refused if that is a cell, and a pointer leads there.
pub(super) fn checked_edit(edit: &Expr, result: Option<&Type>) -> Expr {
    let Expr::MethodCall(call) = edit else { return edit.clone() };
    let span = Span::mixed_site().located_at(call.method.span());
    let asked = |value: &Expr, method: &str| {
        let method = Ident::new(method, span);
        quote_spanned!(span=> (&&&__dp::type_of!(#value)).#method())
    };
    let holders = std::iter::successors(Some(&*call.receiver), |part| match bare(part) {
        Expr::MethodCall(call) => Some(&*call.receiver),
        Expr::Field(field) => Some(&*field.base),
        Expr::Index(lookup) => Some(&*lookup.expr),
        Expr::Unary(deref) => Some(&*deref.expr),
        _ => None,
    });
    let is_shared = holders.map(|holder| asked(holder, "__may_be_shared"));
    let is_shared =
        is_shared.reduce(|any, next| quote_spanned!(span=> #any.or(#next))).to_token_stream();
    let is_cell = asked(&call.receiver, "__acts_as_cell");
    // A result that shows its shared cell has an error already.
    let is_hidden =
        result.map(|ty| code!(.and((&&&__dp::TypeOf::<#ty>::IT).__shows_all_sharing().denied())));
    let why = "this edits a stored result, which every call with the same keys shares; build a new value in its place, or write `shared_results` if the edit changes no answer";
    let check = quote_spanned!(span=> __dp::refuse_if!(ActsAsCell, MayBeShared, ShowsAllSharing: #is_cell.and(#is_shared) #is_hidden, #why));
    expression(code!(__dp::after_check(#check, #edit)))
}
