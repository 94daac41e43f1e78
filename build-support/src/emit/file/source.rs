//! Rust source, which prettyplease prints a piece at a time.
//!
//! A syntax tree takes about fifty times the memory of its text, so no tree holds much of a file.
//! The text is what one tree of each whole item would give.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, Item, ItemConst, ItemEnum, ItemMod, ItemStatic, Variant};

use super::syntax::{array, parse};

/// How many elements or variants are printed at a time. So many never fit on one line.
const BATCH: usize = 256;
const INDENT: &str = "    ";

#[derive(Default)]
pub(super) struct Source {
    pub text: String,
    /// How many blocks are open.
    depth: usize,
}

impl Source {
    pub fn item(&mut self, item: TokenStream) {
        self.separate();
        self.text += &self.print(parse(item));
    }

    /// An item with the statement `inner!();`, in place of which go the items that `inner` adds.
    pub fn around(&mut self, item: TokenStream, inner: impl FnOnce(&mut Self)) {
        self.separate();
        let (text, depth) = (self.print(parse(item)), self.depth);
        let (before, after) = text.split_once("inner!();\n").expect("the item has that statement");
        let lines = before.trim_end_matches(' ');
        self.text += lines;
        self.depth = (before.len() - lines.len()) / INDENT.len();
        inner(self);
        self.depth = depth;
        self.text += after;
    }

    /// A constant or a static that is an array. `head` is all that comes before its `=`.
    pub fn array<T>(&mut self, head: TokenStream, parts: &[T], element: impl Fn(&T) -> Expr) {
        self.in_batches([head, quote!(const REST: Rest)], parts, |head, batch| {
            let mut item = parse(quote!(#head = [];));
            if let Item::Const(ItemConst { expr, .. }) | Item::Static(ItemStatic { expr, .. }) =
                &mut item
            {
                **expr = array(batch.iter().map(&element));
            }
            item
        });
    }

    /// `head` is all that comes before the enum's braces.
    pub fn enumeration<T>(
        &mut self,
        head: TokenStream,
        parts: &[T],
        variant: impl Fn(&T) -> Variant,
    ) {
        self.in_batches([head, quote!(enum Rest)], parts, |head, batch| {
            let variants = batch.iter().map(&variant).collect();
            Item::Enum(ItemEnum { variants, ..parse(quote!(#head {})) })
        });
    }

    /// Prints each batch as an item of its own, and drops the lines that close one and open the next.
    /// The first batch gets the real head, and the others one that takes a single line.
    fn in_batches<T>(
        &mut self,
        [head, stand_in]: [TokenStream; 2],
        parts: &[T],
        item: impl Fn(&TokenStream, &[T]) -> Item,
    ) {
        self.separate();
        let mut done = 0;
        loop {
            let is_last = parts.len() - done < 2 * BATCH;
            let batch = &parts[done..if is_last { parts.len() } else { done + BATCH }];
            let text = self.print(item(if done == 0 { &head } else { &stand_in }, batch));
            let mut lines = text.split_inclusive('\n');
            if done > 0 {
                lines.next();
            }
            if is_last {
                return self.text.extend(lines);
            }
            lines.next_back();
            done += BATCH;
            // Whole numbers share lines. The last line may have room, so it starts the next batch.
            if lines.clone().count() < BATCH {
                done -= lines.next_back().unwrap_or_default().matches(',').count();
            }
            self.text.extend(lines);
        }
    }

    /// A blank line goes before each item of the top level.
    fn separate(&mut self) {
        self.text += if self.depth == 0 { "\n" } else { "" };
    }

    /// Where lines break depends on the indent, so the item is printed inside as many modules as are open.
    fn print(&self, item: Item) -> String {
        let nest = |item, _| {
            let content = Some((Default::default(), vec![item]));
            Item::Mod(ItemMod {
                content,
                ..parse(quote!(
                    mod open {}
                ))
            })
        };
        let items = vec![(0..self.depth).fold(item, nest)];
        let file = syn::File { shebang: None, frontmatter: None, attrs: Vec::new(), items };
        let text = prettyplease::unparse(&file);
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        lines[self.depth..lines.len() - self.depth].concat()
    }
}

#[cfg(test)]
mod tests {
    use quote::ToTokens;

    use super::*;
    use crate::emit::values::{count, doc, identifier};

    fn whole(item: TokenStream) -> String {
        format!("\n{}", prettyplease::unparse(&parse(item)))
    }

    #[test]
    fn batches_read_as_one_tree_does() {
        let elements: [fn(&usize) -> TokenStream; 3] = [
            |index| count(index * index % 1013).into_token_stream(),
            |index| format!("{index}, [").into_token_stream(),
            |&index| {
                let arguments = vec![count(index); index % 30];
                quote!(f(#(#arguments),*))
            },
        ];
        for length in [0, 1, 40, 2 * BATCH - 1, 2 * BATCH, 3 * BATCH + 1, 5 * BATCH] {
            let parts: Vec<usize> = (0..length).collect();
            for element in elements {
                let (mut source, all) = (Source::default(), parts.iter().map(element));
                source.around(quote!(impl A { fn f() { inner!(); ALL } }), |source| {
                    source.array(quote!(static ALL: All), &parts, |part| parse(element(part)));
                });
                let one_tree = quote!(impl A { fn f() { static ALL: All = [#(#all),*]; ALL } });
                assert_eq!(source.text, whole(one_tree));
            }
            let variant = |index: &usize| {
                let (about, name) = (doc("A, b"), identifier(&format!("V{index}")));
                quote!(#about #name)
            };
            let (mut source, about, all) =
                (Source::default(), doc("All"), parts.iter().map(variant));
            source.enumeration(quote!(#about pub enum All), &parts, |part| parse(variant(part)));
            assert_eq!(source.text, whole(quote!(#about pub enum All { #(#all),* })));
        }
    }
}
