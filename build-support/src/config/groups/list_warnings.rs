//! Drop lists that are accepted, but that are seldom what was meant.

use std::collections::HashSet;

use super::loot_warnings::{missing_at_sign, significant};
use super::row::ReadRow;
use super::vocabulary::Vocabulary;
use crate::diagnostic::{Fault, Located, quoted};
use crate::kinds::drops::{RowKind, Source, WrittenRow};
use crate::kinds::loot::LootTable;

/// How far from 100% a sum of rounded chances may be.
const ROUNDING: f64 = 0.010_000_1;

/// What the warnings of a group's lists need to know.
pub(super) struct Doubts<'g> {
    vocabulary: &'g Vocabulary,
    /// For each loot table, the outcome called nothing that it can give.
    nothings: Vec<Option<&'g str>>,
    /// The outcomes that a table of the same name gives, for which that name is no slip.
    eponyms: HashSet<usize>,
}

fn is_nothing(name: &str) -> bool {
    ["nothing", "none"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

impl<'g> Doubts<'g> {
    pub fn new(
        lists: &[Vec<Option<ReadRow>>],
        loot: &'g [Option<LootTable>],
        vocabulary: &'g Vocabulary,
    ) -> Self {
        let nothing = |table: &'g Option<LootTable>| {
            let mut outcomes = table.as_ref()?.named_chances();
            outcomes.find(|&(name, chance)| chance > 0.0 && is_nothing(name)).map(|(name, _)| name)
        };
        let is_eponym = |&variant: &usize| match vocabulary
            .namesake(&vocabulary.outcomes.variants[variant].name)
        {
            Some(Source::Loot(index)) => {
                loot[index].as_ref().is_none_or(|table| table.variants.contains(&variant))
            }
            Some(Source::List(index)) => lists[index]
                .iter()
                .flatten()
                .any(|row| row.draft.source == Some(Source::Outcome(variant))),
            _ => false,
        };
        let eponyms = (0..vocabulary.outcomes.variants.len()).filter(is_eponym).collect();
        Self { vocabulary, nothings: loot.iter().map(nothing).collect(), eponyms }
    }

    /// Those of one list.
    pub fn of(&self, rows: &[&ReadRow], written: &[WrittenRow]) -> Vec<Located<Fault>> {
        let each = rows.iter().zip(written).filter(|(_, written)| written.chance > 0.0);
        let each = each.filter_map(|(row, _)| Some((row, self.of_item(row.draft.source?)?)));
        let whole = chances_as_a_pick(written).map(|(index, fault)| (&rows[index], fault));
        each.chain(whole).map(|(row, value)| Located { offset: row.draft.offset, value }).collect()
    }

    fn of_item(&self, source: Source) -> Option<Fault> {
        let name = self.vocabulary.spell(source);
        match source {
            Source::Outcome(_) if is_nothing(&name) => Some(Fault::new(
                format!("{} is a real item, which the game will be given", quoted(&name)),
                "for no item, write a row with a `weight` and no `item`",
            )),
            Source::Outcome(variant) => {
                let is_slip = self.vocabulary.namesake(&name).is_some() && !self.eponyms.contains(&variant);
                is_slip.then(|| missing_at_sign(&name))
            }
            Source::Loot(index) => self.nothings[index].map(|nothing| {
                Fault::new(
                    format!("{} can roll {}, a real item, which the game will be given", quoted(&name), quoted(nothing)),
                    "write that table as a drop list, where a row with a `weight` and no `item` gives nothing",
                )
            }),
            Source::List(_) => None,
        }
    }
}

/// With the index of the first such row.
fn chances_as_a_pick(rows: &[WrittenRow]) -> Option<(usize, Fault)> {
    let is_uncertain =
        |row: &&WrittenRow| row.kind == RowKind::Chance && row.chance > 0.0 && row.chance < 1.0;
    let chances: Vec<f64> = rows.iter().filter(is_uncertain).map(|row| row.chance).collect();
    if chances.len() < 2
        || chances == [0.5; 2]
        || (chances.iter().sum::<f64>() - 1.0).abs() > ROUNDING
    {
        return None;
    }
    let none = significant(100.0 * chances.iter().map(|chance| 1.0 - chance).product::<f64>());
    let fault = Fault::new(
        format!(
            "these chances add up to about 100%, but each row drops on its own, so {none}% of rolls give none of them"
        ),
        "to give exactly one of them, write `weight` for `chance` in each row",
    );
    Some((rows.iter().position(|row| is_uncertain(&row))?, fault))
}
