//! Whether a name that is not `mut` may be changed all the same: through a cell, or a mutable borrow.

use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Pat, Stmt};

use crate::tokens::{EDITS, bare, head, lone_ident, name_of, variables};

/// For a name that `pat` binds to `value`. `is_edited` is whether it is among the [`edited_names`].
pub(super) fn may_change(pat: &Pat, value: &Expr, is_edited: bool) -> bool {
    const HOLDERS: [&str; 4] = ["Atomic", "Mutex", "Once", "RwLock"];
    // These make nothing new. What they are made from is asked in its turn.
    if let Expr::Lit(_)
    | Expr::Binary(_)
    | Expr::Cast(_)
    | Expr::Closure(_)
    | Expr::Index(_)
    | Expr::Path(_) = bare(value)
    {
        return false;
    }
    let text = quote!(#pat #value).to_string().replace(char::is_whitespace, " ");
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let is_telling = |word: &&str| {
        *word == "leak"
            || word.ends_with("_mut")
            || HOLDERS.iter().any(|start| word.starts_with(start))
    };
    // A user's own `enum Cell` has variants in capitals.
    let tight = text.replace(' ', "");
    let mut after_cell = tight.split("Cell").skip(1);
    let has_cell = after_cell.any(|rest| {
        rest.starts_with('<')
            || rest.strip_prefix("::").is_some_and(|item| !item.starts_with(char::is_uppercase))
    });
    is_edited
        || has_cell
        || words.iter().any(is_telling)
        || text.contains("& mut ")
        || text.contains("&mut ")
}

/// What `body` assigns through, or hands to a call that is there for its effect; and what those are taken from.
pub(super) fn edited_names(body: &Block) -> Vec<String> {
    let mut search = Edited::default();
    search.visit_block_mut(&mut body.clone());
    for (alias, source) in search.aliases.into_iter().rev() {
        if search.names.contains(&alias) {
            search.names.push(source);
        }
    }
    search.names
}

#[derive(Default)]
struct Edited {
    names: Vec<String>,
    /// Each name of a `let`, with the one that its value starts from.
    aliases: Vec<(String, String)>,
}

fn root(place: &Expr) -> Option<String> {
    match head(place) {
        Expr::Unary(deref) => root(&deref.expr),
        start => lone_ident(start).map(name_of),
    }
}

impl Edited {
    /// A name that is itself assigned or lent must be `mut`.
    fn note_inside(&mut self, place: &Expr) {
        self.names.extend(root(place).filter(|_| lone_ident(place).is_none()));
    }

    fn note_effect(&mut self, expr: &Expr) {
        match bare(expr) {
            Expr::Call(call) => self.names.extend(call.args.iter().filter_map(root)),
            Expr::MethodCall(_) => self.names.extend(root(expr)),
            _ => {}
        }
    }
}

impl VisitMut for Edited {
    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        match &*stmt {
            Stmt::Expr(effect, Some(_)) => self.note_effect(effect),
            Stmt::Local(syn::Local { pat: Pat::Wild(_), init: Some(init), .. }) => {
                self.note_effect(&init.expr);
            }
            Stmt::Local(syn::Local { pat, init: Some(init), .. }) => {
                let names = variables(pat.to_token_stream()).into_iter();
                self.aliases
                    .extend(names.filter_map(|name| Some((name_of(&name), root(&init.expr)?))));
            }
            _ => {}
        }
        visit_mut::visit_stmt_mut(self, stmt);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Some((place, _)) = assigned(expr) {
            self.note_inside(place);
        }
        match &*expr {
            Expr::Reference(borrow) if borrow.mutability.is_some() => {
                self.note_inside(&borrow.expr);
            }
            Expr::MethodCall(call) if EDITS.iter().any(|name| call.method == name) => {
                self.names.extend(root(expr));
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}

/// The place and the value of `a = b`, `a += b` and their like.
pub(super) fn assigned(expr: &Expr) -> Option<(&Expr, &Expr)> {
    match bare(expr) {
        Expr::Assign(assignment) => Some((&assignment.left, &assignment.right)),
        Expr::Binary(binary) => {
            let sign = binary.op.to_token_stream().to_string();
            let assigns = sign.ends_with('=') && !["==", "!=", "<=", ">="].contains(&&*sign);
            assigns.then_some((&binary.left, &binary.right))
        }
        _ => None,
    }
}
