//! `CATALOG`, which finds each table by its name.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::drops::drop_list;
use crate::emit::values::{Emitter, count, identifier};
use crate::kinds::drops::DropGroup;
use crate::model::{Config, Table};

impl Emitter {
    pub(super) fn catalog(&self, config: &Config) -> TokenStream {
        let mut rows = BTreeMap::new();
        for entry in &config.entries {
            let name = identifier(&entry.name);
            for (index, (label, table)) in entry.labelled().enumerate() {
                let index = count(index);
                let constant = if entry.is_list { quote!(#name[#index]) } else { quote!(#name) };
                let table = match table {
                    Table::Chance(_) | Table::Prd(_) => quote!(Chance(#constant)),
                    Table::Dice(_) => quote!(Dice(#constant)),
                    Table::Pity(_) => quote!(Pity(#constant)),
                    Table::Drops(list) => {
                        let list = drop_list(list, &named(&list.group));
                        quote!(Drops(#list))
                    }
                    Table::Loot(loot) => {
                        let names = loot.outcomes().map(|outcome| &outcome.name);
                        quote!(Loot(prd_tables::__v1::named(#constant, &[#(#names),*])))
                    }
                };
                rows.insert(label, table);
            }
        }
        let (length, labels, tables) = (count(rows.len()), rows.keys(), rows.values());
        let groups = config.drop_groups.iter().map(|group| named_group(group));
        // In lower case, so that it cannot hide a table.
        let value = quote! {{
            #(#groups)*
            #[allow(non_upper_case_globals)]
            static tables: [(&str, prd_tables::__v1::Table); #length] =
                [#((#labels, prd_tables::__v1::Table::#tables)),*];
            prd_tables::__v1::catalog(&tables, TABLES_DIGEST)
        }};
        self.constant("CATALOG", "Every table, by name.", &quote!(prd_tables::Catalog), &value)
    }
}

/// The name of `named_group`'s function.
fn named(group: &DropGroup) -> TokenStream {
    let function = identifier(&format!("named_{}", group.outcomes.name));
    quote!(#function)
}

/// A function that gives the group's lists, with names for outcomes.
fn named_group(group: &DropGroup) -> TokenStream {
    let (function, name) = (named(group), identifier(&group.outcomes.name));
    let names = group.outcomes.variants.iter().map(|outcome| &outcome.name);
    quote! {
        #[allow(non_snake_case)]
        fn #function() -> prd_tables::__v1::DropGroup<&'static str> {
            #name::__drop_lists().with_outcomes(&[#(#names),*])
        }
    }
}
