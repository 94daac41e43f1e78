//! The enum of a group's outcomes.

use proc_macro2::Literal;
use quote::quote;

use super::source::Source;
use super::syntax::{literal, parse};
use crate::base::names::code_span;
use crate::emit::values::{count, doc, identifier};
use crate::kinds::outcomes::Outcomes;

/// The input of the runtime's `outcomes!`, which adds the enum's traits and methods.
pub(super) fn outcomes(source: &mut Source, Outcomes { name, variants, .. }: &Outcomes) {
    let (about, name, length) = (doc(Outcomes::ABOUT), identifier(name), count(variants.len()));
    source.enumeration(quote!(#about pub enum #name), variants, |outcome| {
        let (about, variant) = (doc(&code_span(&outcome.name)), identifier(&outcome.variant));
        parse(quote!(#about #variant))
    });
    source.array(quote!(static NAMES: [&str; #length]), variants, |outcome| {
        literal(Literal::string(&outcome.name))
    });
}
