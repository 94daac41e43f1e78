//! The enum of a group's outcomes.

use proc_macro2::TokenStream;
use quote::quote;

use crate::base::names::code_span;
use crate::emit::values::{count, doc, identifier};
use crate::kinds::outcomes::Outcomes;

/// The input of the runtime's `outcomes!`, which adds the enum's traits and methods.
pub(super) fn outcomes(group: &Outcomes) -> TokenStream {
    let (about, name) = (doc(Outcomes::ABOUT), identifier(&group.name));
    let names: Vec<&str> = group.variants.iter().map(|outcome| &*outcome.name).collect();
    let variants = group.variants.iter().map(|outcome| identifier(&outcome.variant));
    let (length, docs) = (count(names.len()), names.iter().map(|name| doc(&code_span(name))));
    quote! {
        #about
        pub enum #name {
            #(#docs #variants),*
        }

        static NAMES: [&str; #length] = [#(#names),*];
    }
}
