//! Likely mistakes that the macro cannot be sure of, and so must not refuse.

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Pat};

use super::recurrence::{Member, Recurrence};
use crate::input::Home;
use crate::input::types::shared_mutability;
use crate::tokens::{EDITS, bare, head, lone_ident, name_of, variables};
use crate::walk::findings::{Marker, MarkerKind};

impl Recurrence<'_> {
    /// The method by which the entry edits what a recursive call returned, which the table shares.
    pub(crate) fn edit_of_a_result(&self) -> Option<Ident> {
        let function = self.entry().function;
        shared_mutability(&function.result)?;
        let mut search = Edits { results: vec![function.name()], found: None };
        search.visit_block_mut(&mut function.body.clone());
        search.found
    }

    /// A `monotone!` of the entry that runs only after another.
    pub(crate) fn later_monotone(&self) -> Option<&Marker> {
        let all =
            self.entry().found.markers.iter().filter(|each| each.kind == MarkerKind::Monotone);
        let follows = |&(at, later): &(usize, &Marker)| {
            all.clone().take(at).any(|earlier| later.branches.starts_with(&earlier.branches))
        };
        all.clone().enumerate().find(follows).map(|(_, later)| later)
    }

    /// A name that the entry indexes or measures, does not declare, and spells as a local's.
    pub(crate) fn seeming_local(&self) -> Option<Ident> {
        let Member { function, found, hazards, .. } = self.entry();
        let params =
            variables(function.params.iter().map(|param| param.pat.to_token_stream()).collect());
        let ends = function.options.ranges.iter().flat_map(|range| [&range.start, &range.end]);
        let in_ranges = ends
            .filter(|end| lone_ident(end).is_none())
            .filter_map(|end| lone_ident(head(end)))
            .filter(|name| !params.contains(name));
        let mut names = in_ranges.chain(&found.free_lists);
        let is_spelt_so =
            |name: &&Ident| !name_of(name).contains(char::is_uppercase) && *name != "self";
        // It may be a `static mut`, which the warning could not name.
        let is_safe = !hazards.has_unsafe;
        names
            .find(is_spelt_so)
            .filter(|_| is_safe && self.input.home.is_none() && self.home == Home::Free)
            .cloned()
    }
}

struct Edits {
    /// The function's name, and the variables that hold a result of it.
    results: Vec<String>,
    found: Option<Ident>,
}

impl Edits {
    fn is_result(&self, expr: &Expr) -> bool {
        let start = match (bare(expr), head(expr)) {
            (Expr::MethodCall(call), _) if name_of(&call.method) == self.results[0] => return true,
            (_, Expr::Call(call)) => &call.func,
            (_, other) => other,
        };
        let Expr::Path(name) = start else { return false };
        name.path.segments.last().is_some_and(|last| self.results.contains(&name_of(&last.ident)))
    }

    fn bind(&mut self, pat: &Pat, value: &Expr) {
        if self.is_result(value) {
            let names = variables(pat.to_token_stream()).into_iter().map(|name| name_of(&name));
            self.results.extend(names.filter(|name| name.starts_with(char::is_lowercase)));
        }
    }
}

impl VisitMut for Edits {
    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        visit_mut::visit_local_mut(self, local);
        local.init.iter().for_each(|init| self.bind(&local.pat, &init.expr));
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match &*expr {
            Expr::ForLoop(each) => self.bind(&each.pat, &each.expr),
            Expr::Let(test) => self.bind(&test.pat, &test.expr),
            Expr::MethodCall(call)
                if EDITS.iter().any(|name| call.method == name)
                    && self.is_result(&call.receiver) =>
            {
                self.found.get_or_insert_with(|| call.method.clone());
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}
