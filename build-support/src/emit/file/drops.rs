//! A group's drop lists, as arrays that refer to each other by index.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::emit::values::{Emitter, count, identifier, integer, word};
use crate::kinds::drops::{Count, DropGroup, DropList, Gives, List, Row};

impl Emitter {
    /// A function on the group's enum, where it cannot collide with a table or with the game's own items.
    pub(super) fn drop_group(
        &self,
        DropGroup { outcomes, lists, counts }: &DropGroup,
    ) -> TokenStream {
        let (attributes, name) = (&self.attributes, identifier(&outcomes.name));
        let (mut spans, mut first, mut guides) = (Vec::new(), 0, Vec::new());
        for list in lists {
            let guide = list.guide();
            let numbers =
                [first, list.own.len(), list.weighted.len(), guides.len(), guide.len()].map(count);
            let lucky_bits = Literal::u64_unsuffixed(list.lucky_bits());
            spans.push(quote!(list(#(#numbers),*, #lucky_bits)));
            first += list.own.len() + list.weighted.len();
            guides.extend(guide.into_iter().map(integer));
        }
        let rows = lists.iter().flat_map(List::rows).map(row);
        let dice = counts.iter().map(|table| self.dice(table));
        let [list_count, row_count, guide_count, dice_count, item_count] =
            [lists.len(), first, guides.len(), counts.len(), outcomes.variants.len()].map(count);
        quote! {
            #attributes
            impl #name {
                fn __drop_lists() -> prd_tables::__v1::DropGroup<Self> {
                    use prd_tables::__v1::drops as v1;
                    static LISTS: [v1::List; #list_count] = {
                        use v1::list;
                        [#(#spans),*]
                    };
                    static ROWS: [v1::Row; #row_count] = {
                        #[allow(unused_imports)]
                        use v1::{Distinct, Item, Nothing, Range, Roll, Table, row};
                        [#(#rows),*]
                    };
                    static GUIDES: [u16; #guide_count] = [#(#guides),*];
                    static COUNTS: [prd_tables::Dice; #dice_count] = [#(#dice),*];
                    static ITEMS: [#name; #item_count] = #name::ALL;
                    v1::group(&LISTS, &ROWS, &GUIDES, &COUNTS, &ITEMS)
                }
            }
        }
    }
}

fn row(Row { threshold, gives, count: how_many, is_lucky, .. }: &Row) -> TokenStream {
    let gives = match *gives {
        Gives::Nothing => quote!(Nothing),
        Gives::Item(variant) => call("Item", variant),
        Gives::List(index) => call("Table", index),
        Gives::Distinct(index) => call("Distinct", index),
    };
    let how_many = match *how_many {
        Count::Range(low, high) => {
            let (low, high) = (integer(low), integer(high));
            quote!(Range(#low, #high))
        }
        Count::Dice(index) => call("Roll", index),
    };
    let threshold = word(*threshold);
    quote!(row(#threshold, #gives, #how_many, #is_lucky))
}

fn call(variant: &str, index: usize) -> TokenStream {
    let (variant, index) = (identifier(variant), count(index));
    quote!(#variant(#index))
}

/// An expression of type `DropList`. `group` is the function that gives its group.
pub(super) fn drop_list(list: &DropList, group: &TokenStream) -> TokenStream {
    let (index, digest) = (count(list.index), word(list.list().digest));
    quote!(prd_tables::__v1::drop_list(#group, #index, #digest))
}
