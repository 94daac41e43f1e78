//! A group's drop lists, as arrays that refer to each other by index.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::emit::values::{Emitter, count, identifier, integer, word};
use crate::kinds::drops::{DropGroup, DropList, Layout};

impl Emitter {
    /// A function on the group's enum, where it cannot collide with a table or with the game's own items.
    pub(super) fn drop_group(&self, group: &DropGroup) -> TokenStream {
        let (name, layout) = (identifier(&group.outcomes.name), Layout::new(group));
        let Layout { lists, rows, guides, .. } = &layout;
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
            let [form, level] = [list.form, list.level].map(integer);
            let form = (list.form != 0).then(|| quote!(.with_form(#form, #level)));
            quote!(v1::list(#(#numbers),*, #lucky_bits) #form)
        });
        let rows = rows.iter().map(|row| {
            let (threshold, numbers) = (word(row.threshold), row.numbers().map(integer));
            quote!(v1::record(#threshold, [#(#numbers),*]))
        });
        let guides = guides.iter().copied().map(integer);
        let dice = group.counts.iter().map(|table| self.dice(table));
        let rules = (!group.rules.is_empty()).then(|| self.rules(group, &layout));
        let with_rules = rules.is_some().then(|| quote!(.with_rules(&ALL_RULES)));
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
                    #rules
                    v1::group(&LISTS, &ROWS, &GUIDES, &COUNTS, &ITEMS) #with_rules
                }
            }
        }
    }

    /// The static `ALL_RULES`, and its parts.
    fn rules(&self, group: &DropGroup, layout: &Layout) -> TokenStream {
        let (Layout { rules, resets, .. }, DropGroup { curves, counters, .. }) = (layout, group);
        let [rule_count, reset_count, curve_count, counter_count] =
            [rules.len(), resets.len(), curves.len(), counters.len()].map(count);
        let rules = rules.iter().map(|rule| {
            let numbers = rule.numbers().map(integer);
            quote!(v1::rule([#(#numbers),*]))
        });
        let resets = resets.iter().copied().map(integer);
        let curves = curves.iter().map(|curve| self.pity(curve));
        quote! {
            static RULES: [v1::Rule; #rule_count] = [#(#rules),*];
            static RESETS: [u32; #reset_count] = [#(#resets),*];
            static CURVES: [prd_tables::Pity; #curve_count] = [#(#curves),*];
            static COUNTERS: [&str; #counter_count] = [#(#counters),*];
            static ALL_RULES: v1::Rules = v1::rules(&RULES, &RESETS, &CURVES, &COUNTERS);
        }
    }
}

/// The type of `drop_list`'s expression.
pub(super) fn list_type(list: &DropList, remembers: bool) -> TokenStream {
    let item = identifier(&list.group.outcomes.name);
    let kind = if remembers { quote!(PlayerList) } else { quote!(DropList) };
    let kind = quote!(prd_tables::#kind<#item>);
    if list.list().is_by_level { quote!(prd_tables::ByLevel<#kind>) } else { kind }
}

/// A `PlayerList` if it `remembers`, or else a `DropList`, and `ByLevel` if the list is. `group` is the
/// function that gives its group.
pub(super) fn drop_list(list: &DropList, group: &TokenStream, remembers: bool) -> TokenStream {
    let (index, digest) = (count(list.index), word(list.list().digest));
    let mut value = quote!(prd_tables::__v1::drop_list(#group, #index, #digest));
    if remembers {
        value = quote!(prd_tables::__v1::player_list(#value));
    }
    if list.list().is_by_level {
        value = quote!(prd_tables::__v1::by_level(#value, #digest));
    }
    value
}
