//! A function, in one form whatever way it was written.

use std::slice::from_ref;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{
    Attribute, Block, Error, FnArg, GenericParam, Generics, Ident, Item, ItemFn, Meta, Pat,
    Receiver, ReceiverKind, Result, ReturnType, Safety, Signature, Stmt, Type, parse_quote,
    parse_quote_spanned,
};

use super::options::{KeptPlace, Options};
use super::types::bare_type;
use crate::tokens::{has_word, listed, name_of, refuse, snippet, variables};

#[derive(Clone)]
#[allow(clippy::struct_excessive_bools)]
pub(crate) struct Function {
    pub(crate) ident: Ident,
    pub(crate) generics: Generics,
    /// The receiver is the first, named `self`.
    pub(crate) params: Vec<Param>,
    pub(crate) result: Type,
    pub(crate) body: Block,
    pub(crate) is_annotated: bool,
    /// All unset for a plain function of a group.
    pub(crate) options: Options,
    /// The parameter that leads to the `Kept` of its table, or that it passes on to such a one.
    pub(crate) keeper: Option<usize>,
    pub(crate) is_unsafe: bool,
    /// Whether `cfg` may take it away.
    pub(crate) is_conditional: bool,
    /// Whether it may be a trait's method, as far as it shows itself.
    pub(crate) is_private: bool,
    pub(crate) statics: Statics,
    /// The lints that the user allowed on it, for a copy of its body elsewhere.
    pub(crate) allowances: Vec<Attribute>,
    /// Why it cannot take part in a solve, if it cannot. Elsewhere in a group that is no mistake.
    pub(crate) unfit: Option<Error>,
    /// The function in whose body it stands, if it is a nested one.
    pub(crate) parent: Option<usize>,
}

/// The `static`s of a body that is compiled more than once.
#[derive(Clone, Default)]
pub(crate) struct Statics {
    /// Items to stand once, outside all its copies. The body imports them.
    pub(crate) moved: Vec<TokenStream>,
    /// The error for one that cannot be moved.
    pub(crate) stuck: Option<Error>,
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
    pub(crate) fn new(item: &ItemFn, options: Option<Options>) -> Result<Self> {
        let mut params: Vec<_> = item.sig.inputs.iter().map(Param::new).collect();
        let names: Vec<_> =
            params.iter().flat_map(|param| variables(param.pat.to_token_stream())).collect();
        for param in &mut params {
            param.has_twin = names.iter().filter(|name| Some(*name) == param.ident()).count() > 1;
        }
        let place = options.as_ref().and_then(|options| options.kept.as_ref());
        let function = Function {
            keeper: place.map(|place| keeper(&params, place)).transpose()?,
            ident: item.sig.ident.clone(),
            generics: item.sig.generics.clone(),
            result: match &item.sig.output {
                ReturnType::Default => parse_quote!(()),
                ReturnType::Type(_, ty) => (**ty).clone(),
            },
            body: (*item.block).clone(),
            is_annotated: options.is_some(),
            options: options.unwrap_or_default(),
            is_unsafe: !matches!(item.sig.safety, Safety::Default),
            is_conditional: item.attrs.iter().any(|attr| has_word(attr, &["cfg"])),
            is_private: matches!(item.vis, syn::Visibility::Inherited),
            statics: Statics::default(),
            allowances: item.attrs.iter().filter_map(allowance).collect(),
            unfit: check_fitness(&item.sig, &params).err(),
            params,
            parent: None,
        };
        function.check_names()?;
        Ok(function)
    }

    pub(crate) fn name(&self) -> String {
        name_of(&self.ident)
    }

    pub(crate) fn has_receiver(&self) -> bool {
        self.params.first().is_some_and(Param::is_self)
    }

    /// Whether its body may be compiled more than once, though it stands alone.
    pub(super) fn may_be_copied(&self) -> bool {
        let calls_back = |stmt: &Stmt| {
            matches!(stmt, Stmt::Item(Item::Fn(nested))
                if nested.block.to_token_stream().to_string().contains(&self.name()))
        };
        self.options.bottom_up.is_some()
            || self.options.handle.is_some()
            || self.body.stmts.iter().any(calls_back)
    }

    /// The parameters and the body, for a search of the names in them.
    pub(crate) fn params_and_body(&self) -> TokenStream {
        let params = self.params.iter().map(|Param { pat, ty, .. }| quote!(#pat: #ty,));
        let body = &self.body;
        quote!((#(#params)*) #body)
    }

    /// The type and const parameters, which a turbofish lists.
    pub(crate) fn generic_names(&self) -> Vec<&Ident> {
        (self.generics.params.iter())
            .filter_map(|param| match param {
                GenericParam::Type(param) => Some(&param.ident),
                GenericParam::Const(param) => Some(&param.ident),
                GenericParam::Lifetime(_) => None,
            })
            .collect()
    }

    /// Every name in the options must be a parameter's.
    fn check_names(&self) -> Result<()> {
        let Options { ranges, context, ignore, by_content, by_address, handle, .. } = &self.options;
        let whole: Vec<_> = self.params.iter().filter_map(Param::ident).map(name_of).collect();
        let fields = self
            .params
            .iter()
            .flat_map(Param::fields)
            .filter_map(|field| field.ident().map(name_of));
        let rangeable: Vec<_> = whole.iter().cloned().chain(fields).collect();
        let ranged = ranges.iter().flat_map(|range| range.over.iter().chain([&range.key]));
        let named = context
            .iter()
            .chain(ignore)
            .chain(by_content)
            .chain(by_address)
            .map(|name| (name, &whole));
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
        if let Some(place) = &self.options.kept
            && let Some(range) = self.options.range_of(&name_of(&place.param))
        {
            refuse!(&range.key, "`{}` holds the table, and is no key; remove its range", range.key);
        }
        if let (Some(_), Some(name)) = (handle, ignore.first()) {
            refuse!(
                name,
                "`ignore` does not go with `handle`, whose `get` would have no `{name}` to pass; remove one"
            );
        }
        if let Some(handle) = handle.as_ref().filter(|handle| name_of(handle) == self.name()) {
            refuse!(handle, "the handle needs a name of its own, such as `{}_table`", self.name());
        }
        Ok(())
    }
}

fn keeper(params: &[Param], place: &KeptPlace) -> Result<usize> {
    let name = &place.param;
    match params.iter().position(|param| param.among(from_ref(name)).is_some()) {
        Some(at) if params[at].is_mut() => refuse!(
            &params[at].pat,
            "`{place}` must stay the same `Kept` throughout a call; drop the `mut`"
        ),
        Some(at) => Ok(at),
        None => refuse!(
            name,
            "`keep =` names a `Kept` that is a parameter, or a field of one, and there is no parameter `{name}`"
        ),
    }
}

fn allowance(attr: &Attribute) -> Option<Attribute> {
    match &attr.meta {
        Meta::List(list) if list.path.is_ident("allow") || list.path.is_ident("expect") => {
            let lints = &list.tokens;
            Some(parse_quote!(#[allow(#lints)]))
        }
        _ => None,
    }
}

fn check_fitness(sig: &Signature, params: &[Param]) -> Result<()> {
    if let Some(word) = sig.asyncness {
        refuse!(
            word,
            "an `async fn` cannot be memoized; move the recursion into an ordinary function"
        );
    }
    if let Some(word) = sig.constness {
        refuse!(word, "a `const fn` cannot allocate a table; remove `const`");
    }
    if let Some(cfg) =
        params.iter().flat_map(|param| &param.attrs).find(|attr| attr.path().is_ident("cfg"))
    {
        refuse!(
            cfg,
            "the macro cannot tell whether this parameter exists; put `cfg` on the whole function"
        );
    }
    Ok(())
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
