//! The reference values that the tests share, and the docs, whose examples run as doctests.

pub mod reference;

/// A row of a table in `docs/recipes.md`.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The roll, in dice notation.
    pub roll: &'static str,
    /// What the page says that it gives, with `; ` between the claims.
    pub gives: &'static str,
}

/// Every recipe in the page's tables.
pub fn recipes() -> impl Iterator<Item = Recipe> {
    include_str!("../../docs/recipes.md").lines().filter_map(|line| {
        let (roll, gives) = line.split_once(" | `")?.1.split_once("` | ")?;
        Some(Recipe { roll, gives: gives.strip_suffix(" |")? })
    })
}

#[cfg(doctest)]
mod docs {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../docs/config.md")]
    struct Config;
    #[doc = include_str!("../../docs/crits.md")]
    struct Crits;
    #[doc = include_str!("../../docs/drop-lists.md")]
    struct DropLists;
    #[doc = include_str!("../../docs/pity-and-loot.md")]
    struct PityAndLoot;
    #[doc = include_str!("../../docs/players.md")]
    struct Players;
    #[doc = include_str!("../../docs/netcode.md")]
    struct Netcode;
    #[doc = include_str!("../../docs/notation.md")]
    struct Notation;
    #[doc = include_str!("../../docs/recipes.md")]
    struct Recipes;
    #[doc = include_str!("../../docs/tool.md")]
    struct Tool;
}
