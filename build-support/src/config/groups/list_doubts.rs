//! Drop lists that have a second reading.

use std::collections::HashSet;

use super::loot_doubts::missing_at_sign;
use super::vocabulary::Vocabulary;
use crate::diagnostic::{Fault, Located, quoted, significant};
use crate::kinds::drops::{RowOdds, Source, WrittenBand, WrittenList, WrittenRow};
use crate::kinds::loot::LootTable;

/// How far from 100% a sum of rounded chances may be.
const ROUNDING: f64 = 0.010_000_1;
/// What people call the lack of an item, in lower case and with no spaces.
const NOTHINGS: [&str; 8] =
    ["nothing", "none", "nodrop", "nodrops", "noitem", "noloot", "n/a", "null"];

/// What the doubts of a group's lists depend on.
pub(super) struct ListDoubts<'g> {
    /// For each loot table, the outcome called nothing that it can give.
    nothings: Vec<Option<&'g str>>,
    /// The outcomes with the name of a table that does not give them.
    slips: HashSet<usize>,
}

fn is_nothing(name: &str) -> bool {
    let letters = name.chars().filter(|&c| c.is_alphanumeric() || matches!(c, '/' | '+'));
    let letters = letters.map(|c| c.to_ascii_lowercase());
    NOTHINGS.iter().any(|word| letters.clone().eq(word.chars()))
}

impl<'g> ListDoubts<'g> {
    pub fn new(
        lists: &[Option<WrittenList>],
        loot: &'g [Option<LootTable>],
        vocabulary: &Vocabulary<'_>,
    ) -> Self {
        let nothing = |table: &'g Option<LootTable>| {
            let mut outcomes = table.as_ref()?.named_chances();
            outcomes.find(|&(name, chance)| chance > 0.0 && is_nothing(name)).map(|(name, _)| name)
        };
        let variants = &vocabulary.outcomes.variants;
        let is_slip = |&variant: &usize| match vocabulary.namesake(&variants[variant].name) {
            Some(Source::Loot(index)) => {
                loot[index].as_ref().is_some_and(|table| !table.variants.contains(&variant))
            }
            Some(Source::List(index)) => lists[index].as_ref().is_some_and(|list| {
                list.rows.iter().all(|row| row.source != Some(Source::Outcome(variant)))
            }),
            _ => false,
        };
        let slips = (0..variants.len()).filter(is_slip).collect();
        Self { nothings: loot.iter().map(nothing).collect(), slips }
    }

    /// Those of one list.
    pub fn of(&self, list: &WrittenList) -> Vec<Located<Fault>> {
        let each = list.rows.iter().filter(|row| row.can_drop);
        let each =
            each.filter_map(|row| Some((row, self.of_item(row.source?, row.item.as_ref()?)?)));
        let as_a_pick = list.bands.iter().find_map(|band| {
            chances_as_a_pick(list, band).map(|(row, doubt)| (row, band.locate(doubt)))
        });
        each.chain(as_a_pick).map(|(row, value)| Located { offset: row.offset, value }).collect()
    }

    fn of_item(&self, source: Source, name: &str) -> Option<Fault> {
        match source {
            Source::Outcome(_) if is_nothing(name) => Some(Fault::new(
                format!("{} is a real item, which the game will be given", quoted(name)),
                "for no item, write a row with a `weight` and no `item`",
            )),
            Source::Outcome(variant) => self.slips.contains(&variant).then(|| missing_at_sign(name)),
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
fn chances_as_a_pick<'l>(
    list: &'l WrittenList,
    band: &WrittenBand,
) -> Option<(&'l WrittenRow, Fault)> {
    let rows = band.rows.iter().map(|&row| &list.rows[row]).zip(band.chances.iter().copied());
    let (rows, chances): (Vec<_>, Vec<f64>) = rows
        .filter(|&(row, chance)| {
            matches!(row.odds_at(band.first), RowOdds::Chance(_)) && chance > 0.0 && chance < 1.0
        })
        .unzip();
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
    Some((rows[0], fault))
}
