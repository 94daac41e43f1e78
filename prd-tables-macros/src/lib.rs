//! The procedural macros behind those of `prd-tables`, which documents them. Depend on that, not on
//! this crate.

mod literals;

use prd_tables_build::__macros::{Emitter, solve_roll};
use proc_macro::TokenStream;
use proc_macro2::TokenTree;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Error, LitStr, Token};

const DICE_USAGE: &str = "`dice!` takes one roll in quotes, such as `dice!(\"x20+x10\")`";

/// Takes the runtime's `$crate`, then the user's input.
#[doc(hidden)]
#[proc_macro]
pub fn expand_dice(input: TokenStream) -> TokenStream {
    dice.parse(input).unwrap_or_else(Error::into_compile_error).into()
}

/// Takes the runtime's `$crate`, then the user's input.
#[doc(hidden)]
#[proc_macro]
pub fn expand_pity(input: TokenStream) -> TokenStream {
    literals::pity.parse(input).unwrap_or_else(as_expression).into()
}

/// Takes the runtime's `$crate`, then each share and a comma. Gives the roll of their indexes.
#[doc(hidden)]
#[proc_macro]
pub fn expand_loot(input: TokenStream) -> TokenStream {
    literals::loot.parse(input).unwrap_or_else(as_expression).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn expand_prd_table(input: TokenStream) -> TokenStream {
    match input.into_iter().next() {
        None => Emitter::for_macro(quote!()).standard_arrays(),
        Some(token) => Error::new(
            token.span().into(),
            "`prd_table!` takes no arguments: write `prd_table!();` and index `PRD_C` by percent",
        )
        .into_compile_error(),
    }
    .into()
}

/// Several errors are several statements, which need a block.
fn as_expression(errors: Error) -> proc_macro2::TokenStream {
    let errors = errors.into_compile_error();
    quote!({ #errors })
}

fn dice(input: ParseStream<'_>) -> syn::Result<proc_macro2::TokenStream> {
    let runtime: TokenTree = input.parse()?;
    let roll: LitStr = input.parse().map_err(|error| Error::new(error.span(), DICE_USAGE))?;
    input.parse::<Option<Token![,]>>()?;
    if !roll.suffix().is_empty() {
        return Err(Error::new(roll.span(), DICE_USAGE));
    }
    if !input.is_empty() {
        return Err(input.error(DICE_USAGE));
    }
    let solved = solve_roll(&roll.value()).map_err(|error| Error::new(roll.span(), error))?;
    Ok(Emitter::for_macro(runtime.into()).dice(&solved.table))
}
