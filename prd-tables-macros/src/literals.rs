//! The input of `pity!` and `loot!`.

use prd_tables_build::__macros::{Emitter, Faults, Literal, Located, solve_loot, solve_pity};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::{Error, Ident, Lit, Token, bracketed, token};

const PITY_USAGE: &str =
    "`pity!` takes keys and literals, as in `pity!(base = \"0.6%\", hard = 90)`";
const LOOT_USAGE: &str =
    "a share is a literal: a weight such as `35`, or a chance such as `\"1/128\"` or `\"rest\"`";

/// The span of each offset that the solver may point at. The first is the whole call.
struct Spans(Vec<Span>);

impl Spans {
    fn new() -> Self {
        Self(vec![Span::call_site()])
    }

    fn locate<T>(&mut self, span: Span, value: T) -> Located<T> {
        self.0.push(span);
        Located { offset: self.0.len() - 1, value }
    }

    fn error(&self, faults: Faults) -> Error {
        let mut errors =
            faults.into_iter().map(|fault| Error::new(self.0[fault.offset], fault.value));
        let mut first = errors.next().expect("a refusal has a fault");
        first.extend(errors);
        first
    }

    /// Reads a literal, and the comma after it unless it is the last.
    fn literal(&mut self, input: ParseStream<'_>, usage: &str) -> syn::Result<Located<Literal>> {
        // An expression from `macro_rules!` comes in an invisible group, with the macro's span.
        let inside = input.cursor().group(Delimiter::None);
        let span = inside.map_or_else(|| input.span(), |(inside, ..)| inside.span());
        let literal = match input.parse().map_err(|_| Error::new(span, usage))? {
            Lit::Str(text) if text.suffix().is_empty() => Literal::Text(text.value()),
            Lit::Int(number) if is_numeric(number.suffix()) => {
                Literal::Number(number.base10_digits().into())
            }
            Lit::Float(number) if is_numeric(number.suffix()) => {
                Literal::Number(number.base10_digits().into())
            }
            _ => return Err(Error::new(span, usage)),
        };
        separator(input, usage)?;
        Ok(self.locate(span, literal))
    }

    fn literals(
        &mut self,
        input: ParseStream<'_>,
        usage: &str,
    ) -> syn::Result<Vec<Located<Literal>>> {
        std::iter::from_fn(|| (!input.is_empty()).then(|| self.literal(input, usage))).collect()
    }
}

/// `5k` is a literal too, and must not be read as 5.
fn is_numeric(suffix: &str) -> bool {
    let width = suffix.strip_prefix(['u', 'i', 'f']);
    suffix.is_empty() || matches!(width, Some("8" | "16" | "32" | "64" | "128" | "size"))
}

fn separator(input: ParseStream<'_>, usage: &str) -> syn::Result<()> {
    if input.is_empty() || input.parse::<Token![,]>().is_ok() {
        Ok(())
    } else {
        Err(input.error(usage))
    }
}

pub fn pity(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let runtime: TokenTree = input.parse()?;
    let (mut spans, mut keys) = (Spans::new(), Vec::new());
    let misuse = |error: Error| Error::new(error.span(), PITY_USAGE);
    while !input.is_empty() {
        let key: Ident = input.parse().map_err(misuse)?;
        input.parse::<Token![=]>().map_err(misuse)?;
        let value = if input.peek(token::Bracket) {
            let items;
            let span = bracketed!(items in input).span.join();
            let list = Literal::List(spans.literals(&items, PITY_USAGE)?);
            separator(input, PITY_USAGE)?;
            spans.locate(span, list)
        } else {
            spans.literal(input, PITY_USAGE)?
        };
        keys.push((spans.locate(key.span(), key.to_string()), value));
    }
    let pity = solve_pity(&keys).map_err(|faults| spans.error(faults))?;
    Ok(Emitter::for_macro(runtime.into()).pity(&pity))
}

pub fn loot(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let runtime: TokenTree = input.parse()?;
    let mut spans = Spans::new();
    let shares = spans.literals(input, LOOT_USAGE)?;
    let indexes = solve_loot(&shares).map_err(|faults| spans.error(faults))?;
    Ok(Emitter::for_macro(runtime.into()).indexes(&indexes))
}
