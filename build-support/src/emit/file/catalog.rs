//! `CATALOG`, which finds each table by its name.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::values::{Emitter, count, identifier};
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
                    Table::Loot(loot) => {
                        let names = loot.outcomes().map(|outcome| &outcome.name);
                        quote!(Loot(prd_tables::__v1::named(#constant, &[#(#names),*])))
                    }
                };
                rows.insert(label, table);
            }
        }
        let (length, labels, tables) = (count(rows.len()), rows.keys(), rows.values());
        // In lower case, so that it cannot hide a table.
        let value = quote! {{
            #[allow(non_upper_case_globals)]
            static tables: [(&str, prd_tables::__v1::Table); #length] =
                [#((#labels, prd_tables::__v1::Table::#tables)),*];
            prd_tables::__v1::catalog(&tables, TABLES_DIGEST)
        }};
        self.constant("CATALOG", "Every table, by name.", &quote!(prd_tables::Catalog), &value)
    }
}
