//! A function, with its parameters in one form whatever way they were written.

use quote::ToTokens;
use syn::{
    Attribute, FnArg, GenericParam, Ident, ItemFn, Pat, Receiver, ReceiverKind, Result, ReturnType,
    Type, parse_quote, parse_quote_spanned,
};

use super::options::Options;
use super::types::bare_type;
use crate::tokens::{listed, name_of, refuse, snippet, variables};

pub(crate) struct Function {
    /// Without `#[memo_dp]`.
    pub(crate) item: ItemFn,
    /// All unset for a plain function of a group.
    pub(crate) options: Options,
    /// The receiver is the first, named `self`.
    pub(crate) params: Vec<Param>,
    annotated: bool,
}

#[derive(Clone)]
pub(crate) struct Param {
    pub(crate) attrs: Vec<Attribute>,
    pub(crate) pat: Pat,
    pub(crate) ty: Type,
    /// Whether another has the same name, which `macro_rules!` can bring about through hygiene.
    pub(crate) has_twin: bool,
}

impl Function {
    pub(crate) fn new(item: ItemFn, options: Option<Options>) -> Result<Self> {
        let mut params: Vec<_> = item.sig.inputs.iter().map(Param::new).collect();
        let names: Vec<_> =
            params.iter().flat_map(|param| variables(param.pat.to_token_stream())).collect();
        for param in &mut params {
            param.has_twin = names.iter().filter(|name| Some(*name) == param.ident()).count() > 1;
        }
        let annotated = options.is_some();
        let function = Function { item, options: options.unwrap_or_default(), params, annotated };
        function.check_names()?;
        Ok(function)
    }

    pub(crate) fn is_annotated(&self) -> bool {
        self.annotated
    }

    pub(crate) fn ident(&self) -> &Ident {
        &self.item.sig.ident
    }

    pub(crate) fn name(&self) -> String {
        name_of(self.ident())
    }

    pub(crate) fn has_receiver(&self) -> bool {
        self.params.first().is_some_and(Param::is_self)
    }

    pub(crate) fn result(&self) -> Type {
        match &self.item.sig.output {
            ReturnType::Default => parse_quote!(()),
            ReturnType::Type(_, ty) => (**ty).clone(),
        }
    }

    /// The type and const parameters, which a turbofish lists.
    pub(crate) fn generic_names(&self) -> Vec<&Ident> {
        (self.item.sig.generics.params.iter())
            .filter_map(|param| match param {
                GenericParam::Type(param) => Some(&param.ident),
                GenericParam::Const(param) => Some(&param.ident),
                GenericParam::Lifetime(_) => None,
            })
            .collect()
    }

    /// Every name in the options must be a parameter's.
    fn check_names(&self) -> Result<()> {
        let Options { ranges, context, ignore, by_content, handle, .. } = &self.options;
        let whole: Vec<_> = self.params.iter().filter_map(Param::ident).map(name_of).collect();
        let fields = self
            .params
            .iter()
            .flat_map(Param::fields)
            .filter_map(|field| field.ident().map(name_of));
        let rangeable: Vec<_> = whole.iter().cloned().chain(fields).collect();
        let ranged = ranges.iter().flat_map(|range| range.over.iter().chain([&range.key]));
        let named = context.iter().chain(ignore).chain(by_content).map(|name| (name, &whole));
        for (name, known) in ranged.map(|name| (name, &rangeable)).chain(named) {
            if !known.contains(&name_of(name)) {
                refuse!(
                    name,
                    "`{}` has no parameter `{name}`; it has {}",
                    self.name(),
                    listed(known)
                );
            }
        }
        if let Some(handle) = handle.as_ref().filter(|handle| name_of(handle) == self.name()) {
            refuse!(handle, "the handle needs a name of its own, such as `{}_table`", self.name());
        }
        Ok(())
    }
}

impl Param {
    fn new(arg: &FnArg) -> Self {
        match arg {
            FnArg::Typed(arg) => Param {
                attrs: arg.attrs.clone(),
                pat: (*arg.pat).clone(),
                ty: (*arg.ty).clone(),
                has_twin: false,
            },
            FnArg::Receiver(Receiver { attrs, mutability, self_token, kind, .. }) => {
                let span = self_token.span;
                let ty = match kind {
                    ReceiverKind::Reference(and, lifetime, exclusive) => {
                        parse_quote_spanned!(span=> #and #lifetime #exclusive Self)
                    }
                    ReceiverKind::Typed(_, ty) => (**ty).clone(),
                    _ => parse_quote_spanned!(span=> Self),
                };
                let pat = Pat::Ident(syn::PatIdent {
                    attrs: Vec::new(),
                    by_ref: None,
                    mutability: *mutability,
                    ident: Ident::new("self", span),
                    subpat: None,
                });
                Param { attrs: attrs.clone(), pat, ty, has_twin: false }
            }
        }
    }

    /// The name, if the pattern is `name` or `mut name`.
    pub(crate) fn ident(&self) -> Option<&Ident> {
        match &self.pat {
            Pat::Ident(pat) if pat.by_ref.is_none() && pat.subpat.is_none() => Some(&pat.ident),
            _ => None,
        }
    }

    pub(crate) fn is_self(&self) -> bool {
        self.ident().is_some_and(|ident| ident == "self")
    }

    pub(crate) fn is_mut(&self) -> bool {
        matches!(&self.pat, Pat::Ident(pat) if pat.mutability.is_some())
    }

    /// What messages call it.
    pub(crate) fn label(&self) -> String {
        self.ident().map_or_else(|| snippet(&self.pat), name_of)
    }

    /// Its mention in a list of names such as `ignore(..)`.
    pub(crate) fn among<'a>(&self, names: &'a [Ident]) -> Option<&'a Ident> {
        let own = name_of(self.ident()?);
        names.iter().find(|name| name_of(name) == own)
    }

    /// The parts of `(row, column): (usize, usize)`; none for any other form.
    pub(crate) fn fields(&self) -> Vec<Param> {
        match (&self.pat, bare_type(&self.ty)) {
            (Pat::Tuple(pat), Type::Tuple(ty))
                if pat.elems.len() == ty.elems.len()
                    && !pat.elems.iter().any(|pat| matches!(pat, Pat::Rest(_))) =>
            {
                (pat.elems.iter().zip(&ty.elems))
                    .map(|(pat, ty)| Param { pat: pat.clone(), ty: ty.clone(), ..self.clone() })
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}
