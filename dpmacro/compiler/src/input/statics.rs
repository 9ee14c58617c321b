//! A `static` of a body exists once, however often the body is compiled.
//!
//! So it moves out of the body under a name of its own, and a `use` takes its place. The imports,
//! constants and functions of the body that it names are copied along.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Error, Expr, Ident, Item, StaticMutability, Stmt};

use super::attribute::leading_attributes;
use super::declarations::{
    as_item, declared_statics, declares, is_static_macro, names_of, path_to,
};
use super::function::{Function, Statics};
use super::types::is_plain_data;
use crate::tokens::{has_glob, is_member, name_of, names_in, unlinted, words_in};

pub(super) fn move_out(function: &mut Function) {
    if declared_statics(function.body.to_token_stream()).is_empty() {
        return;
    }
    let mut hasher = DefaultHasher::new();
    (function.name(), function.params_and_body().to_string()).hash(&mut hasher);
    // Two functions that are written alike differ only in where they stand.
    format!("{:?}", function.ident.span()).hash(&mut hasher);
    let mut mover = Mover {
        seed: hasher.finish(),
        blocks: 0,
        scopes: Vec::new(),
        attrs: function.allowances.clone(),
        names: Vec::new(),
        statics: Statics::default(),
    };
    mover.visit_block_mut(&mut function.body);
    function.statics = mover.statics;
}

struct Mover {
    seed: u64,
    blocks: usize,
    /// The items of each block around this, with a number for the block.
    scopes: Vec<(usize, Vec<Item>)>,
    /// The `allow`s and `cfg`s around this.
    attrs: Vec<Attribute>,
    /// Each name that stands outside too, by its block.
    names: Vec<(usize, String)>,
    statics: Statics,
}

impl Mover {
    fn refuse(&mut self, name: &Ident, why: &str) {
        let message = format!(
            "this body is compiled more than once, and `{name}` must exist only once, but {why}; declare it outside the function"
        );
        self.statics.stuck.get_or_insert(Error::new(name.span(), message));
    }

    /// The item of the body that `name` means, and how many blocks deep that is.
    fn find(&self, name: &Ident) -> Option<(usize, Item)> {
        self.scopes.iter().enumerate().rev().find_map(|(depth, (_, items))| {
            Some((depth, items.iter().find(|item| declares(item, name))?.clone()))
        })
    }

    fn outer_name(&self, depth: usize, name: &Ident) -> Ident {
        let text = format!("__{}_{}_{:X}", name_of(name), self.scopes[depth].0, self.seed >> 32);
        Ident::new(&text, Span::mixed_site().located_at(name.span()))
    }

    /// Puts `name` outside, with all that it needs. `None` if that is a type, a module or a macro of the body.
    fn put_outside(&mut self, depth: usize, name: &Ident, item: &Item) -> Option<()> {
        let key = |name: &Ident| (self.scopes[depth].0, name_of(name));
        if self.names.contains(&key(name)) {
            return Some(());
        }
        let (attrs, tokens) = leading_attributes(item.to_token_stream())?;
        let tokens = match item {
            Item::Use(import) => {
                self.names.push(key(name));
                let (root, path) = (import.leading_colon, path_to(&import.tree, name)?);
                let inner = self.scopes.split_off(depth + 1);
                let (first, rest) = path.split_first()?;
                let first =
                    if first == name { Some(quote!(#first)) } else { self.renamed(quote!(#first)) };
                self.scopes.extend(inner);
                let (first, outer) = (first?, self.outer_name(depth, name));
                quote!(use #root #first #(::#rest)* as #outer;)
            }
            _ if matches!(item, Item::Static(_) | Item::Const(_) | Item::Fn(_) | Item::Type(_))
                || is_static_macro(item) =>
            {
                let keys: Vec<_> = names_of(item).iter().map(key).collect();
                self.names.extend(keys);
                let is_copy_of_a_static = matches!(item, Item::Const(_) | Item::Fn(_))
                    && !declared_statics(tokens.clone()).is_empty();
                let inner = self.scopes.split_off(depth + 1);
                let renamed =
                    self.outer_item(syn::parse2(tokens).ok()?).filter(|_| !is_copy_of_a_static);
                self.scopes.extend(inner);
                renamed?
            }
            _ => return None,
        };
        let around = &self.attrs;
        self.statics.moved.push(quote!(#(#around)* #(#attrs)* #tokens));
        Some(())
    }

    /// `item` as it must read outside. Its code keeps its words, and gets the scope that it had.
    fn outer_item(&mut self, item: Item) -> Option<TokenStream> {
        let (head, code) = match item {
            Item::Static(syn::ItemStatic { mutability, ident, ty, expr, .. }) => {
                (quote!(static #mutability #ident: #ty), *expr)
            }
            Item::Const(syn::ItemConst { ident, ty, expr, .. }) => {
                (quote!(const #ident: #ty), *expr)
            }
            Item::Fn(syn::ItemFn { sig, block, .. }) => {
                let (sig, block) =
                    (self.renamed(quote!(#sig))?, self.in_its_scope(unlinted_braces(&block))?);
                return Some(quote!(#sig #block));
            }
            Item::Macro(call) => {
                let (path, tokens) = (&call.mac.path, &call.mac.tokens);
                let ended = syn::parse2(tokens.clone()).or_else(|_| syn::parse2(quote!(#tokens;)));
                let Ok(syn::File { items, .. }) = ended else { return self.renamed(quote!(#call)) };
                let own = |item: Item| match item {
                    Item::Static(ref own) => {
                        let (attrs, item) = (own.attrs.clone(), self.outer_item(item)?);
                        Some(quote!(#(#attrs)* #item))
                    }
                    other => self.renamed(quote!(#other)),
                };
                let items: TokenStream = items.into_iter().map(own).collect::<Option<_>>()?;
                return Some(quote!(#path! { #items }));
            }
            other => return self.renamed(quote!(#other)),
        };
        // `thread_local!` looks for the word.
        let (word, code) = match code {
            Expr::Const(own) => (Some(own.const_token), unlinted_braces(&own.block)),
            other => (None, other.into_token_stream()),
        };
        let (head, code) = (self.renamed(head)?, self.in_its_scope(code)?);
        Some(quote!(#head = #word #code;))
    }

    /// `code` in a block for each around it, with its imports, and with those of its items that `code` names.
    fn in_its_scope(&mut self, mut code: TokenStream) -> Option<TokenStream> {
        let mut imports = vec![TokenStream::new(); self.scopes.len()];
        let mut names = names_in(code.clone());
        for (depth, (_, items)) in self.scopes.iter().enumerate() {
            for item in items.iter().filter(|item| matches!(item, Item::Use(_))) {
                let first = words_in(item.to_token_stream())
                    .into_iter()
                    .skip_while(|word| word != "use")
                    .nth(1);
                match first.and_then(|first| self.find(&first)) {
                    None | Some((_, Item::Use(_))) => {
                        imports[depth].extend(unlinted(quote!(#item)));
                    }
                    Some((_, Item::Mod(_))) if has_glob(item) => return None,
                    // It leads into an item of the body.
                    Some(_) => {
                        names.iter().all(|name| !declares(item, name)).then_some(())?;
                    }
                }
            }
        }
        names.sort();
        names.dedup();
        for name in names {
            if let Some((depth, item)) =
                self.find(&name).filter(|found| !matches!(found.1, Item::Use(_)))
            {
                self.put_outside(depth, &name, &item)?;
                let (outer, conditions) =
                    (self.outer_name(depth, &name), inherited(&quote!(#item), &["cfg"]));
                imports[depth].extend(unlinted(quote!(#(#conditions)* use #outer as #name;)));
            }
        }
        for imports in imports.iter().rev() {
            code = quote_spanned!(Span::mixed_site()=> { #imports #code });
        }
        Some(code)
    }

    /// `tokens` with the outer names of the body's items.
    fn renamed(&mut self, tokens: TokenStream) -> Option<TokenStream> {
        let tokens = Vec::from_iter(tokens);
        let rename = |(at, token): (usize, &TokenTree)| match token {
            TokenTree::Ident(name) if !is_member(&tokens, at) => {
                let Some((depth, item)) = self.find(name) else { return Some(token.clone()) };
                self.put_outside(depth, name, &item)?;
                Some(self.outer_name(depth, name).into())
            }
            TokenTree::Group(group) => {
                let mut renamed = Group::new(group.delimiter(), self.renamed(group.stream())?);
                renamed.set_span(group.span());
                Some(renamed.into())
            }
            other => Some(other.clone()),
        };
        tokens.iter().enumerate().map(rename).collect()
    }

    /// The imports that take the place of `item`, if it declares a `static` that could hold anything.
    fn moved(&mut self, item: &Item) -> Option<Vec<Stmt>> {
        let has_state = match item {
            Item::Static(item) => {
                !(matches!(item.mutability, StaticMutability::None) && is_plain_data(&item.ty))
            }
            other => is_static_macro(other),
        };
        let (names, depth) = (Some(names_of(item)).filter(|_| has_state)?, self.scopes.len() - 1);
        if self.put_outside(depth, names.first()?, item).is_none() {
            self.refuse(&names[0], "it names a type, a module or a macro of the body");
        }
        let conditions = inherited(&item.to_token_stream(), &["cfg"]);
        let import = |name| {
            let outer = self.outer_name(depth, name);
            let import = quote_spanned!(Span::mixed_site()=> #(#conditions)* use #outer as #name;);
            Stmt::Item(syn::parse2(import).expect("a `use`"))
        };
        let leans_on_body = self
            .scopes
            .iter()
            .flat_map(|scope| &scope.1)
            .any(|other| !matches!(other, Item::Static(_)) && !is_static_macro(other));
        let is_mut =
            matches!(item, Item::Static(own) if !matches!(own.mutability, StaticMutability::None));
        let mentions = names.iter().filter(|_| !is_mut);
        // Never run. Without it, what only the `static` uses would count as unused.
        let original = leans_on_body.then(|| {
            let item = quote_spanned!(Span::mixed_site()=> #(#conditions)* const _: () = { #item #(let _ = || &#mentions;)* };);
            Stmt::Item(syn::parse2(item).expect("a constant"))
        });
        Some(names.iter().map(import).chain(original).collect())
    }
}

impl VisitMut for Mover {
    fn visit_block_mut(&mut self, block: &mut Block) {
        self.blocks += 1;
        self.scopes.push((self.blocks, block.stmts.iter().filter_map(as_item).collect()));
        for mut stmt in std::mem::take(&mut block.stmts) {
            if let Some(imports) = as_item(&stmt).and_then(|item| self.moved(&item)) {
                block.stmts.extend(imports);
                continue;
            }
            let outer = self.attrs.len();
            self.attrs.extend(inherited(&stmt.to_token_stream(), &["cfg", "allow"]));
            self.visit_stmt_mut(&mut stmt);
            self.attrs.truncate(outer);
            block.stmts.push(stmt);
        }
        self.scopes.pop();
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        if let Some(name) = declared_statics(call.tokens.clone()).first() {
            self.refuse(name, "it stands in a macro");
        }
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        match declared_statics(module.to_token_stream()).first() {
            Some(name) => self.refuse(name, "it stands in a module of the body"),
            None => visit_mut::visit_item_mod_mut(self, module),
        }
    }
}

/// Those of the attributes before `node` that have one of the `names`.
fn inherited(node: &TokenStream, names: &[&str]) -> Vec<Attribute> {
    let (attrs, _) = leading_attributes(node.clone()).unwrap_or_default();
    attrs.into_iter().filter(|attr| names.iter().any(|name| attr.path().is_ident(name))).collect()
}

fn unlinted_braces(Block { stmts, .. }: &Block) -> TokenStream {
    quote_spanned!(Span::mixed_site()=> { #(#stmts)* })
}
