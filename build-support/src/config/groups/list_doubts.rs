//! Drop lists that have a second reading.

use std::collections::HashSet;

use super::loot_doubts::missing_at_sign;
use super::vocabulary::Vocabulary;
use crate::diagnostic::{Fault, Located, quoted, significant};
use crate::kinds::drops::{Source, WrittenList, WrittenRow};
use crate::kinds::loot::LootTable;

/// How far from 100% a sum of rounded chances may be.
const ROUNDING: f64 = 0.010_000_1;
/// What people call the lack of an item, in lower case and with no spaces.
const NOTHINGS: [&str; 8] =
    ["nothing", "none", "nodrop", "nodrops", "noitem", "noloot", "n/a", "null"];

/// What the doubts of a group's lists depend on.
pub(super) struct ListDoubts<'g> {
    vocabulary: &'g Vocabulary<'g>,
    /// For each loot table, the outcome called nothing that it can give.
    nothings: Vec<Option<&'g str>>,
    /// The outcomes that a table of the same name gives, for which that name is no slip.
    eponyms: HashSet<usize>,
}

fn is_nothing(name: &str) -> bool {
    let letters: String =
        name.chars().filter(|&c| c.is_alphanumeric() || "/+".contains(c)).collect();
    NOTHINGS.iter().any(|word| letters.eq_ignore_ascii_case(word))
}

impl<'g> ListDoubts<'g> {
    pub fn new(
        lists: &[Option<WrittenList>],
        loot: &'g [Option<LootTable>],
        vocabulary: &'g Vocabulary<'g>,
    ) -> Self {
        let nothing = |table: &'g Option<LootTable>| {
            let mut outcomes = table.as_ref()?.named_chances();
            outcomes.find(|&(name, chance)| chance > 0.0 && is_nothing(name)).map(|(name, _)| name)
        };
        let variants = &vocabulary.outcomes.variants;
        let is_eponym = |&variant: &usize| match vocabulary.namesake(&variants[variant].name) {
            Some(Source::Loot(index)) => {
                loot[index].as_ref().is_none_or(|table| table.variants.contains(&variant))
            }
            Some(Source::List(index)) => lists[index].as_ref().is_none_or(|list| {
                list.rows.iter().any(|row| row.source == Some(Source::Outcome(variant)))
            }),
            _ => false,
        };
        let eponyms = (0..variants.len()).filter(is_eponym).collect();
        Self { vocabulary, nothings: loot.iter().map(nothing).collect(), eponyms }
    }

    /// Those of one list.
    pub fn of(&self, rows: &[WrittenRow]) -> Vec<Located<Fault>> {
        let each = rows.iter().filter(|row| row.chance > 0.0);
        let each =
            each.filter_map(|row| Some((row, self.of_item(row.source?, row.item.as_ref()?)?)));
        let all = each.chain(chances_as_a_pick(rows));
        all.map(|(row, value)| Located { offset: row.offset, value }).collect()
    }

    fn of_item(&self, source: Source, name: &str) -> Option<Fault> {
        match source {
            Source::Outcome(_) if is_nothing(name) => Some(Fault::new(
                format!("{} is a real item, which the game will be given", quoted(name)),
                "for no item, write a row with a `weight` and no `item`",
            )),
            Source::Outcome(variant) => {
                let has_namesake = self.vocabulary.namesake(name).is_some();
                (has_namesake && !self.eponyms.contains(&variant)).then(|| missing_at_sign(name))
            }
            Source::Loot(index) => self.nothings[index].map(|nothing| {
                Fault::new(
                    format!("{} can roll {}, a real item, which the game will be given", quoted(name), quoted(nothing)),
                    "write that table as a drop list, where a row with a `weight` and no `item` gives nothing",
                )
            }),
            Source::List(_) => None,
        }
    }
}

/// With the first such row.
fn chances_as_a_pick(rows: &[WrittenRow]) -> Option<(&WrittenRow, Fault)> {
    let is_uncertain =
        |row: &&WrittenRow| !row.is_weighted() && row.chance > 0.0 && row.chance < 1.0;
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
    Some((rows.iter().find(is_uncertain)?, fault))
}
