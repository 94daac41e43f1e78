//! `CATALOG`, which finds each table by its name.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::drops::drop_list;
use crate::emit::values::{constant, count, identifier};
use crate::kinds::drops::DropGroup;
use crate::model::{Config, Table};

pub(super) fn catalog(config: &Config) -> TokenStream {
    let mut rows = BTreeMap::new();
    for entry in &config.entries {
        let (name, remembers) = (identifier(&entry.name), entry.remembers());
        for (index, table) in entry.tables.iter().enumerate() {
            let (labels, index) = (entry.catalog_labels(index), count(index));
            let table_path = if entry.is_list { quote!(#name[#index]) } else { quote!(#name) };
            let table = match table {
                Table::Chance(_) | Table::Prd(_) | Table::Quota(_) => quote!(Chance(#table_path)),
                Table::Dice(_) => quote!(Dice(#table_path)),
                Table::Pity(_) => quote!(Pity(#table_path)),
                Table::Drops(list) => {
                    let is_by_level = list.list().is_by_level;
                    let list = drop_list(list, &named(&list.group), remembers || is_by_level);
                    match (is_by_level, remembers) {
                        (true, _) => quote!(ByLevel(#list)),
                        (false, true) => quote!(Player(#list)),
                        (false, false) => quote!(Drops(#list)),
                    }
                }
                Table::Loot(loot) => {
                    let names = loot.outcomes().map(|outcome| &outcome.name);
                    quote!(Loot(prd_tables::__v1::named(#table_path, &[#(#names),*])))
                }
            };
            rows.extend(labels.map(|label| (label, table.clone())));
        }
    }
    let (length, labels, tables) = (count(rows.len()), rows.keys(), rows.values());
    let groups = config.drop_groups.iter().map(|group| named_group(group));
    // The static has the constant's own name, so that it cannot hide a table.
    let value = quote! {{
        #(#groups)*
        static CATALOG: [(&str, prd_tables::__v1::Table); #length] =
            [#((#labels, prd_tables::__v1::Table::#tables)),*];
        prd_tables::__v1::catalog(&CATALOG, TABLES_DIGEST)
    }};
    constant("CATALOG", "Every table, by name.", &quote!(prd_tables::Catalog), &value)
}

/// The name of `named_group`'s function. An enum's name has no `_`, so each gives a different one.
fn named(group: &DropGroup) -> TokenStream {
    let words = group.outcomes.name.chars().flat_map(|c| {
        c.is_ascii_uppercase().then_some('_').into_iter().chain([c.to_ascii_lowercase()])
    });
    let function = identifier(&format!("named{}", words.collect::<String>()));
    quote!(#function)
}

/// A function that gives the group's lists, with names for outcomes.
fn named_group(group: &DropGroup) -> TokenStream {
    let (function, name) = (named(group), identifier(&group.outcomes.name));
    let names = group.outcomes.variants.iter().map(|outcome| &outcome.name);
    quote! {
        fn #function() -> prd_tables::__v1::DropGroup<&'static str> {
            #name::__drop_lists().with_outcomes(&[#(#names),*])
        }
    }
}
