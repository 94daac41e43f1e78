//! The enum of a group's outcomes.

use proc_macro2::TokenStream;
use quote::quote;

use crate::base::names::code_span;
use crate::emit::values::{Emitter, count, doc, identifier};
use crate::kinds::outcomes::Outcomes;

/// To derive `Debug`, rustc takes memory in the square of the variants: 6 GiB for 16,384.
const MOST_VARIANTS_TO_DERIVE: usize = 1024;

impl Emitter {
    /// A table may be named `Option`, so this names nothing from the prelude.
    pub(super) fn outcomes(&self, group: &Outcomes) -> TokenStream {
        let (attributes, name) = (&self.attributes, identifier(&group.name));
        let names: Vec<&str> = group.variants.iter().map(|outcome| &*outcome.name).collect();
        let variants: Vec<_> =
            group.variants.iter().map(|outcome| identifier(&outcome.variant)).collect();
        let (length, docs) = (count(names.len()), names.iter().map(|name| doc(&code_span(name))));
        let (derived, written) = if names.len() <= MOST_VARIANTS_TO_DERIVE {
            (Some(quote!(Debug,)), None)
        } else {
            (None, Some(self.debug_by_lookup(group)))
        };
        let about = doc(Outcomes::ABOUT);
        let about_all = doc("Every outcome, in order.");
        let about_name = doc("Its name in the config, as written.");
        let about_from_name = doc("The outcome with exactly that name.");
        quote! {
            #about
            #attributes
            #[derive(Clone, Copy, #derived PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub enum #name {
                #(#docs #variants),*
            }

            #attributes
            impl #name {
                #about_all
                pub const ALL: [Self; #length] = [#(Self::#variants),*];

                #about_name
                pub const fn name(self) -> &'static str {
                    static NAMES: [&str; #length] = [#(#names),*];
                    NAMES[self as usize]
                }

                #about_from_name
                pub fn from_name(name: &str) -> ::core::option::Option<Self> {
                    Self::ALL.iter().copied().find(|outcome| outcome.name() == name)
                }
            }

            #written
        }
    }

    fn debug_by_lookup(&self, Outcomes { name, variants, .. }: &Outcomes) -> TokenStream {
        let (attributes, name, length) =
            (&self.attributes, identifier(name), count(variants.len()));
        let variants = variants.iter().map(|outcome| &outcome.variant);
        quote! {
            #attributes
            impl ::core::fmt::Debug for #name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    static VARIANTS: [&str; #length] = [#(#variants),*];
                    f.write_str(VARIANTS[*self as usize])
                }
            }
        }
    }
}
