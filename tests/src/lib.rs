//! The reference values that the tests share, and the docs, whose examples run as doctests.

pub mod reference;

#[cfg(doctest)]
mod docs {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../docs/crits.md")]
    struct Crits;
    #[doc = include_str!("../../docs/drop-lists.md")]
    struct DropLists;
    #[doc = include_str!("../../docs/pity-and-loot.md")]
    struct PityAndLoot;
    #[doc = include_str!("../../docs/netcode.md")]
    struct Netcode;
    #[doc = include_str!("../../docs/notation.md")]
    struct Notation;
    #[doc = include_str!("../../docs/recipes.md")]
    struct Recipes;
    #[doc = include_str!("../../docs/tool.md")]
    struct Tool;
}
