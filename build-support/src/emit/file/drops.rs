//! A group's drop lists, as arrays that refer to each other by index.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::emit::values::{Emitter, count, identifier, integer, word};
use crate::kinds::drops::{DropGroup, DropList, Layout};

impl Emitter {
    /// A function on the group's enum, where it cannot collide with a table or with the game's own items.
    pub(super) fn drop_group(&self, group: &DropGroup) -> TokenStream {
        let (name, Layout { lists, rows, guides, .. }) =
            (identifier(&group.outcomes.name), Layout::new(group));
        let [list_count, row_count, guide_count, dice_count, item_count] = [
            lists.len(),
            rows.len(),
            guides.len(),
            group.counts.len(),
            group.outcomes.variants.len(),
        ]
        .map(count);
        let lists = lists.iter().map(|list| {
            let numbers =
                [list.first, list.own, list.weighted, list.guide, list.parts].map(integer);
            let lucky_bits = Literal::u64_unsuffixed(list.lucky_bits);
            quote!(v1::list(#(#numbers),*, #lucky_bits))
        });
        let rows = rows.iter().map(|row| {
            let (threshold, numbers) = (word(row.threshold), row.numbers().map(integer));
            quote!(v1::record(#threshold, [#(#numbers),*]))
        });
        let guides = guides.into_iter().map(integer);
        let dice = group.counts.iter().map(|table| self.dice(table));
        quote! {
            #[rustfmt::skip]
            #[allow(clippy::all, clippy::pedantic)]
            impl #name {
                fn __drop_lists() -> prd_tables::__v1::DropGroup<Self> {
                    use prd_tables::__v1::drops as v1;
                    static LISTS: [v1::List; #list_count] = [#(#lists),*];
                    static ROWS: [v1::Row; #row_count] = [#(#rows),*];
                    static GUIDES: [u16; #guide_count] = [#(#guides),*];
                    static COUNTS: [prd_tables::Dice; #dice_count] = [#(#dice),*];
                    static ITEMS: [#name; #item_count] = #name::ALL;
                    v1::group(&LISTS, &ROWS, &GUIDES, &COUNTS, &ITEMS)
                }
            }
        }
    }
}

/// An expression of type `DropList`. `group` is the function that gives its group.
pub(super) fn drop_list(list: &DropList, group: &TokenStream) -> TokenStream {
    let (index, digest) = (count(list.index), word(list.list().digest));
    quote!(prd_tables::__v1::drop_list(#group, #index, #digest))
}
