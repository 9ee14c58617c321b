//! What a value is made from. States share a marker's work on the strength of this, so it is never a
//! guess: whatever cannot be followed is a *doubt*.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Ident, Pat, Stmt};

use super::term::KeyId;
use crate::tokens::{EDITS, bare, head, lone_ident, name_of, variables};

#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// Each with the name that brought it in.
    pub(crate) params: Vec<(KeyId, Ident)>,
    pub(crate) doubt: Option<Doubt>,
    /// The recursive calls that it makes if it is a closure, or through those that it names.
    pub(crate) calls: Vec<usize>,
}

#[derive(Clone)]
pub(crate) struct Doubt {
    /// The name that brought it in, and the one that it is about.
    pub(crate) named: Ident,
    pub(crate) root: String,
    /// Follows the root, as in "is `mut`".
    pub(crate) why: String,
}

impl Origin {
    pub(super) fn of_param(id: KeyId, name: &Ident) -> Self {
        Origin { params: vec![(id, name.clone())], ..Origin::default() }
    }

    pub(super) fn doubted(name: &Ident, why: &str) -> Self {
        let doubt = Doubt { named: name.clone(), root: name_of(name), why: why.into() };
        Origin { doubt: Some(doubt), ..Origin::default() }
    }

    /// Takes in `part`, which `name` stands for.
    pub(super) fn absorb(&mut self, name: &Ident, part: &Origin) {
        for &(id, _) in &part.params {
            if self.params.iter().all(|(known, _)| *known != id) {
                self.params.push((id, name.clone()));
            }
        }
        let doubt = || Some(Doubt { named: name.clone(), ..part.doubt.clone()? });
        self.doubt = self.doubt.take().or_else(doubt);
        self.calls.extend(&part.calls);
        self.calls.sort_unstable();
        self.calls.dedup();
    }
}

/// The names that `tokens` could read, those that a format string captures among them.
pub(super) fn names_in(tokens: TokenStream) -> Vec<Ident> {
    let mut names = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Ident(name) => names.push(name),
            TokenTree::Group(group) => names.extend(names_in(group.stream())),
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                let holes = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
                let words =
                    holes.flat_map(|hole| hole.split(|c: char| !c.is_alphanumeric() && c != '_'));
                let words = words.filter_map(|word| syn::parse_str::<Ident>(word).ok());
                names.extend(words.map(|word| Ident::new(&word.to_string(), literal.span())));
            }
            TokenTree::Punct(_) => {}
        }
    }
    names
}

/// Whether `pat` binds `name` as `mut` or `ref mut`.
pub(super) fn binds_mutably(pat: &Pat, name: &str) -> bool {
    let words = variables(pat.to_token_stream());
    words.windows(2).any(|pair| pair[0] == "mut" && name_of(&pair[1]) == name)
}

/// Whether a name that is not `mut` may be changed all the same, if `pat` binds it to `value`.
/// `is_edited` is whether it is among the body's [`edited_names`].
pub(super) fn may_change(pat: &Pat, value: &Expr, is_edited: bool) -> bool {
    const SIGNS: [&str; 12] = [
        "& mut ",
        "&mut ",
        "_mut (",
        "_mut(",
        "leak",
        "Mutex",
        "RwLock",
        "Atomic",
        "Once",
        "Cell <",
        "Cell :: <",
        "Cell :: new",
    ];
    let is_inert = matches!(bare(value), Expr::Lit(_) | Expr::Binary(_) | Expr::Closure(_));
    let text = format!("{} {}", pat.to_token_stream(), value.to_token_stream());
    !is_inert && (is_edited || SIGNS.iter().any(|sign| text.contains(sign)))
}

/// What `body` assigns through, or hands to a call that is there for its effect.
pub(super) fn edited_names(body: &Block) -> Vec<String> {
    let mut search = Edited(Vec::new());
    search.visit_block_mut(&mut body.clone());
    search.0
}

struct Edited(Vec<String>);

impl Edited {
    fn note(&mut self, place: &Expr) {
        match head(place) {
            Expr::Unary(deref) => self.note(&deref.expr),
            start => self.0.extend(lone_ident(start).map(name_of)),
        }
    }

    fn note_effect(&mut self, expr: &Expr) {
        match bare(expr) {
            Expr::Call(call) => call.args.iter().for_each(|arg| self.note(arg)),
            Expr::MethodCall(_) => self.note(expr),
            _ => {}
        }
    }
}

impl VisitMut for Edited {
    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        match &*stmt {
            Stmt::Expr(effect, Some(_)) => self.note_effect(effect),
            Stmt::Local(local) if matches!(local.pat, Pat::Wild(_)) => {
                local.init.iter().for_each(|init| self.note_effect(&init.expr));
            }
            _ => {}
        }
        visit_mut::visit_stmt_mut(self, stmt);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let assigns = |op: &syn::BinOp| {
            let sign = op.to_token_stream().to_string();
            sign.ends_with('=') && !["==", "!=", "<=", ">="].contains(&&*sign)
        };
        match &*expr {
            Expr::Assign(assignment) => self.note(&assignment.left),
            Expr::Binary(binary) if assigns(&binary.op) => self.note(&binary.left),
            Expr::Reference(borrow) if borrow.mutability.is_some() => self.note(&borrow.expr),
            Expr::MethodCall(call) if EDITS.iter().any(|name| call.method == name) => {
                self.note(expr);
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}
