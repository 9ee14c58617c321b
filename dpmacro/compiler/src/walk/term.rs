//! What an argument is in terms of the caller's keys, as far as its syntax shows.
//!
//! Terms guide only the choice of a schedule, so they may guess: a wrong one costs time.

use std::cell::RefCell;
use std::rc::Rc;

use syn::{BinOp, Expr, Ident, Lit, Member, RangeLimits, Stmt, UnOp};

use crate::tokens::{bare, lone_ident};

/// A parameter, or a field of one that is written as a tuple pattern.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct KeyId {
    pub(crate) param: usize,
    pub(crate) field: Option<usize>,
}

#[derive(Clone)]
pub(crate) enum Term {
    Unknown,
    /// A constant, or a local around `capture!`.
    Fixed,
    /// A named field of this parameter, or its length.
    Within(usize),
    Int(i64),
    Bool(bool),
    Key(KeyId),
    /// A tuple or an array.
    Tuple(Rc<[Term]>),
    Pair(Op, Rc<(Term, Term)>),
    /// One of some terms, or a field of it. Wherever a choice turns up in a call, it is the same one.
    Chosen(Choice, Option<usize>),
}

/// The items of an array, or the arguments that a helper closure is called with.
pub(crate) type Choice = Rc<RefCell<Vec<Term>>>;

/// How deep a term is followed.
pub(crate) const DEPTH: u32 = 10;

/// A call that stands for more cases than this is not read.
const MOST_CASES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Op {
    Add,
    Sub,
    /// `|`, `*` or `<<`, taken to make a key larger.
    Grow,
    /// `&`, `^`, `/`, `%` or `>>`, taken to make it smaller.
    Shrink,
    Min,
    /// Only as the start of a marker's range.
    Max,
    /// One of the two.
    Either,
    /// Anything from the first to the second.
    Between,
    /// The same, for the variable of a `monotone!`'s chain.
    Candidate,
}

/// The terms of the variables in scope.
pub(super) trait Names {
    fn term(&self, ident: &Ident) -> Term;
}

impl KeyId {
    /// Whether the two have anything in common.
    pub(crate) fn holds(self, part: KeyId) -> bool {
        self.param == part.param && self.field.zip(part.field).is_none_or(|(a, b)| a == b)
    }
}

impl Term {
    fn pair(op: Op, a: Term, b: Term) -> Term {
        Term::Pair(op, Rc::new((a, b)))
    }

    pub(crate) fn field(&self, field: Option<usize>) -> Term {
        match (self, field) {
            (_, None) => self.clone(),
            (Term::Tuple(fields), Some(field)) => {
                fields.get(field).cloned().unwrap_or(Term::Unknown)
            }
            (Term::Chosen(choice, None), field) => Term::Chosen(choice.clone(), field),
            (Term::Pair(Op::Either, pair), field) => {
                Term::pair(Op::Either, pair.0.field(field), pair.1.field(field))
            }
            _ => Term::Unknown,
        }
    }

    /// A named field of it, or its length.
    pub(crate) fn inside(&self) -> Term {
        match self {
            Term::Key(key) => Term::Within(key.param),
            Term::Fixed | Term::Within(_) => self.clone(),
            _ => Term::Unknown,
        }
    }

    /// Whether a loop runs it over a range.
    pub(crate) fn is_scanned(&self) -> bool {
        self.find(DEPTH, &|part| {
            matches!(part, Term::Pair(Op::Between | Op::Candidate, _)).then_some(())
        })
        .is_some()
    }

    /// Whether it rises with `key` or falls, if it shows that.
    pub(crate) fn rises_with(&self, key: KeyId, depth: u32) -> Option<bool> {
        let depth = depth.checked_sub(1)?;
        match self {
            Term::Key(own) => own.holds(key).then_some(true),
            Term::Pair(op, pair) => (pair.0.rises_with(key, depth))
                .or_else(|| Some(pair.1.rises_with(key, depth)? != (*op == Op::Sub))),
            _ => None,
        }
    }

    /// With each leaf replaced as `replace` says.
    pub(crate) fn replaced(&self, depth: u32, replace: &impl Fn(&Term) -> Option<Term>) -> Term {
        let Some(depth) = depth.checked_sub(1) else { return Term::Unknown };
        let inner = |term: &Term| term.replaced(depth, replace);
        match self {
            Term::Tuple(fields) => Term::Tuple(fields.iter().map(inner).collect()),
            Term::Pair(op, pair) => Term::pair(*op, inner(&pair.0), inner(&pair.1)),
            leaf => replace(leaf).unwrap_or_else(|| leaf.clone()),
        }
    }

    /// The first result that `find` gives for it or a part of it.
    pub(crate) fn find<T>(&self, depth: u32, find: &impl Fn(&Term) -> Option<T>) -> Option<T> {
        let depth = depth.checked_sub(1)?;
        find(self).or_else(|| match self {
            Term::Tuple(fields) => fields.iter().find_map(|field| field.find(depth, find)),
            Term::Pair(_, pair) => pair.0.find(depth, find).or_else(|| pair.1.find(depth, find)),
            _ => None,
        })
    }
}

/// `terms`, once for each way to make the choices in them.
pub(crate) fn cases(terms: &[Term]) -> Vec<Vec<Term>> {
    let choice_in = |term: &Term| match term {
        Term::Chosen(choice, _) => Some(choice.clone()),
        _ => None,
    };
    let (mut open, mut settled) = (vec![terms.to_vec()], Vec::new());
    while let Some(case) = open.pop() {
        let Some(choice) = case.iter().find_map(|term| term.find(DEPTH, &choice_in)) else {
            settled.push(case);
            continue;
        };
        let options = choice.borrow();
        let is_too_many = open.len() + settled.len() + options.len() > MOST_CASES;
        for option in if is_too_many { &[Term::Unknown] } else { &options[..] } {
            let chosen = |leaf: &Term| match leaf {
                Term::Chosen(other, field) if Rc::ptr_eq(other, &choice) => {
                    Some(option.field(*field))
                }
                _ => None,
            };
            open.push(case.iter().map(|term| term.replaced(DEPTH, &chosen)).collect());
        }
    }
    settled
}

pub(super) fn term_of(expr: &Expr, scope: &dyn Names) -> Term {
    let of = |expr| term_of(expr, scope);
    let last_of = |block: &syn::Block| match &block.stmts[..] {
        [Stmt::Expr(only, None)] => term_of(only, scope),
        _ => Term::Unknown,
    };
    match bare(expr) {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(int) => int.base10_parse().map_or(Term::Unknown, Term::Int),
            Lit::Bool(flag) => Term::Bool(flag.value),
            _ => Term::Unknown,
        },
        Expr::Cast(cast) => of(&cast.expr),
        Expr::Try(checked) => of(&checked.expr),
        Expr::Unary(unary) => match unary.op {
            UnOp::Deref(_) => of(&unary.expr),
            UnOp::Neg(_) => Term::pair(Op::Sub, Term::Int(0), of(&unary.expr)),
            _ => Term::Unknown,
        },
        Expr::Tuple(tuple) => Term::Tuple(tuple.elems.iter().map(of).collect()),
        Expr::Array(array) => Term::Tuple(array.elems.iter().map(of).collect()),
        Expr::Reference(borrow) => of(&borrow.expr),
        Expr::Field(field) => match &field.member {
            Member::Unnamed(index) => of(&field.base).field(Some(index.index as usize)),
            Member::Named(_) => of(&field.base).inside(),
        },
        Expr::Index(lookup) => match (of(&lookup.expr), of(&lookup.index)) {
            (Term::Key(_), _) => Term::Unknown,
            (list, Term::Int(at)) => {
                usize::try_from(at).map_or(Term::Unknown, |at| list.field(Some(at)))
            }
            (Term::Tuple(items), _) => Term::Chosen(Rc::new(items.to_vec().into()), None),
            _ => Term::Unknown,
        },
        Expr::Block(block) => last_of(&block.block),
        Expr::If(branch) => branch.else_branch.as_ref().map_or(Term::Unknown, |(_, other)| {
            Term::pair(Op::Either, last_of(&branch.then_branch), of(other))
        }),
        Expr::Call(call) => match (bare(&call.func), call.args.first()) {
            (Expr::Path(path), Some(arg))
                if path.path.segments.last().is_some_and(|last| last.ident == "from") =>
            {
                of(arg)
            }
            _ => Term::Unknown,
        },
        Expr::Binary(binary) => {
            let op = match binary.op {
                BinOp::Add(_) => Op::Add,
                BinOp::Sub(_) => Op::Sub,
                BinOp::BitOr(_) | BinOp::Mul(_) | BinOp::Shl(_) => Op::Grow,
                BinOp::BitAnd(_)
                | BinOp::BitXor(_)
                | BinOp::Div(_)
                | BinOp::Rem(_)
                | BinOp::Shr(_) => Op::Shrink,
                // A comparison, which counts as 0 or 1 once it is cast.
                _ => return Term::pair(Op::Between, Term::Int(0), Term::Int(1)),
            };
            Term::pair(op, of(&binary.left), of(&binary.right))
        }
        Expr::MethodCall(call) => {
            let (receiver, arg) = (of(&call.receiver), call.args.first().map_or(Term::Unknown, of));
            match call.method.to_string().as_str() {
                "checked_add"
                | "wrapping_add"
                | "saturating_add"
                | "checked_add_signed"
                | "wrapping_add_signed" => Term::pair(Op::Add, receiver, arg),
                "checked_sub" | "wrapping_sub" => Term::pair(Op::Sub, receiver, arg),
                "saturating_sub" => {
                    Term::pair(Op::Either, Term::pair(Op::Sub, receiver.clone(), arg), receiver)
                }
                "min" => Term::pair(Op::Min, receiver, arg),
                // A clamp at the range's other end.
                "max" if matches!(arg, Term::Int(_)) => {
                    Term::pair(Op::Min, receiver, Term::Unknown)
                }
                "into" | "unwrap" => receiver,
                "len" => receiver.inside(),
                _ => Term::Unknown,
            }
        }
        Expr::Path(_) => lone_ident(expr).map_or(Term::Fixed, |ident| scope.term(ident)),
        _ => Term::Unknown,
    }
}

/// [`element_of`] a marker's range, which may start at the later of two. Other loops that do are often
/// short, as within bounds kept by hand, and lose by a schedule for long ones.
pub(super) fn marked_element_of(range: &Expr, op: Op, scope: &dyn Names) -> Term {
    let Term::Pair(_, ends) = element_of(range, scope) else { return Term::Unknown };
    if let Expr::Range(range) = range
        && let Some(Expr::MethodCall(start)) = range.start.as_deref().map(bare)
        && let (true, Some(other)) = (start.method == "max", start.args.first())
    {
        let later = Term::pair(Op::Max, term_of(&start.receiver, scope), term_of(other, scope));
        return Term::pair(op, later, ends.1.clone());
    }
    Term::Pair(op, ends)
}

/// The items of an iterator, or the content of an `Option`.
pub(super) fn element_of(expr: &Expr, scope: &dyn Names) -> Term {
    const KEEP_ITEMS: [&str; 9] =
        ["iter", "into_iter", "copied", "rev", "filter", "step_by", "skip", "take", "take_while"];
    match bare(expr) {
        Expr::Range(range) => {
            let [start, end] = [&range.start, &range.end]
                .map(|end| end.as_ref().map_or(Term::Unknown, |end| term_of(end, scope)));
            let is_open = matches!(range.limits, RangeLimits::HalfOpen(_));
            Term::pair(Op::Between, start, Term::pair(Op::Sub, end, Term::Int(is_open.into())))
        }
        Expr::Reference(borrow) => element_of(&borrow.expr, scope),
        Expr::MethodCall(call) if KEEP_ITEMS.iter().any(|name| call.method == name) => {
            element_of(&call.receiver, scope)
        }
        Expr::MethodCall(call) if call.method.to_string().starts_with("checked_") => {
            term_of(expr, scope)
        }
        other => match term_of(other, scope) {
            Term::Tuple(items) => Term::Chosen(Rc::new(items.to_vec().into()), None),
            _ => Term::Unknown,
        },
    }
}
