//! Stage 2: which functions share a solve, and what each parameter is. Yields a [`Solver`] for
//! each annotated function, or refuses.

mod cycles;
pub(crate) mod keys;
mod roles;
mod rules;
mod steps;

use std::rc::Rc;

use syn::Result;

use self::keys::Key;
use crate::input::function::{Function, Param};
use crate::input::{Container, Input};
use crate::tokens::variables;
use crate::walk::callee::{Callees, Home, Spelling};
use crate::walk::{Call, Findings, walk};

/// Everything that one outermost call of an annotated function involves.
pub(crate) struct Solver<'a> {
    pub(crate) input: &'a Input,
    pub(crate) home: Home,
    /// The functions on its call cycle. The first, the *entry*, is the function itself.
    pub(crate) members: Vec<Member<'a>>,
}

pub(crate) struct Member<'a> {
    /// Its place in [`Input::functions`].
    pub(crate) index: usize,
    pub(crate) function: &'a Function,
    pub(crate) found: Rc<Findings>,
    /// One for each parameter.
    pub(crate) roles: Vec<Role>,
    /// In signature order; none for a plain function.
    pub(crate) keys: Vec<Key>,
}

#[derive(Clone)]
pub(crate) enum Role {
    /// Always the outermost call's argument for this parameter of the entry.
    Context(usize),
    Key(Reason),
    /// Differs between calls but is no key: it is in `ignore`, or its function is plain.
    Carried,
}

/// Why a parameter is not context.
#[derive(Clone)]
pub(crate) struct Reason {
    pub(crate) text: String,
    pub(crate) span: proc_macro2::Span,
}

pub(crate) fn analyze(input: &Input) -> Result<Vec<Solver<'_>>> {
    let home = home_of(input);
    let found: Vec<_> =
        (0..input.functions.len()).map(|caller| Rc::new(findings(input, caller, home))).collect();
    let annotated = (0..found.len()).filter(|&entry| input.functions[entry].is_annotated());
    let solver = |entry| {
        let member = |index: usize| {
            let (function, found) = (&input.functions[index], Rc::clone(&found[index]));
            Member { index, function, found, roles: Vec::new(), keys: Vec::new() }
        };
        let members = cycles::cycle_through(entry, &found).into_iter().map(member).collect();
        let mut solver = Solver { input, home, members };
        roles::assign(&mut solver);
        rules::check(&solver)?;
        steps::check(&solver)?;
        for member in &mut solver.members {
            member.keys = keys::of(member)?;
        }
        Ok(solver)
    };
    annotated.map(solver).collect()
}

fn findings(input: &Input, caller: usize, home: Home) -> Findings {
    let callees =
        Callees { container: &input.container, functions: &input.functions, caller, home };
    walk(callees, &mut input.functions[caller].item.block.clone(), None)
}

/// A lone function shows where it stands only by how it names itself.
fn home_of(input: &Input) -> Home {
    match input.container {
        Container::Module(_) => Home::Free,
        Container::Impl(_) => Home::Associated,
        Container::None => {
            let signature =
                variables(quote::ToTokens::to_token_stream(&input.functions[0].item.sig));
            let is_associated = signature.iter().any(|word| word == "self" || word == "Self")
                || findings(input, 0, Home::Associated)
                    .has_spelling(|how| matches!(how, Spelling::OnSelf))
                || findings(input, 0, Home::Free).calls.is_empty();
            if is_associated { Home::Associated } else { Home::Free }
        }
    }
}

impl<'a> Solver<'a> {
    pub(crate) fn entry(&self) -> &Member<'a> {
        &self.members[0]
    }

    /// The place in `members` of a function of the input, if it is on the cycle.
    pub(crate) fn place_of(&self, function: usize) -> Option<usize> {
        self.members.iter().position(|member| member.index == function)
    }

    /// The calls that member `caller` makes along the cycle, each with its callee's place.
    pub(crate) fn calls_from(&self, caller: usize) -> impl Iterator<Item = (usize, &Call)> {
        let calls = self.members[caller].found.calls.iter();
        calls.filter_map(|call| Some((self.place_of(call.callee.function)?, call)))
    }

    /// Whether `member`'s receiver is always the outermost call's, which a closure can capture.
    pub(crate) fn shares_self(&self, member: &Member<'_>) -> bool {
        self.entry().function.has_receiver() && matches!(member.roles[0], Role::Context(0))
    }

    pub(crate) fn callees(&self, member: &Member<'_>) -> Callees<'a> {
        let Input { container, functions } = self.input;
        Callees { container, functions, caller: member.index, home: self.home }
    }
}

impl<'a> Member<'a> {
    pub(crate) fn params(&self) -> impl Iterator<Item = (usize, &'a Param, &Role)> {
        (self.function.params.iter().zip(&self.roles).enumerate())
            .map(|(at, (param, role))| (at, param, role))
    }

    pub(crate) fn carried(&self) -> Option<&'a Param> {
        self.params().find(|(_, _, role)| matches!(role, Role::Carried)).map(|(_, param, _)| param)
    }
}
