//! `CATALOG`, which finds each table by its name.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::drops::drop_list;
use super::source::Source;
use super::syntax::parse;
use crate::emit::values::{constant, count, identifier};
use crate::kinds::drops::DropGroup;
use crate::model::{Config, Entry, Table};

pub(super) fn catalog(source: &mut Source, config: &Config) {
    let mut rows = BTreeMap::new();
    for entry in &config.entries {
        let remembers = entry.remembers();
        for index in 0..entry.tables.len() {
            rows.extend(
                entry.catalog_labels(index).map(|label| (label, (entry, index, remembers))),
            );
        }
    }
    let (length, rows) = (count(rows.len()), Vec::from_iter(rows));
    let value = quote! {{
        inner!();
        prd_tables::__v1::catalog(&CATALOG, TABLES_DIGEST)
    }};
    let catalog =
        constant("CATALOG", "Every table, by name.", &quote!(prd_tables::Catalog), &value);
    source.around(catalog, |source| {
        config.drop_groups.iter().for_each(|group| source.item(named_group(group)));
        // The static has the constant's own name, so that it cannot hide a table.
        let head = quote!(static CATALOG: [(&str, prd_tables::__v1::Table); #length]);
        source.array(head, &rows, |&(ref label, (entry, index, remembers))| {
            let table = table(entry, index, remembers);
            parse(quote!((#label, prd_tables::__v1::Table::#table)))
        });
    });
}

/// A variant of the runtime's `Table`. `remembers` is that of the entry.
fn table(entry: &Entry, index: usize, remembers: bool) -> TokenStream {
    let (name, place) = (identifier(&entry.name), count(index));
    let path = if entry.is_list { quote!(#name[#place]) } else { quote!(#name) };
    match &entry.tables[index] {
        Table::Chance(_) | Table::Prd(_) | Table::Quota(_) => quote!(Chance(#path)),
        Table::Dice(_) => quote!(Dice(#path)),
        Table::Pity(_) => quote!(Pity(#path)),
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
            quote!(Loot(prd_tables::__v1::named(#path, &[#(#names),*])))
        }
    }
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
