//! What stands between the attribute's parentheses.

use std::fmt;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Ident, Member, Pat, Path, RangeLimits, Result, Token, Type, parenthesized, token};

use crate::tokens::{bare, is_punct, listed, lone_ident, name_of, refuse};

/// Each option, and how it is written.
const FORMS: [(&str, &str); 18] = [
    ("context", "context(a, b)"),
    ("ignore", "ignore(a, b)"),
    ("by_content", "by_content(a, b)"),
    ("by_address", "by_address(a, b)"),
    ("shared_results", "shared_results"),
    ("strict", "strict"),
    ("handle", "handle = name"),
    ("keep", "keep"),
    ("keep", "keep = PLACE"),
    ("steps", "steps = Type"),
    ("fixpoint", "fixpoint = START"),
    ("until", "until = |old, new| .."),
    ("max_rounds", "max_rounds = N"),
    ("on_cycle", "on_cycle = RESULT"),
    ("bottom_up", "bottom_up"),
    ("parallel", "parallel"),
    ("max_stack", "max_stack = BYTES"),
    ("crate", "crate = path"),
];

/// Flags keep the word that set them, for errors to point at.
#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) ranges: Vec<KeyRange>,
    pub(crate) context: Vec<Ident>,
    pub(crate) ignore: Vec<Ident>,
    /// What `ignore` names in `capture!`.
    pub(crate) ignored_locals: Vec<Ident>,
    pub(crate) by_content: Vec<Ident>,
    pub(crate) by_address: Vec<Ident>,
    pub(crate) shares_results: bool,
    pub(crate) strict: Option<Ident>,
    pub(crate) handle: Option<Ident>,
    /// With a place or without.
    pub(crate) keep: Option<Ident>,
    pub(crate) kept: Option<KeptPlace>,
    pub(crate) steps: Option<(Ident, Type)>,
    pub(crate) cycles: Option<CycleRule>,
    pub(crate) until: Option<Expr>,
    pub(crate) max_rounds: Option<Expr>,
    /// The word `bottom_up`, or the `parallel` that implies it.
    pub(crate) bottom_up: Option<Ident>,
    pub(crate) parallel: Option<Ident>,
    pub(crate) max_stack: Option<Expr>,
    pub(crate) crate_path: Option<Path>,
}

/// `key in start..end`, or `key in |over| start..end`.
#[derive(Clone)]
pub(crate) struct KeyRange {
    pub(crate) key: Ident,
    pub(crate) over: Vec<Ident>,
    pub(crate) start: Expr,
    pub(crate) end: Expr,
    pub(crate) closed: bool,
}

/// `fixpoint = value`, or `on_cycle = value`.
#[derive(Clone)]
pub(crate) struct CycleRule {
    pub(crate) word: Ident,
    pub(crate) value: Expr,
}

impl CycleRule {
    pub(crate) fn iterates(&self) -> bool {
        self.word == "fixpoint"
    }
}

/// `param.a.b`, in `keep = ..`
#[derive(Clone)]
pub(crate) struct KeptPlace {
    pub(crate) param: Ident,
    pub(crate) fields: Vec<Member>,
}

impl KeptPlace {
    fn new(written: &Expr) -> Result<Self> {
        let (mut base, mut fields) = (bare(written), Vec::new());
        while let Expr::Field(field) = base {
            fields.insert(0, field.member.clone());
            base = bare(&field.base);
        }
        match lone_ident(base) {
            Some(param) => Ok(KeptPlace { param: param.clone(), fields }),
            None => refuse!(
                written,
                "`keep =` names a `Kept` that is a parameter, or a field of one, as in `keep = self.parts`"
            ),
        }
    }
}

impl fmt::Display for KeptPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.param)?;
        self.fields.iter().try_for_each(|field| write!(f, ".{}", field.to_token_stream()))
    }
}

impl Parse for Options {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (mut options, mut seen) = (Options::default(), Vec::new());
        while !input.is_empty() {
            if !input.peek(Ident::peek_any) {
                return Err(input.error("expected an option, or a range such as `n in 0..=n`"));
            }
            let word = input.call(Ident::parse_any)?;
            if input.parse::<Option<Token![in]>>()?.is_some() {
                if options.range_of(&name_of(&word)).is_some() {
                    refuse!(&word, "`{word}` has two ranges; remove one");
                }
                options.ranges.push(KeyRange::new(word, &input.parse()?)?);
            } else if seen.contains(&word) {
                refuse!(&word, "`{word}` is given twice; write it once");
            } else {
                options.parse_option(&word, input)?;
                seen.push(word);
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        options.bottom_up = options.bottom_up.or_else(|| options.parallel.clone());
        options.check_combination()?;
        if let Some(word) = seen.iter().find(|word| *word == "until" || *word == "max_rounds")
            && !options.cycles.as_ref().is_some_and(CycleRule::iterates)
        {
            refuse!(
                word,
                "`{word}` ends the rounds of `fixpoint = START`; add that, or remove `{word}`"
            );
        }
        Ok(options)
    }
}

impl Options {
    pub(crate) fn range_of(&self, name: &str) -> Option<&KeyRange> {
        self.ranges.iter().find(|range| name_of(&range.key) == name)
    }

    /// What two functions agree on if their tables last as long.
    pub(crate) fn keeping(&self) -> (bool, Option<&[Member]>) {
        (self.keep.is_some(), self.kept.as_ref().map(|place| &place.fields[..]))
    }

    /// Those that say how cycles are solved.
    pub(crate) fn cycle_expressions(&self) -> impl Iterator<Item = &Expr> {
        self.cycles.iter().map(|rule| &rule.value).chain(&self.until).chain(&self.max_rounds)
    }

    /// The handle's name among options that may not parse.
    pub(crate) fn handle_among(options: TokenStream) -> Option<Ident> {
        Vec::from_iter(options).windows(3).find_map(|option| match option {
            [TokenTree::Ident(word), sign, name]
                if word == "handle" && is_punct(Some(sign), "=") =>
            {
                syn::parse2(name.clone().into()).ok()
            }
            _ => None,
        })
    }

    fn parse_option(&mut self, word: &Ident, input: ParseStream<'_>) -> Result<()> {
        let name = word.to_string();
        let forms = FORMS.iter().filter(|(option, _)| *option == name);
        let Some((_, form)) =
            forms.min_by_key(|(_, form)| form.contains('=') == at_option_end(input))
        else {
            return Err(unknown_option(word, input));
        };
        let well_formed = if form.contains('=') {
            input.parse::<Option<Token![=]>>()?.is_some() && !at_option_end(input)
        } else if form.contains('(') {
            input.peek(token::Paren)
        } else {
            at_option_end(input)
        };
        if !well_formed {
            refuse!(word, "write this option as `{form}`");
        }
        match name.as_str() {
            "context" => self.context = parse_names(input)?,
            "ignore" => self.ignore = parse_names(input)?,
            "by_content" => self.by_content = parse_names(input)?,
            "by_address" => self.by_address = parse_names(input)?,
            "shared_results" => self.shares_results = true,
            "strict" => self.strict = Some(word.clone()),
            "handle" => self.handle = Some(input.parse()?),
            "keep" => {
                self.keep = Some(word.clone());
                self.kept =
                    form.contains('=').then(|| KeptPlace::new(&input.parse()?)).transpose()?;
            }
            "steps" => self.steps = Some((word.clone(), input.parse()?)),
            "fixpoint" | "on_cycle" if self.cycles.is_some() => {
                refuse!(
                    word,
                    "`fixpoint` and `on_cycle` are two ways to solve a cycle; remove one"
                );
            }
            "fixpoint" | "on_cycle" => {
                self.cycles = Some(CycleRule { word: word.clone(), value: input.parse()? });
            }
            "until" => self.until = Some(input.parse()?),
            "max_rounds" => self.max_rounds = Some(input.parse()?),
            "bottom_up" => self.bottom_up = Some(word.clone()),
            "parallel" => self.parallel = Some(word.clone()),
            "max_stack" => self.max_stack = Some(input.parse()?),
            _ => self.crate_path = Some(input.call(Path::parse_mod_style)?),
        }
        Ok(())
    }

    fn check_combination(&self) -> Result<()> {
        if let (Some(_), Some(keep)) = (&self.handle, &self.keep) {
            refuse!(keep, "`keep` and `handle` are two ways to keep the table; remove one");
        }
        let is_key = |name: &&Ident| self.kept.as_ref().is_none_or(|place| place.param != **name);
        if let (Some(_), Some(name)) = (&self.keep, self.context.iter().find(is_key)) {
            refuse!(
                name,
                "`context` does not go with `keep`, where every parameter is a key; to keep a table for one `{name}`, use `handle = name`, or put it in a `Kept`"
            );
        }
        if let (None, Some((steps, _))) = (&self.handle, &self.steps) {
            refuse!(steps, "`steps` needs a handle to read them from; add `handle = name`");
        }
        if let (Some(word), true) =
            (self.bottom_up.as_ref().or(self.strict.as_ref()), self.ranges.is_empty())
        {
            refuse!(word, "`{word}` needs ranges; give each key one, as in `n in 0..=n`");
        }
        let ranged = self.ranges.iter().map(|range| (&range.key, "a range"));
        let lists = [
            (&self.context, "`context`"),
            (&self.ignore, "`ignore`"),
            (&self.by_content, "`by_content`"),
            (&self.by_address, "`by_address`"),
        ];
        let uses: Vec<_> = ranged
            .chain(lists.iter().flat_map(|(names, list)| names.iter().map(|name| (name, *list))))
            .collect();
        for (at, (name, second)) in uses.iter().enumerate() {
            if let Some((_, first)) =
                uses[..at].iter().find(|(other, _)| name_of(other) == name_of(name))
            {
                refuse!(name, "`{name}` has both {first} and {second}; remove one");
            }
        }
        Ok(())
    }
}

impl KeyRange {
    fn new(key: Ident, written: &Expr) -> Result<Self> {
        let (over, range) = match bare(written) {
            Expr::Closure(closure) => {
                (closure.inputs.iter().map(closure_key).collect::<Result<_>>()?, &*closure.body)
            }
            range => (Vec::new(), range),
        };
        if let Expr::Range(range) = without_braces(range)
            && let (Some(start), Some(end)) = (&range.start, &range.end)
        {
            let closed = matches!(range.limits, RangeLimits::Closed(_));
            return Ok(KeyRange {
                key,
                over,
                start: (**start).clone(),
                end: (**end).clone(),
                closed,
            });
        }
        refuse!(range, "write the range of `{key}` with both ends, as `a..b` or `a..=b`")
    }
}

fn without_braces(expr: &Expr) -> &Expr {
    match bare(expr) {
        Expr::Block(block) => match &block.block.stmts[..] {
            [syn::Stmt::Expr(only, None)] => bare(only),
            _ => expr,
        },
        other => other,
    }
}

fn closure_key(pat: &Pat) -> Result<Ident> {
    match pat {
        Pat::Ident(binding) => Ok(binding.ident.clone()),
        Pat::Type(typed) => closure_key(&typed.pat),
        _ => refuse!(
            pat,
            "a range's closure takes the names of earlier keys, as in `r in |l| l..=n`"
        ),
    }
}

fn at_option_end(input: ParseStream<'_>) -> bool {
    input.is_empty() || input.peek(Token![,])
}

fn parse_names(input: ParseStream<'_>) -> Result<Vec<Ident>> {
    let names;
    parenthesized!(names in input);
    Ok(names.parse_terminated(Ident::parse_any, Token![,])?.into_iter().collect())
}

fn unknown_option(word: &Ident, rest: ParseStream<'_>) -> syn::Error {
    let name = word.to_string();
    let close = FORMS.iter().find(|(option, _)| is_typo_of(&name, option));
    let as_range = rest.fork();
    let has_sign = as_range.parse::<Token![=]>().is_ok() || as_range.parse::<Token![:]>().is_ok();
    let help = if has_sign && matches!(as_range.parse(), Ok(Expr::Range(_))) {
        format!("write a range as `{word} in a..b`")
    } else if let Some((_, form)) = close {
        format!("did you mean `{form}`?")
    } else {
        let forms = std::iter::once("x in RANGE").chain(FORMS.iter().map(|(_, form)| *form));
        format!("the options are {}", listed(forms))
    };
    syn::Error::new_spanned(word, format!("unknown option `{word}`; {help}"))
}

/// Whether the two differ only in a short stretch.
fn is_typo_of(typed: &str, option: &str) -> bool {
    let (typed, option) = (typed.as_bytes(), option.as_bytes());
    let prefix = typed.iter().zip(option).take_while(|(a, b)| a == b).count();
    let (typed, option) = (&typed[prefix..], &option[prefix..]);
    let suffix = typed.iter().rev().zip(option.iter().rev()).take_while(|(a, b)| a == b).count();
    typed.len().max(option.len()) - suffix <= 2 && prefix + suffix >= 3
}
