//! The plain functions of `capture!` that lead to no recursion. A sweep compiles them in line, so
//! what they read counts as their caller's.

use crate::input::Input;
use crate::tokens::has_word;
use crate::walk::findings::{Data, Findings, Lookup, Place, Root};
use crate::walk::term::{DEPTH, Term};

/// `order` has each function after those that it calls, unless they call it back.
pub(super) fn absorb(input: &Input, found: &mut [Findings], order: &[usize]) {
    let mut helpers = Vec::new();
    for &caller in order {
        let mut own = std::mem::take(&mut found[caller]);
        for call in own.calls.iter().filter(|call| helpers.contains(&call.callee.function)) {
            let helper = &found[call.callee.function];
            let argument = |leaf: &Term| match leaf {
                Term::Key(key) => Some(call.args[key.param].term.field(key.field)),
                _ => None,
            };
            let given = |term: &Term| term.replaced(DEPTH, &argument);
            let is_local = |data: &Data| matches!(data.root, Root::Local(_));
            own.places.extend(helper.places.iter().filter(|place| is_local(&place.data)).map(
                |place| Place { data: place.data.clone(), index: place.index.as_ref().map(given) },
            ));
            own.lookups.extend(helper.lookups.iter().map(|lookup| Lookup {
                data: lookup.data.clone().filter(is_local),
                indices: lookup.indices.iter().map(given).collect(),
            }));
            own.free_names.extend(helper.free_names.iter().cloned());
            own.helpers.extend(helper.helpers.iter().chain([&call.callee.function]));
        }
        own.helpers =
            helpers.iter().copied().filter(|helper| own.helpers.contains(helper)).collect();
        let function = &input.functions[caller];
        if !function.is_annotated
            && own.calls.iter().all(|call| helpers.contains(&call.callee.function))
            && !has_word(&function.body, &["unsafe", "cfg", "cfg_attr", "use", "static"])
        {
            helpers.push(caller);
        }
        found[caller] = own;
    }
}
