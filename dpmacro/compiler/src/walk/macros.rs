//! Macro calls in a body, whose input may be anything.
//!
//! The standard macros and `step!` take expressions and bind nothing. Any other macro may bind a
//! name that it is given, so a parameter that stands where a binding could is in doubt: inside
//! the macro, and to the end of the block if the macro is a statement.

use std::mem::{replace, take};

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Expr, Ident, Macro, Token};

use super::Walker;
use super::term::{Names, Term};
use crate::input::captured::function_names;
use crate::tokens::{TAKE_EXPRESSIONS, is_member, is_punct, lone_ident, name_of};

impl Walker<'_> {
    /// Walks a macro's input. Returns what replaces the whole call, if anything does.
    pub(super) fn macro_call(&mut self, call: &mut Macro, is_statement: bool) -> Option<Expr> {
        let name = name_of(&call.path.segments.last()?.ident);
        if name == "stringify" {
            return None;
        }
        if name == "step"
            && let Some([label, candidate]) = self.step_arguments(call)
        {
            return self.step(call, label, candidate);
        }
        if let Some((kind, chain)) = self.marked_chain(call) {
            self.marker(call, kind, chain);
            return None;
        }
        let is_standard = name == "matches" || TAKE_EXPRESSIONS.contains(&name.as_str());
        self.mention_all(&call.path.segments.last()?.ident, &call.tokens, is_standard);
        self.note_formatted_locals(&call.tokens);
        self.note_formatted_uses(call.tokens.clone());
        if name == "capture" {
            for function in function_names(call.tokens.clone()) {
                self.scope.shadow(&function, "`capture!` binds it anew".into(), Term::Unknown);
            }
        }
        let (outer, mut trusted) = (self.scope.depth(), Vec::new());
        if !TAKE_EXPRESSIONS.contains(&name.as_str()) {
            let why = |ident: &Ident| {
                format!(
                    "`{name}!` may bind `{0}` anew (if it does not, write `context({0})`)",
                    name_of(ident)
                )
            };
            let mut input = call.tokens.clone().into_iter();
            if name == "matches" {
                // Only its pattern binds.
                input.by_ref().find(|token| is_punct(Some(token), ","));
            }
            self.scope.doubt_types();
            let bindable = self.bindable(input.collect(), is_statement);
            self.given_to_macros.extend(bindable.iter().cloned());
            if is_statement && !is_standard {
                self.mentions.given_to_statements.extend(bindable.iter().map(name_of));
                self.mentions.has_own_macros |= !bindable.is_empty();
            }
            for ident in bindable {
                if !self.scope.is_param(&ident) {
                    continue;
                }
                self.note_use(&ident, Vec::new());
                if self.callees.input.trusts_macros {
                    trusted.extend(self.scope.trust(&ident, true).map(|param| (param, ident)));
                } else {
                    self.scope.shadow(&ident, why(&ident), self.scope.term(&ident));
                }
            }
        }
        let was_in_macro = replace(&mut self.in_macro, true);
        let was_in_capture = self.in_capture;
        self.in_capture |= name == "capture";
        call.tokens = self.embedded(take(&mut call.tokens));
        (self.in_macro, self.in_capture) = (was_in_macro, was_in_capture);
        if !is_statement || name == "matches" {
            self.scope.leave(outer);
        } else {
            // One check after the statement serves the rest of its block.
            for (_, ident) in &trusted {
                self.scope.trust(ident, false);
            }
            self.unchecked = trusted;
        }
        None
    }

    fn has_steps(&self) -> bool {
        self.callees.input.functions.iter().any(|function| function.options.steps.is_some())
    }

    fn step_arguments(&self, call: &Macro) -> Option<[Expr; 2]> {
        let args = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?;
        let args: [Expr; 2] = Vec::from_iter(args).try_into().ok()?;
        // Without `steps` it may be the user's own macro, and this its variable.
        (self.has_steps() || !lone_ident(&args[0]).is_some_and(|label| self.scope.is_param(label)))
            .then_some(args)
    }

    fn step(&mut self, call: &mut Macro, mut label: Expr, mut candidate: Expr) -> Option<Expr> {
        self.found.steps += 1;
        if self.in_step {
            self.found.nested_step.get_or_insert_with(|| call.path.to_token_stream());
        }
        // It may be the user's own macro, which could put its arguments in a closure.
        let is_ours = self.has_steps();
        let was_in_closure = self.in_closure;
        self.in_closure |= !is_ours;
        if is_ours {
            self.unmentioned(|walker| walker.visit_expr_mut(&mut label));
        } else {
            self.visit_expr_mut(&mut label);
        }
        let outer = replace(&mut self.in_step, true);
        self.visit_expr_mut(&mut candidate);
        (self.in_step, self.in_closure) = (outer, was_in_closure);
        call.tokens = quote!(#label, #candidate);
        self.rewrite?.step(call, &label, &candidate)
    }

    /// The names that stand in `input` where a macro could take them for a new binding.
    fn bindable(&self, input: TokenStream, is_statement: bool) -> Vec<Ident> {
        let tokens: Vec<_> = input.into_iter().collect();
        let mut found = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            let before = at.checked_sub(1).map(|at| &tokens[at]);
            match token {
                TokenTree::Group(group) => {
                    let is_call = matches!(before, Some(TokenTree::Ident(name)) if self.callees.has(&name_of(name)));
                    found.extend(if is_call {
                        self.rebound_in_arguments(group)
                    } else {
                        self.bindable(group.stream(), is_statement && before.is_none())
                    });
                }
                TokenTree::Ident(ident) if ident != "self" => {
                    // `array!(cells[9]);` and `bump!(k + 1);` could well declare their first word.
                    let leads = is_statement && at == 0;
                    let after = tokens.get(at + 1);
                    let is_used = is_member(&tokens, at)
                        || is_member(&tokens, at + 2)
                        || (!leads
                            && (is_index(after) || is_arithmetic(before) || is_arithmetic(after)));
                    found.extend((!is_used).then(|| ident.clone()));
                }
                _ => {}
            }
        }
        found
    }

    /// A recursive call's arguments are expressions, and their own bindings are followed as usual.
    fn rebound_in_arguments(&self, args: &Group) -> Vec<Ident> {
        let parsed = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(args.stream());
        if parsed.is_ok() { Vec::new() } else { self.bindable(args.stream(), false) }
    }

    /// Walks each expression that can be made out in `input`, and keeps the other tokens.
    fn embedded(&mut self, input: TokenStream) -> TokenStream {
        let scan = |input: ParseStream<'_>| {
            let mut output: Vec<TokenTree> = Vec::new();
            while !input.is_empty() {
                let ahead = input.fork();
                if can_start_expression(&output)
                    && let Ok(mut expr) = ahead.parse::<Expr>()
                {
                    let found_before = (self.found.calls.len(), self.found.steps);
                    self.visit_expr_mut(&mut expr);
                    if found_before == (self.found.calls.len(), self.found.steps) {
                        // Nothing to rewrite, so the macro gets the very tokens that were written.
                        while input.cursor() != ahead.cursor() && !input.is_empty() {
                            output.push(input.parse()?);
                        }
                    } else {
                        input.advance_to(&ahead);
                        output.extend(expr.into_token_stream());
                    }
                } else {
                    output.push(match input.parse()? {
                        TokenTree::Group(group) => {
                            let mut walked =
                                Group::new(group.delimiter(), self.embedded(group.stream()));
                            walked.set_span(group.span());
                            walked.into()
                        }
                        other => other,
                    });
                }
            }
            Ok(output.into_iter().collect())
        };
        scan.parse2(input.clone()).unwrap_or(input)
    }
}

fn can_start_expression(before: &[TokenTree]) -> bool {
    let declares = matches!(before.last(), Some(TokenTree::Ident(word)) if word == "fn");
    !(declares || is_member(before, before.len()) || is_punct(before.last(), "$'#"))
}

fn is_index(token: Option<&TokenTree>) -> bool {
    matches!(token, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Bracket)
}

/// An operator on its own: not part of `+=` or `->`.
fn is_arithmetic(token: Option<&TokenTree>) -> bool {
    matches!(token, Some(TokenTree::Punct(op)) if "+-*/%".contains(op.as_char()) && op.spacing() == Spacing::Alone)
}
