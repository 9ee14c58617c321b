//! The bindings in force at a point of the body.

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Item, Pat, PatIdent, PatSlice, PatTuple, Type, UnOp};

use super::chain::Known;
use super::findings::{Argument, Referent};
use super::origin::{Origin, binds_mutably};
use super::referents;
use super::term::{Choice, KeyId, Names, Term, term_of};
use crate::input::function::{Function, Param};
use crate::input::types::{as_reference, bare_type};
use crate::tokens::{bare, has_word, imported, lone_ident, name_of, snippet, variables};

pub(super) struct Scope<'a> {
    function: &'a Function,
    /// The innermost last.
    bindings: Vec<Binding>,
}

#[derive(Clone)]
struct Binding {
    name: String,
    ident: Ident,
    /// How many bindings were in force before it. A copy that only notes a doubt has the original's.
    depth: usize,
    origin: Origin,
    /// The parameter that this is, or why it cannot stand for one.
    param: Result<usize, String>,
    term: Term,
    known: Option<Known>,
    /// If it is a closure, the arguments that it has been called with.
    uses: Option<Choice>,
    referent: Referent,
    /// Whether a macro around this point is trusted not to have bound it anew.
    is_doubted: bool,
    /// Whether it holds what a recursive call returned, or a part of that.
    is_result: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn of(function: &'a Function) -> Self {
        let mut scope = Scope { function, bindings: Vec::new() };
        for (param, written) in function.params.iter().enumerate() {
            let Some(ident) = written.ident() else {
                let field = |field| Term::Key(KeyId { param, field: Some(field) });
                let fields = Term::Tuple((0..written.fields().len()).map(field).collect());
                let depth = scope.depth();
                scope.bind(&written.pat, "a pattern", &fields);
                scope.set_origins(depth, |name| part_of_param(param, written, name));
                continue;
            };
            let name = name_of(ident);
            let origin = if written.is_mut() {
                Err(format!("`{name}` is `mut`"))
            } else if written.has_twin {
                Err(format!("two parameters are named `{name}`"))
            } else {
                Ok(param)
            };
            let term = if origin.is_ok() {
                Term::Key(KeyId { param, field: None })
            } else {
                Term::Unknown
            };
            let known = Known::of_type(&written.ty).filter(|_| origin.is_ok());
            let lasts = origin.is_ok() && as_reference(&written.ty).is_some();
            let referent = if lasts { Referent::Lasting } else { Referent::Unknown };
            scope.bindings.push(Binding {
                name,
                ident: ident.clone(),
                depth: scope.depth(),
                origin: match &origin {
                    Ok(_) => Origin::of_param(KeyId { param, field: None }, ident),
                    Err(_) if written.is_mut() => Origin::doubted(ident, "is `mut`"),
                    Err(_) => Origin::doubted(ident, "is the name of two parameters"),
                },
                param: origin,
                term,
                known,
                uses: None,
                referent,
                is_doubted: false,
                is_result: false,
            });
        }
        scope
    }

    pub(super) fn depth(&self) -> usize {
        self.bindings.len()
    }

    pub(super) fn leave(&mut self, depth: usize) {
        self.bindings.truncate(depth);
    }

    fn find(&self, ident: &Ident) -> Option<&Binding> {
        let name = name_of(ident);
        self.bindings.iter().rfind(|binding| binding.name == name)
    }

    pub(super) fn binds(&self, ident: &Ident) -> bool {
        self.find(ident).is_some()
    }

    pub(super) fn is_param(&self, ident: &Ident) -> bool {
        self.find(ident).is_some_and(|binding| binding.param.is_ok())
    }

    /// The parameter that `ident` may mean. A binding that another macro wrote need not hide it.
    pub(super) fn param(&self, ident: &Ident) -> Option<usize> {
        let mut named = self.bindings.iter().rev().filter(|binding| binding.name == name_of(ident));
        let meant = named.find(|each| {
            each.param.is_ok() || each.depth > 0 && hygiene(&each.ident) == hygiene(ident)
        })?;
        meant.param.as_ref().ok().copied()
    }

    /// The depth and the origin of each binding that `ident` may mean. One that another macro wrote
    /// need not hide those before it.
    pub(super) fn origins(&self, ident: &Ident) -> Vec<(usize, Origin)> {
        let mut found = Vec::new();
        for binding in self.bindings.iter().rev().filter(|binding| binding.name == name_of(ident)) {
            found.push((binding.depth, binding.origin.clone()));
            if hygiene(&binding.ident) == hygiene(ident) {
                break;
            }
        }
        found
    }

    /// For the bindings past `depth`.
    pub(super) fn set_origins(&mut self, depth: usize, origin: impl Fn(&Ident) -> Origin) {
        for binding in &mut self.bindings[depth..] {
            binding.origin = origin(&binding.ident);
        }
    }

    /// Notes that `cfg` may take away the bindings past `depth`, and leave any outer one in force.
    pub(super) fn doubt_bindings(&mut self, depth: usize) {
        self.set_origins(depth, |name| Origin::doubted(name, "depends on a `cfg`"));
        self.bindings[depth..].iter_mut().for_each(|binding| binding.depth = 0);
    }

    pub(super) fn known(&self, ident: &Ident) -> Option<Known> {
        self.find(ident)?.known
    }

    /// Notes that `pat`, which has just been bound, holds `known`.
    pub(super) fn hold(&mut self, pat: &PatIdent, known: Known) {
        if let (Some(binding), None, None) = (self.bindings.last_mut(), pat.by_ref, &pat.subpat) {
            binding.known = Some(known);
        }
    }

    /// Notes that the name which has just been bound is a closure, called with `uses`.
    pub(super) fn hold_helper(&mut self, uses: Choice) {
        if let Some(binding) = self.bindings.last_mut() {
            binding.uses = Some(uses);
        }
    }

    /// If `expr` names a helper closure, notes that it is called with `args`.
    pub(super) fn use_helper(&self, expr: &Expr, args: impl FnOnce() -> Term) -> bool {
        let uses = lone_ident(expr).and_then(|ident| self.find(ident)?.uses.as_ref());
        uses.map(|uses| uses.borrow_mut().push(args())).is_some()
    }

    /// A macro may bind any name, so from here on no variable's type is known.
    pub(super) fn doubt_types(&mut self) {
        let in_force = |binding: &&Binding| {
            let latest = self.bindings.iter().rfind(|other| other.name == binding.name);
            latest.is_some_and(|latest| std::ptr::eq(latest, *binding))
        };
        let typed = self.bindings.iter().filter(|binding| binding.known.is_some());
        let doubted: Vec<_> =
            typed.filter(in_force).map(|old| Binding { known: None, ..old.clone() }).collect();
        self.bindings.extend(doubted);
    }

    pub(super) fn shadow(&mut self, ident: &Ident, why: String, term: Term) {
        self.bindings.push(Binding {
            name: name_of(ident),
            ident: ident.clone(),
            depth: self.depth(),
            origin: Origin::doubted(
                ident,
                "is bound by a loop, a closure or a `let` without a value",
            ),
            param: Err(why),
            term,
            known: None,
            uses: None,
            referent: Referent::Unknown,
            is_doubted: false,
            is_result: false,
        });
    }

    /// Notes that the bindings past `depth` that `pats` have made hold results.
    pub(super) fn hold_results(&mut self, depth: usize, pats: &[Pat]) {
        let names = variables(pats.iter().map(ToTokens::to_token_stream).collect());
        for binding in self.bindings[depth..].iter_mut().filter(|each| names.contains(&each.ident))
        {
            binding.is_result = true;
        }
    }

    pub(super) fn hold_result(&mut self, ident: &Ident) {
        let depth = self.find(ident).map(|binding| binding.depth);
        for binding in self
            .bindings
            .iter_mut()
            .filter(|each| Some(each.depth) == depth && each.ident == *ident)
        {
            binding.is_result = true;
        }
    }

    pub(super) fn holds_result(&self, ident: &Ident) -> bool {
        self.find(ident).is_some_and(|binding| binding.is_result)
    }

    /// Notes that `ident`, which has just been bound, holds a new string or collection.
    pub(super) fn hold_temporary(&mut self, ident: &Ident) {
        if let Some(binding) = self.bindings.iter_mut().rfind(|each| each.name == name_of(ident)) {
            binding.referent = Referent::Temporary;
        }
    }

    /// Notes that the parameter `ident` is trusted to be itself still, and returns its place.
    pub(super) fn trust(&mut self, ident: &Ident, is_doubted: bool) -> Option<usize> {
        let binding = Binding { is_doubted, ..self.find(ident)?.clone() };
        self.bindings.push(binding.clone());
        binding.param.ok()
    }

    /// Adds the bindings of `pat`, which matches a value described by `term`.
    pub(super) fn bind(&mut self, pat: &Pat, by: &str, term: &Term) {
        let why = |ident: &Ident| format!("{by} binds `{}` anew", name_of(ident));
        match (pat, term) {
            (Pat::Ident(pat), _) if pat.mutability.is_none() => {
                pat.subpat.iter().for_each(|(_, inner)| self.bind(inner, by, term));
                self.shadow(&pat.ident, why(&pat.ident), term.clone());
            }
            (Pat::Type(typed), _) => self.bind(&typed.pat, by, term),
            (Pat::Reference(reference), _) => self.bind(&reference.pat, by, term),
            (Pat::Paren(inner), _) => self.bind(&inner.pat, by, term),
            (Pat::Guard(guarded), _) => self.bind(&guarded.pat, by, term),
            (Pat::TupleStruct(some), _) if some.path.is_ident("Some") && some.elems.len() == 1 => {
                self.bind(&some.elems[0], by, term);
            }
            (Pat::Tuple(PatTuple { elems, .. }) | Pat::Slice(PatSlice { elems, .. }), _)
                if !elems.iter().any(is_rest) =>
            {
                for (at, pat) in elems.iter().enumerate() {
                    self.bind(pat, by, &term.field(Some(at)));
                }
            }
            _ => {
                let mut names = PatternNames(Vec::new());
                names.visit_pat_mut(&mut pat.clone());
                names.0.iter().for_each(|ident| self.shadow(ident, why(ident), Term::Unknown));
            }
        }
    }

    pub(super) fn bind_item(&mut self, item: &Item) {
        let names = match item {
            Item::Fn(item) => vec![item.sig.ident.clone()],
            Item::Const(item) => vec![item.ident.clone()],
            Item::Static(item) => vec![item.ident.clone()],
            Item::Struct(item) => vec![item.ident.clone()],
            Item::Use(item) => imported(&item.tree),
            Item::ForeignMod(item) => variables(item.to_token_stream()),
            _ => Vec::new(),
        };
        let term = match item {
            Item::Const(item) => term_of(&item.expr, self),
            _ => Term::Unknown,
        };
        let term = if let Term::Unknown = term { Term::Fixed } else { term };
        let depth = self.depth();
        for ident in &names {
            self.shadow(ident, format!("an item in the body is named `{ident}`"), term.clone());
        }
        self.set_origins(depth, |_| Origin::default());
        if has_word(item, &["cfg", "cfg_attr"]) {
            self.doubt_bindings(depth);
        }
        // `cfg` could leave an outer item of that name in force.
        if let (Item::Const(item), Some(binding)) = (item, self.bindings.last_mut()) {
            binding.known = Known::of_type(&item.ty).filter(|_| item.attrs.is_empty());
        }
    }

    pub(super) fn argument(&self, expr: &Expr) -> Argument {
        let changed = || format!("a recursive call passes `{}`", snippet(expr));
        // `&v` and `&*v` pass a reference `v` on.
        let (variable, reborrowed) = match bare(expr) {
            Expr::Reference(borrow) if borrow.mutability.is_none() => match bare(&borrow.expr) {
                Expr::Unary(deref) if matches!(deref.op, UnOp::Deref(_)) => (&*deref.expr, true),
                other => (other, true),
            },
            other => (other, false),
        };
        // `&v` of a `&dyn Trait` may become another object, through an impl for references.
        let is_wrapped =
            matches!(bare(expr), Expr::Reference(borrow) if lone_ident(&borrow.expr).is_some());
        let survives = |ty| {
            as_reference(ty).is_some_and(|ty| {
                !(is_wrapped && matches!(bare_type(&ty.elem), Type::TraitObject(_)))
            })
        };
        let passes =
            match lone_ident(variable).and_then(|ident| self.find(ident)).map(|found| &found.param)
            {
                Some(Ok(param)) if !reborrowed || survives(&self.function.params[*param].ty) => {
                    Ok(*param)
                }
                Some(Err(why))
                    if lone_ident(variable).is_some_and(|ident| self.names_a_param(ident)) =>
                {
                    Err(why.clone())
                }
                _ => Err(changed()),
            };
        let referent = referents::of(expr, &|name| {
            self.find(name).map_or(Referent::Unknown, |found| found.referent)
        });
        let is_doubted = lone_ident(variable)
            .and_then(|name| self.find(name))
            .is_some_and(|found| found.is_doubted);
        let is_variable = |name: &&Ident| {
            self.binds(name)
                && !self.names_a_param(name)
                && name_of(name).starts_with(char::is_lowercase)
        };
        let lender = referents::lender(expr).filter(is_variable).cloned();
        Argument {
            passes,
            term: term_of(expr, self),
            referent,
            lender,
            is_doubted,
            span: expr.span(),
        }
    }

    fn names_a_param(&self, ident: &Ident) -> bool {
        self.function.params.iter().any(|param| param.label() == name_of(ident))
    }
}

impl Names for Scope<'_> {
    fn term(&self, ident: &Ident) -> Term {
        self.find(ident).map_or(Term::Fixed, |binding| binding.term.clone())
    }
}

/// The expansion that wrote `ident`. Only the `Debug` text of its span tells, as in `#4 bytes(1..2)`.
fn hygiene(ident: &Ident) -> Option<String> {
    Some(format!("{:?}", ident.span()).strip_prefix('#')?.split(' ').next()?.into())
}

/// The origin of `name`, which the pattern of parameter `param` binds.
fn part_of_param(param: usize, written: &Param, name: &Ident) -> Origin {
    let binds = |field: &Param| variables(field.pat.to_token_stream()).contains(name);
    if binds_mutably(&written.pat, &name_of(name)) {
        return Origin::doubted(name, "is `mut`");
    }
    Origin::of_param(KeyId { param, field: written.fields().iter().position(binds) }, name)
}

/// `..`, or `name @ ..`
fn is_rest(pat: &Pat) -> bool {
    match pat {
        Pat::Ident(PatIdent { subpat: Some((_, inner)), .. }) => is_rest(inner),
        other => matches!(other, Pat::Rest(_)),
    }
}

/// Every name that a pattern may bind.
struct PatternNames(Vec<Ident>);

impl VisitMut for PatternNames {
    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        match pat {
            Pat::Ident(binding) => self.0.push(binding.ident.clone()),
            Pat::Macro(_) | Pat::Verbatim(_) => self.0.extend(variables(pat.to_token_stream())),
            _ => {}
        }
        visit_mut::visit_pat_mut(self, pat);
    }

    fn visit_expr_mut(&mut self, _: &mut Expr) {}
}
