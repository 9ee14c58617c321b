//! Which paths and method calls name a function of the group.

use syn::{AngleBracketedGenericArguments, ExprMethodCall, ExprPath, Ident, Path, PathArguments};

use crate::input::Home;
use crate::input::function::Function;
use crate::tokens::name_of;

#[derive(Clone, Copy)]
pub(crate) struct Callees<'a> {
    pub(crate) owner: Option<&'a Ident>,
    pub(crate) functions: &'a [Function],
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
        &self.functions[self.caller]
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.named(name).is_some()
    }

    /// `cfg` can give one name several definitions. Then a call could mean any but the caller's.
    fn named(&self, name: &str) -> Option<usize> {
        if self.caller().name() == name {
            return Some(self.caller);
        }
        let mut found = (0..self.functions.len()).filter(|&at| self.functions[at].name() == name);
        found.next().filter(|_| found.next().is_none())
    }

    /// `arity` is the number of arguments, or `None` if the path is not called on the spot.
    pub(crate) fn of_path(&self, expr: &ExprPath, arity: Option<usize>) -> Option<Callee> {
        let last = expr.path.segments.last().filter(|_| expr.qself.is_none())?;
        let function = self.named(&name_of(&last.ident))?;
        if arity.is_some_and(|arity| arity != self.functions[function].params.len()) {
            return None;
        }
        let names: Vec<_> =
            expr.path.segments.iter().map(|segment| name_of(&segment.ident)).collect();
        let prefix: Vec<_> = names[..names.len() - 1].iter().map(String::as_str).collect();
        let is_type = |name: &str| name.starts_with(char::is_uppercase);
        // Another member is meant only if the path leads to the group itself.
        let leads_here =
            |parent: &str| function == self.caller || self.owner.is_some_and(|name| name == parent);
        let unconfirmed = || Spelling::Unconfirmed(expr.path.clone());
        let spelling = match (self.home, &prefix[..]) {
            _ if expr.path.leading_colon.is_some() => return None,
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
        let method = &self.functions[function];
        (method.has_receiver() && method.params.len() == call.args.len() + 1).then(|| Callee {
            function,
            spelling: Spelling::Method,
            turbofish: call.turbofish.clone(),
        })
    }
}
