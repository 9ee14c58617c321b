//! One walk over a body that follows bindings. Analysis runs it to find the recursive calls, and
//! code generation runs it again to rewrite them, so the two cannot disagree.
//!
//! A call that the walk does not see is left as it is. It starts a new solve: slow, but right.

pub(crate) mod bases;
pub(crate) mod callee;
pub(crate) mod chain;
mod changes;
mod cost;
mod edits;
pub(crate) mod findings;
mod locals;
mod macros;
pub(crate) mod marked_form;
mod markers;
mod mentions;
mod openings;
pub(crate) mod origin;
mod places;
mod referents;
mod scope;
mod spans;
mod statements;
pub(crate) mod term;
mod uses;
pub(crate) mod value_filters;

use std::mem::{replace, take};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprMethodCall, ExprPath, Ident, Macro};

use self::callee::{Callee, Callees};
use self::chain::{Known, joined_variables};
use self::cost::Costs;
use self::findings::{Argument, Call, Findings, Referent};
use self::origin::Mentions;
use self::scope::Scope;
use self::term::{Term, element_of, term_of};
use crate::input::Home;
use crate::input::attribute::starts_with_condition;
use crate::tokens::{bare, has_word, lone_ident, name_of, snippet};

pub(crate) trait Rewrite {
    /// Replaces a call, a method call, or a path that uses the function as a value.
    fn call(&self, call: &Call, expr: &mut Expr);
    /// What has rustc check that `name` is still the parameter `param`, if that matters.
    fn still_bound(&self, param: usize, name: &Ident) -> Option<TokenStream>;
    /// What to put in place of a `step!`, if anything.
    fn step(&self, call: &mut Macro, label: &Expr, candidate: &Expr) -> Option<Expr>;
    /// May replace what a `monotone!` gives, where the body unwraps that and can be left.
    fn unwrapped_winner(&self, winner: &mut Expr);
    /// May replace a method call that edits a result, if its receiver is a cell.
    fn edit(&self, call: &mut Expr);
    /// May change the chain of the marker with this place in [`Findings::markers`].
    fn marker(&self, number: usize, chain: &mut Expr);
    /// May send `call`, whose receiver is `known`, to the inlined twin of its method.
    fn standard_method(&self, known: Known, call: &mut ExprMethodCall);
    /// May change a closure that a method is given, and that makes a recursive call.
    fn closure_argument(&self, closure: &mut Expr);
    /// May replace a chain that a `let` binds to `name`.
    fn held_chain(&self, name: &Ident, expr: &mut Expr);
    /// May replace a closure that a `let` binds, and that makes a recursive call.
    fn helper(&self, closure: &mut Expr);
}

pub(crate) fn walk(
    callees: Callees<'_>,
    body: &mut Block,
    rewrite: Option<&dyn Rewrite>,
) -> Findings {
    let scope = Scope::of(callees.caller());
    let mut walker = Walker {
        callees,
        rewrite,
        scope,
        in_step: false,
        in_macro: false,
        in_closure: false,
        may_repeat: false,
        in_capture: false,
        branches: Vec::new(),
        branches_passed: 0,
        mentions: Mentions::for_body(body),
        given_to_macros: Vec::new(),
        may_escape: false,
        is_unit: false,
        written_local: None,
        has_conditions: has_word(body, &["cfg"]),
        is_conditional: false,
        gets_results: false,
        unchecked: Vec::new(),
        costs: Costs::default(),
        found: Findings::default(),
    };
    walker.visit_block_mut(body);
    walker.note_monotone_calls();
    let openings = if rewrite.is_none() { openings::of(callees) } else { Vec::new() };
    let bases = rewrite.is_none().then(|| bases::of(callees)).flatten();
    let (may_be_deep, has_costly_base) = (walker.costs.may_be_deep, walker.costs.has_costly_base());
    Findings { has_costly_base, may_be_deep, openings, bases, ..walker.found }
}

#[allow(clippy::struct_excessive_bools)]
struct Walker<'a> {
    callees: Callees<'a>,
    rewrite: Option<&'a dyn Rewrite>,
    scope: Scope<'a>,
    in_step: bool,
    /// Whether a macro other than `step!` gets these tokens, and may look at their form.
    in_macro: bool,
    in_closure: bool,
    /// Whether this is in a loop or a closure.
    may_repeat: bool,
    /// Whether this is in a `capture!`, whose markers are its own.
    in_capture: bool,
    /// The numbers of the branches around this, and how many there have been.
    branches: Vec<usize>,
    branches_passed: usize,
    mentions: Mentions,
    /// The names that an unknown macro has been given where it could bind them.
    given_to_macros: Vec<Ident>,
    /// Whether this is in a closure that is no method's argument, and no `let` binds.
    may_escape: bool,
    /// Whether the `if`, `match` or block that is about to be walked has no value.
    is_unit: bool,
    /// The local that this statement only counts or logs in.
    written_local: Option<Ident>,
    /// Whether `cfg` may take away any part of the body, and this part.
    has_conditions: bool,
    is_conditional: bool,
    /// Whether the closure that is about to be walked is given results.
    gets_results: bool,
    /// The parameters that the last statement's macro is trusted with.
    unchecked: Vec<(usize, Ident)>,
    costs: Costs,
    found: Findings,
}

impl Walker<'_> {
    fn scoped(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = self.scope.depth();
        inside(self);
        self.scope.leave(outer);
    }

    /// [`Walker::scoped`], for what may run more than once.
    fn repeated(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = replace(&mut self.may_repeat, true);
        self.scoped(inside);
        self.may_repeat = outer;
    }

    /// Returns whether it makes a recursive call.
    fn branch(&mut self, inside: impl FnOnce(&mut Self)) -> bool {
        let (start, calls) = (self.costs.passed, self.found.calls.len());
        self.branches_passed += 1;
        self.branches.push(self.branches_passed);
        inside(self);
        self.branches.pop();
        self.costs.end_branch(start);
        self.found.calls.len() > calls
    }

    fn resolve(&self, path: &ExprPath, arity: Option<usize>) -> Option<Callee> {
        let first = path.path.segments.first()?;
        let shadowed = path.path.segments.len() == 1 && self.scope.binds(&first.ident);
        self.callees.of_path(path, arity).filter(|_| !shadowed)
    }

    /// The call of a function of the group that `expr` is, if it is one.
    fn as_call(&self, expr: &Expr) -> Option<Call> {
        let argument = |expr| self.scope.argument(expr);
        let (callee, tokens, args) = match expr {
            Expr::Call(call) => {
                let Expr::Path(path) = bare(&call.func) else { return None };
                let callee = self.resolve(path, Some(call.args.len()))?;
                (callee, path.to_token_stream(), call.args.iter().map(argument).collect())
            }
            Expr::MethodCall(call) => {
                let args = [&*call.receiver].into_iter().chain(&call.args).map(argument).collect();
                (self.callees.of_method(call)?, call.method.to_token_stream(), args)
            }
            Expr::Path(path) => {
                let callee = self.resolve(path, None)?;
                let function = &self.callees.input.functions[callee.function];
                let why = format!(
                    "`{}` is used as a value, which may be given anything",
                    function.name()
                );
                let unknown = |_| Argument {
                    passes: Err(why.clone()),
                    term: Term::Unknown,
                    referent: Referent::Unknown,
                    lender: None,
                    is_doubted: false,
                    span: path.span(),
                };
                (callee, path.to_token_stream(), function.params.iter().map(unknown).collect())
            }
            _ => return None,
        };
        let is_direct = !(self.in_closure || self.in_macro || matches!(expr, Expr::Path(_)));
        let may_escape = self.may_escape || matches!(expr, Expr::Path(_));
        Some(Call {
            callee,
            tokens,
            args,
            in_step: self.in_step,
            in_monotone: false,
            is_direct,
            may_escape,
            text: snippet(expr),
        })
    }

    /// Whether a call of `func`, which is no recursive call, names a function of the group.
    /// In `capture!` only the stand-in has that name, and the function counts as a value.
    fn is_miscalled(&self, func: &Expr) -> bool {
        self.callees.home != Home::Block
            && matches!(bare(func), Expr::Path(path) if self.resolve(path, None).is_some())
    }

    fn visit_parts(&mut self, expr: &mut Expr, is_call: bool) {
        let is_unit = take(&mut self.is_unit);
        match expr {
            Expr::Call(call) if is_call || self.is_miscalled(&call.func) => {
                self.found.has_miscall |= !is_call;
                call.args.iter_mut().for_each(|arg| self.visit_expr_mut(arg));
            }
            Expr::Call(call)
                if self.scope.use_helper(&call.func, || self.tuple_of(call.args.iter())) =>
            {
                self.mention(&call.func);
                call.args.iter_mut().for_each(|arg| self.visit_expr_mut(arg));
            }
            Expr::Path(_) if !is_call => {
                self.scope.use_helper(expr, || Term::Unknown);
                self.mention(expr);
                self.found
                    .free_names
                    .extend(lone_ident(expr).filter(|name| !self.scope.binds(name)).cloned());
            }
            Expr::MethodCall(call) => self.method_call(call, is_call),
            Expr::Closure(closure) => {
                let outer = replace(&mut self.may_escape, true);
                self.closure(closure, &Term::Unknown);
                self.may_escape = outer;
            }
            Expr::Async(_) | Expr::Const(_) => {
                let outer = replace(&mut self.in_closure, true);
                visit_mut::visit_expr_mut(self, expr);
                self.in_closure = outer;
            }
            Expr::ForLoop(each) => self.scoped(|walker| {
                let element = element_of(&each.expr, &walker.scope);
                let results = walker.given_results(&each.pat, &each.expr);
                walker.visit_expr_mut(&mut each.expr);
                let depth = walker.scope.depth();
                walker.scope.bind(&each.pat, "a `for`", &element);
                walker.scope.hold_results(depth, &results);
                walker.repeated(|walker| walker.block(&mut each.body, true));
            }),
            Expr::If(branch) => self.test(branch, is_unit),
            Expr::Block(block) => self.block(&mut block.block, is_unit && block.label.is_none()),
            Expr::While(_) | Expr::Loop(_) => {
                self.repeated(|walker| visit_mut::visit_expr_mut(walker, expr));
            }
            // Its bindings last to the end of the enclosing `if`, `while` or match arm.
            Expr::Let(test) => {
                let term = term_of(&test.expr, &self.scope);
                let results = self.given_results(&test.pat, &test.expr);
                let origin = self.origin_of(|walker| walker.visit_expr_mut(&mut test.expr));
                let depth = self.scope.depth();
                self.scope.bind(&test.pat, "a `let`", &term);
                self.scope.hold_results(depth, &results);
                self.derive(depth, (&test.pat, &test.expr), &origin);
            }
            Expr::Match(choice) => self.choice(choice, is_unit),
            Expr::Macro(call) => {
                if let Some(replacement) = self.macro_call(&mut call.mac, false) {
                    *expr = replacement;
                }
            }
            // `S { f }` would lose its meaning if the value were renamed.
            Expr::Struct(literal) => {
                visit_mut::visit_expr_struct_mut(self, literal);
                for field in literal.fields.iter_mut().filter(|field| field.colon_token.is_none()) {
                    if !matches!(&field.member, syn::Member::Named(name) if lone_ident(&field.expr) == Some(name))
                    {
                        field.colon_token = Some(syn::token::Colon::default());
                    }
                }
            }
            _ => {
                if let Expr::Range(_) = expr {
                    self.note_span(expr);
                }
                self.note_lookup(expr);
                visit_mut::visit_expr_mut(self, expr);
            }
        }
    }

    fn test(&mut self, test: &mut syn::ExprIf, is_unit: bool) {
        let is_unit = is_unit || test.else_branch.is_none();
        let ([if_base, if_recursive], mut recurses) = (self.spans_in(&test.cond), [false; 2]);
        self.scoped(|walker| {
            walker.visit_expr_mut(&mut test.cond);
            recurses[0] = walker.branch(|walker| walker.block(&mut test.then_branch, is_unit));
        });
        if let Some((_, other)) = &mut test.else_branch {
            self.is_unit = is_unit;
            recurses[1] = self.branch(|walker| walker.visit_expr_mut(other));
        }
        match recurses {
            [true, false] => self.found.spans.extend(if_recursive),
            [false, other] if other || has_word(&test.then_branch, &["return"]) => {
                self.found.spans.extend(if_base);
            }
            _ => {}
        }
    }

    fn choice(&mut self, choice: &mut syn::ExprMatch, is_unit: bool) {
        let term = term_of(&choice.expr, &self.scope);
        let results: Vec<_> =
            choice.arms.iter().flat_map(|arm| self.given_results(&arm.pat, &choice.expr)).collect();
        self.note_span(&choice.expr);
        let origin = self.origin_of(|walker| walker.visit_expr_mut(&mut choice.expr));
        for arm in &mut choice.arms {
            self.scoped(|walker| {
                let depth = walker.scope.depth();
                walker.scope.bind(&arm.pat, "a `match` arm", &term);
                walker.derive(depth, (&arm.pat, &choice.expr), &origin);
                walker.scope.hold_results(depth, &results);
                walker.note_value(&arm.body);
                let was_conditional = walker.is_conditional;
                walker.is_conditional |= walker.has_conditions && starts_with_condition(arm);
                walker.branch(|walker| {
                    walker.visit_pat_mut(&mut arm.pat);
                    walker.is_unit = is_unit;
                    if is_unit {
                        walker.visit_effect(&mut arm.body);
                    } else {
                        walker.visit_expr_mut(&mut arm.body);
                    }
                });
                walker.is_conditional = was_conditional;
            });
        }
    }

    fn method_call(&mut self, call: &mut ExprMethodCall, is_call: bool) {
        let own = self.callees.caller();
        let is_on_self = lone_ident(&call.receiver).is_some_and(|name| name == "self");
        self.found.has_miscall |= !is_call && is_on_self && name_of(&call.method) == own.name();
        self.found.calls_a_method_on_its_result |= self
            .as_call(&call.receiver)
            .is_some_and(|inner| inner.callee.function == self.callees.caller);
        let element = element_of(&call.receiver, &self.scope);
        let known = self.known(&call.receiver);
        let mut known = known.filter(|known| known.has_twin(call) && !(is_call || self.in_macro));
        if known.is_some() {
            self.found.reduced.extend(joined_variables(&call.receiver));
        }
        let is_unwrapped = (call.method == "unwrap" || call.method == "expect")
            && !self.in_closure
            && self.is_winner(&call.receiver);
        self.note_collected(call);
        let has_results = !is_call && self.is_result(&call.receiver);
        self.visit_expr_mut(&mut call.receiver);
        let rewrite = self.rewrite.filter(|_| !self.in_macro);
        if let Some(rewrite) = rewrite.filter(|_| is_unwrapped) {
            rewrite.unwrapped_winner(&mut call.receiver);
        }
        self.gets_results = has_results && matches!(call.args.first(), Some(Expr::Closure(_)));
        let recurses = self.method_arguments(call, &element);
        // A chain's own closure may make its calls through a helper, out of sight.
        known.take_if(|known| !(recurses || matches!(known, Known::Chain { has_closure: true })));
        if let Some((known, rewrite)) = known.zip(rewrite) {
            rewrite.standard_method(known, call);
        }
    }

    /// `element` is what the receiver yields. Returns whether a closure there makes a recursive call.
    fn method_arguments(&mut self, call: &mut ExprMethodCall, element: &Term) -> bool {
        let rewrite = self.rewrite.filter(|_| !self.in_macro);
        let mut recurses = false;
        for arg in &mut call.args {
            let calls_before = self.found.calls.len();
            if let Expr::Closure(closure) = arg {
                self.mapping_closure(closure, element);
                if let Some(rewrite) = rewrite.filter(|_| self.found.calls.len() > calls_before) {
                    rewrite.closure_argument(arg);
                    recurses = true;
                }
            } else if self.scope.use_helper(arg, || Term::Tuple([element.clone()].into())) {
                self.mention(arg);
            } else {
                let is_function = self.as_call(arg).is_some_and(|_| lone_ident(arg).is_some());
                self.visit_expr_mut(arg);
                if let Some(used) = self.found.calls.last_mut().filter(|_| is_function) {
                    used.may_escape = self.may_escape;
                    if let [only] = &mut used.args[..] {
                        only.term = element.clone();
                    }
                }
            }
        }
        recurses
    }

    fn tuple_of<'e>(&self, args: impl Iterator<Item = &'e Expr>) -> Term {
        Term::Tuple(args.map(|arg| term_of(arg, &self.scope)).collect())
    }

    /// `element` is what its last parameter receives, if an iterator shows it.
    fn mapping_closure(&mut self, closure: &mut syn::ExprClosure, element: &Term) {
        let others = (1..closure.inputs.len()).map(|_| Term::Unknown);
        self.closure(closure, &Term::Tuple(others.chain([element.clone()]).collect()));
    }

    /// `args` is a tuple of what its parameters receive.
    fn closure(&mut self, closure: &mut syn::ExprClosure, args: &Term) {
        let outer = replace(&mut self.in_closure, true);
        let gets_results = take(&mut self.gets_results);
        self.repeated(|walker| {
            let depth = walker.scope.depth();
            for (at, pat) in closure.inputs.iter().enumerate() {
                walker.scope.bind(pat, "a closure", &args.field(Some(at)));
            }
            let results = closure.inputs.last().filter(|_| gets_results).cloned();
            walker.scope.hold_results(depth, results.as_slice());
            walker.visit_expr_mut(&mut closure.body);
        });
        self.in_closure = outer;
    }
}

impl VisitMut for Walker<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let (mut call, start) = (self.as_call(expr), self.costs.passed);
        let (outermost, uses) =
            (call.take_if(|call| self.is_outermost(call)), self.found.param_uses.len());
        self.note_places(expr, call.is_some());
        self.note_local_use(expr);
        let is_edit =
            call.is_none() && matches!(expr, Expr::MethodCall(edit) if self.may_edit_result(edit));
        self.visit_parts(expr, call.is_some());
        self.note_uses(expr, call.as_ref().or(outermost.as_ref()), uses);
        self.found.outermost_calls.extend(outermost);
        if let Some(rewrite) = self.rewrite.filter(|_| is_edit && !self.in_macro) {
            rewrite.edit(expr);
        }
        self.costs.pass(expr, call.is_some(), start);
        if let Some(call) = call {
            if let Some(rewrite) = self.rewrite {
                rewrite.call(&call, expr);
            }
            self.found.calls.push(call);
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.block(block, false);
    }

    // Types and attributes hold only constant expressions.
    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
}
