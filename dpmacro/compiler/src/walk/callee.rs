//! Which paths and method calls name a function of the group.

use syn::{AngleBracketedGenericArguments, ExprMethodCall, ExprPath, Path, PathArguments};

use crate::input::function::Function;
use crate::input::{Home, Input};
use crate::tokens::name_of;

#[derive(Clone, Copy)]
pub(crate) struct Callees<'a> {
    pub(crate) input: &'a Input,
    /// The function whose body is being walked.
    pub(crate) caller: usize,
    pub(crate) home: Home,
}

pub(crate) struct Callee {
    pub(crate) function: usize,
    pub(crate) spelling: Spelling,
    pub(crate) turbofish: Option<AngleBracketedGenericArguments>,
}

pub(crate) enum Spelling {
    /// `f`
    Bare,
    /// `x.f(..)`
    Method,
    /// `Self::f`
    OnSelf,
    /// `crate::f` or `Type::f`, which rustc must confirm.
    Unconfirmed(Path),
}

impl<'a> Callees<'a> {
    pub(crate) fn caller(&self) -> &'a Function {
        &self.input.functions[self.caller]
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.named(name).is_some()
    }

    /// The member of that name that is nested in the caller, or beside it.
    pub(crate) fn nested(&self, name: &str) -> Option<usize> {
        let parent = self.caller().parent.or(Some(self.caller));
        self.input.functions.iter().position(|each| each.parent == parent && each.name() == name)
    }

    /// `cfg` can give one name several definitions. Then a call could mean any but the caller's.
    fn named(&self, name: &str) -> Option<usize> {
        if let Some(own) =
            self.nested(name).or((self.caller().name() == name).then_some(self.caller))
        {
            return Some(own);
        }
        let is_it = |each: &Function| each.name() == name && each.parent.is_none();
        let mut found =
            (0..self.input.functions.len()).filter(|&at| is_it(&self.input.functions[at]));
        found.next().filter(|_| found.next().is_none())
    }

    /// `arity` is the number of arguments, or `None` if the path is not called on the spot.
    pub(crate) fn of_path(&self, expr: &ExprPath, arity: Option<usize>) -> Option<Callee> {
        let last = expr.path.segments.last().filter(|_| expr.qself.is_none())?;
        let function = self.named(&name_of(&last.ident))?;
        if arity.is_some_and(|arity| arity != self.input.functions[function].params.len()) {
            return None;
        }
        let names: Vec<_> =
            expr.path.segments.iter().map(|segment| name_of(&segment.ident)).collect();
        let prefix: Vec<_> = names[..names.len() - 1].iter().map(String::as_str).collect();
        let is_type = |name: &str| name.starts_with(char::is_uppercase);
        // Another member is meant only if the path leads to the group itself.
        let leads_here = |parent: &str| {
            function == self.caller || self.input.owner.as_ref().is_some_and(|name| name == parent)
        };
        let unconfirmed = || Spelling::Unconfirmed(expr.path.clone());
        let spelling = match (self.home, &prefix[..]) {
            _ if expr.path.leading_colon.is_some() => return None,
            _ if self.input.functions[function].parent.is_some() => {
                prefix.is_empty().then_some(Spelling::Bare)?
            }
            (_, ["std" | "core" | "alloc", ..]) => return None,
            (Home::Free | Home::Block, []) => Spelling::Bare,
            (Home::Free, ["self"]) => unconfirmed(),
            (Home::Free, ["crate" | "self", ..] | ["super", _, ..]) => {
                let parent = prefix[prefix.len() - 1];
                (!is_type(parent) && leads_here(parent)).then(unconfirmed)?
            }
            (Home::Associated, ["Self"]) => Spelling::OnSelf,
            (Home::Associated, [.., parent]) if is_type(parent) && leads_here(parent) => {
                unconfirmed()
            }
            _ => return None,
        };
        let turbofish = match &last.arguments {
            PathArguments::AngleBracketed(turbofish) => Some(turbofish.clone()),
            _ => None,
        };
        Some(Callee { function, spelling, turbofish })
    }

    pub(crate) fn of_method(&self, call: &ExprMethodCall) -> Option<Callee> {
        let function = self.named(&name_of(&call.method))?;
        let method = &self.input.functions[function];
        (method.has_receiver() && method.params.len() == call.args.len() + 1).then(|| Callee {
            function,
            spelling: Spelling::Method,
            turbofish: call.turbofish.clone(),
        })
    }
}
