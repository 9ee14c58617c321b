//! Which expressions take a few instructions, and have their types without the rest of the body.

use quote::ToTokens;
use syn::{Expr, Ident, Lit, Type};

use crate::input::function::Function;
use crate::input::types::{as_reference, is_plain_data, is_primitive, is_slice};
use crate::tokens::{bare, is_camel_case, lone_ident, name_of, variables};
use crate::walk::changes::assigned;

/// What the written types show of a value. Anyone's `==` or `get` may be a loop.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A primitive, or arithmetic on those.
    Number,
    /// A constant, or a type of the user's own that is passed by value.
    Small,
    /// Made only of std's types.
    Plain,
    /// A slice of anything, or an `Option` of its items.
    Holder,
    Unknown,
}

const OF_NUMBERS: &str =
    "abs abs_diff count_ones is_multiple_of max min pow saturating_add saturating_sub";
const OF_HOLDERS: &str =
    "as_bytes copied first get is_none is_some last split_first split_last unwrap_or";

/// The variables in scope, the innermost last.
#[derive(Clone)]
pub(super) struct Kinds(Vec<(String, Kind)>);

impl Kinds {
    pub(super) fn of_params(function: &Function) -> Self {
        let mut kinds = Kinds(Vec::new());
        for param in &function.params {
            let fields = param.fields();
            for part in if fields.is_empty() { std::slice::from_ref(param) } else { &fields } {
                let is_own = as_reference(&part.ty).is_none() && !is_plain_data(&part.ty);
                let kind = if is_own { Kind::Small } else { Kind::of_type(&part.ty) };
                kinds.bind(&part.pat, kind);
            }
        }
        kinds
    }

    pub(super) fn bind(&mut self, pat: &syn::Pat, kind: Kind) {
        self.0.extend(variables(pat.to_token_stream()).iter().map(|name| (name_of(name), kind)));
    }

    fn find(&self, name: &Ident) -> Option<Kind> {
        self.0.iter().rfind(|(own, _)| *own == name_of(name)).map(|&(_, kind)| kind)
    }

    /// `None` if `value` may be slow, or change anything.
    pub(super) fn of(&self, value: &Expr) -> Option<Kind> {
        let all = |parts: &mut dyn Iterator<Item = &Expr>| {
            parts.map(|part| self.of(part)).collect::<Option<Vec<_>>>()
        };
        Some(match bare(value) {
            Expr::Lit(_) => Kind::Number,
            Expr::Path(path) => {
                let is_constant =
                    name_of(&path.path.segments.last()?.ident).starts_with(char::is_uppercase);
                let outer = if is_constant { Kind::Small } else { Kind::Unknown };
                lone_ident(value).and_then(|name| self.find(name)).unwrap_or(outer)
            }
            Expr::Cast(cast) => self.of(&cast.expr).and(Some(Kind::Number))?,
            Expr::Unary(syn::ExprUnary { expr, .. })
            | Expr::Reference(syn::ExprReference { expr, mutability: None, .. }) => {
                self.of(expr)?
            }
            Expr::Field(field) => self.of(&field.base)?.of_part(),
            Expr::Index(lookup) => self.of(&lookup.index).and(self.of(&lookup.expr))?.of_part(),
            Expr::Binary(both) => {
                let kinds = [self.of(&both.left)?, self.of(&both.right)?];
                (kinds.iter().any(|kind| kind.is_small()) && assigned(value).is_none())
                    .then_some(())?;
                if kinds[0] == Kind::Number { Kind::Number } else { Kind::Small }
            }
            Expr::Tuple(syn::ExprTuple { elems, .. })
            | Expr::Array(syn::ExprArray { elems, .. }) => {
                if all(&mut elems.iter())?.iter().all(|kind| kind.is_small()) {
                    Kind::Small
                } else {
                    Kind::Unknown
                }
            }
            Expr::Struct(made) if made.rest.is_none() => {
                all(&mut made.fields.iter().map(|field| &field.expr)).and(Some(Kind::Unknown))?
            }
            Expr::Call(call) if is_constructor(&call.func) => {
                all(&mut call.args.iter()).and(Some(Kind::Small))?
            }
            Expr::MethodCall(call) => {
                let (receiver, _) = (self.of(&call.receiver)?, all(&mut call.args.iter())?);
                let is_among = |names: &str| names.split(' ').any(|name| call.method == name);
                match receiver {
                    _ if is_among("len is_empty") => Kind::Number,
                    Kind::Number if is_among(OF_NUMBERS) => Kind::Number,
                    Kind::Plain | Kind::Holder if is_among(OF_HOLDERS) => receiver,
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    /// Whether no later use of a quick `value` can settle its type, as one does a literal's or a generic function's.
    pub(super) fn shows_type_of(&self, value: &Expr) -> bool {
        match bare(value) {
            Expr::Lit(literal) => {
                !matches!(literal.lit, Lit::Int(_) | Lit::Float(_))
                    || !literal.lit.suffix().is_empty()
            }
            Expr::Path(_) => lone_ident(value).is_some_and(|name| {
                self.find(name).is_some() || !name_of(name).contains(char::is_lowercase)
            }),
            Expr::Cast(cast) => is_primitive(&cast.ty),
            // These need the type of what they start from.
            Expr::Field(syn::ExprField { base: whole, .. })
            | Expr::Index(syn::ExprIndex { expr: whole, .. })
            | Expr::MethodCall(syn::ExprMethodCall { receiver: whole, .. }) => {
                lone_ident(whole).is_some() || self.shows_type_of(whole)
            }
            Expr::Unary(syn::ExprUnary { expr, .. })
            | Expr::Reference(syn::ExprReference { expr, .. })
            | Expr::Binary(syn::ExprBinary { left: expr, .. }) => self.shows_type_of(expr),
            Expr::Tuple(tuple) => tuple.elems.iter().all(|field| self.shows_type_of(field)),
            _ => false,
        }
    }
}

impl Kind {
    fn of_type(ty: &Type) -> Self {
        match ty {
            _ if is_primitive(ty) => Kind::Number,
            _ if is_plain_data(ty) => Kind::Plain,
            _ if is_slice(ty) => Kind::Holder,
            _ => Kind::Unknown,
        }
    }

    fn is_small(self) -> bool {
        matches!(self, Kind::Number | Kind::Small)
    }

    /// That of a field, an item, or what a pattern binds.
    pub(super) fn of_part(self) -> Self {
        match self {
            Kind::Holder => Kind::Unknown,
            Kind::Number => Kind::Small,
            other => other,
        }
    }
}

/// `Some`, `u64::from` or `Vec::new`
fn is_constructor(function: &Expr) -> bool {
    let Expr::Path(function) = bare(function) else { return false };
    match &function.path.segments.iter().map(|part| &part.ident).collect::<Vec<_>>()[..] {
        [ty, name] if *name == "from" => is_primitive(&syn::parse_quote!(#ty)),
        [ty, name] if *name == "new" => *ty == "Vec" || *ty == "String",
        [.., name] => is_camel_case(name),
        [] => false,
    }
}
