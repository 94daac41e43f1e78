//! A group's drop lists, as arrays that refer to each other by index.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Expr;

use super::source::Source;
use super::syntax::{array, call, hex, literal, method_call, number, parse};
use crate::emit::values::{Emitter, count, identifier, word};
use crate::kinds::drops::{DropGroup, DropList, Layout, ListRecord};

impl Emitter {
    /// A function on the group's enum, where it cannot collide with a table or with the game's own items.
    pub(super) fn drop_group(&self, source: &mut Source, group: &DropGroup) {
        let (name, layout) = (identifier(&group.outcomes.name), Layout::new(group));
        let with_rules = (!group.rules.is_empty()).then(|| quote!(.with_rules(&ALL_RULES)));
        let function = quote! {
            #[rustfmt::skip]
            #[allow(clippy::all, clippy::pedantic)]
            impl #name {
                fn __drop_lists() -> prd_tables::__v1::DropGroup<Self> {
                    use prd_tables::__v1::drops as v1;
                    inner!();
                    v1::group(&LISTS, &ROWS, &GUIDES, &COUNTS, &ITEMS) #with_rules
                }
            }
        };
        source.around(function, |source| {
            static_array(source, "LISTS", quote!(v1::List), &layout.lists, list_record);
            static_array(source, "ROWS", quote!(v1::Row), &layout.rows, |row| {
                call(&["v1", "record"], [hex(row.threshold), array(row.numbers().map(number))])
            });
            static_array(source, "GUIDES", quote!(u16), &layout.guides, |&row| number(row));
            static_array(source, "COUNTS", quote!(prd_tables::Dice), &group.counts, |table| {
                parse(self.dice(table))
            });
            let length = count(group.outcomes.variants.len());
            source.item(quote!(static ITEMS: [#name; #length] = #name::ALL;));
            if with_rules.is_some() {
                self.rules(source, group, &layout);
            }
        });
    }

    /// The static `ALL_RULES`, and its parts.
    fn rules(&self, source: &mut Source, group: &DropGroup, layout: &Layout) {
        static_array(source, "RULES", quote!(v1::Rule), &layout.rules, |rule| {
            call(&["v1", "rule"], [array(rule.numbers().map(number))])
        });
        static_array(source, "RESETS", quote!(u32), &layout.resets, |&counter| number(counter));
        static_array(source, "CURVES", quote!(prd_tables::Pity), &group.curves, |curve| {
            parse(self.pity(curve))
        });
        static_array(source, "COUNTERS", quote!(&str), &group.counters, |name| {
            literal(Literal::string(name))
        });
        source.item(quote! {
            static ALL_RULES: v1::Rules = v1::rules(&RULES, &RESETS, &CURVES, &COUNTERS);
        });
    }
}

fn static_array<T>(
    source: &mut Source,
    name: &str,
    kind: TokenStream,
    parts: &[T],
    element: impl Fn(&T) -> Expr,
) {
    let (name, length) = (identifier(name), count(parts.len()));
    source.array(quote!(static #name: [#kind; #length]), parts, element);
}

fn list_record(list: &ListRecord) -> Expr {
    let numbers = [list.first, list.own, list.weighted, list.guide, list.parts].map(number);
    let lucky_bits = literal(Literal::u64_unsuffixed(list.lucky_bits));
    let plain = call(&["v1", "list"], numbers.into_iter().chain([lucky_bits]));
    match list.form {
        0 => plain,
        form => method_call(plain, "with_form", [form, list.level].map(number)),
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
